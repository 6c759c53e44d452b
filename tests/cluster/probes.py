"""Tasks that tell where they run."""

import os
import time
from pathlib import Path


def held_up(dataset, folder, number):
    """Leave this process's number in the folder, and wait there for a file called 'go'."""
    Path(folder, f"{os.getpid()}.pid").touch()
    while Path(folder).exists() and not Path(folder, "go").exists():
        time.sleep(0.02)
    return number * len(dataset)
