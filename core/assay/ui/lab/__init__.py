"""The parts of the Grade and Records pages."""
