"""Loading the large libraries without the pauses of garbage collection."""

import gc
from importlib import import_module


def import_for_good(*modules: str) -> None:
    """For a process that is starting. Collections take a quarter of an import, and find nothing.

    What exists afterwards is left out of later collections too, which keeps their pauses short.
    """
    gc.disable()
    try:
        for module in modules:
            import_module(module)
    finally:
        gc.freeze()
        gc.enable()
