"""Importing the slow libraries while the browser is still fetching the page."""

from functools import cache
from importlib import import_module
from threading import Thread

from assay.importing import import_for_good

_FIRST_PAGE = ("assay.ui.workbench.controls", "assay.ui.workbench.results")
_LONG_ROWS = 2000


def _load() -> None:
    import_for_good(*_FIRST_PAGE)
    # Never lifted: one visitor's wait must not end the limit while another's tasks still run.
    import_module("assay.evaluation.running.pool").one_thread_each()


_thread = Thread(target=_load, daemon=True)


def start() -> None:
    _thread.start()


def finish() -> None:
    """Two threads that import the same library can each be handed half of it, so pages wait."""
    if _thread.is_alive():
        _thread.join()


def prepare_for(rows: int) -> None:
    """Load what the first scores of a table of this length would wait for."""
    if rows >= _LONG_ROWS:
        _load_search()


@cache
def _load_search() -> None:
    search = import_module("assay.models.estimators.search")
    Thread(target=search.load_compiled, daemon=True).start()
