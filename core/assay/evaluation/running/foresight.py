"""Work that nobody has asked for yet, done only while it is in nobody's way."""

import time
from collections.abc import Callable
from threading import Lock
from typing import TypeVar

from assay.errors import AssayError
from assay.evaluation.running.cache import FORESEEING
from assay.evaluation.running.scheduler import SCHEDULER
from assay.evaluation.running.tasks import Visitor, attending

T = TypeVar("T")
PAUSE_SECONDS = 0.25
"""After real work, the browser may need the cores to draw."""
LONGEST_SECONDS = 2.0

_one_at_a_time = Lock()


class _Busy(Exception):
    pass


def foresee(work: Callable[[], T]) -> T | None:
    """The work's result, or None if somebody needs the cores before it is done."""
    deadline = time.monotonic() + LONGEST_SECONDS

    def pulse() -> None:
        if SCHEDULER.idle_seconds < PAUSE_SECONDS:
            raise _Busy
        if time.monotonic() > deadline:
            raise AssayError("This is too slow to work out on a guess.")

    if not _one_at_a_time.acquire(blocking=False):
        return None
    token = FORESEEING.set(True)
    try:
        pulse()
        with attending(Visitor("foresight", pulse)):
            return work()
    except _Busy:
        return None
    finally:
        FORESEEING.reset(token)
        _one_at_a_time.release()
