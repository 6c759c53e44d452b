"""What every benchmark shares: a clock, the real tables and the form of a result."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from typing import TypeVar

from assay.evaluation.running.cache import forget

T = TypeVar("T")
DATA = Path(__file__).parents[2] / "shared" / "data"


@dataclass(frozen=True)
class Result:
    """One job, timed for Assay and for a peer. Each `jobs_*` module's `run()` yields these."""

    job: str
    peer: str
    assay_seconds: float
    peer_seconds: float
    target: float
    """The least ratio wanted. 'Within twice the time' is 0.5."""
    agree: bool = True
    detail: str = ""
    """How the answers were compared."""

    @property
    def ratio(self) -> float:
        return self.peer_seconds / self.assay_seconds


def timed(work: Callable[[], T], repeats: int = 1) -> tuple[float, T]:
    """The median seconds that `work` takes, and its last answer."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        answer = work()
        times.append(time.perf_counter() - start)
    return median(times), answer


def afresh(work: Callable[[], T], repeats: int = 1) -> tuple[float, T]:
    """Timed with an empty cache."""

    def from_nothing() -> T:
        forget()
        return work()

    return timed(from_nothing, repeats)
