"""Importing the slow libraries while the browser is still fetching the page."""

from importlib import import_module
from threading import Thread

_FIRST_PAGE = ("assay.ui.workbench.controls", "assay.ui.workbench.results")
_thread = Thread(target=lambda: list(map(import_module, _FIRST_PAGE)), daemon=True)


def start() -> None:
    _thread.start()


def finish() -> None:
    """Two threads that import the same library can each be handed half of it, so pages wait."""
    if _thread.is_alive():
        _thread.join()
