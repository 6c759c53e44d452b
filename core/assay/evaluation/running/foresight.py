"""Work that nobody has asked for yet, done only while it is in nobody's way."""

import time
from collections.abc import Callable
from threading import Lock
from typing import TypeVar

from assay.evaluation.running.cache import FORESEEING
from assay.evaluation.running.scheduler import SCHEDULER
from assay.evaluation.running.tasks import Visitor, attending

T = TypeVar("T")
PAUSE_SECONDS = 0.25
"""After real work, the browser may need the cores to draw."""
LONGEST_SECONDS = 2.0

_one_at_a_time = Lock()


class Busy(Exception):
    """Somebody is waiting for the cores. It is worth trying again."""


class TooSlow(Exception):
    """The work is too long to do on a guess."""


def foresee(work: Callable[[], T]) -> T:
    """Do the work if the machine is idle, and give it up as soon as that changes."""
    deadline = time.monotonic() + LONGEST_SECONDS

    def pulse() -> None:
        if SCHEDULER.idle_seconds < PAUSE_SECONDS:
            raise Busy
        if time.monotonic() > deadline:
            raise TooSlow

    pulse()
    if not _one_at_a_time.acquire(blocking=False):
        raise Busy
    token = FORESEEING.set(True)
    try:
        with attending(Visitor("foresight", pulse)):
            return work()
    finally:
        FORESEEING.reset(token)
        _one_at_a_time.release()
