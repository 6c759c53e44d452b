"""How work is run: tasks, their cache, the scheduler, and the places where they run."""
