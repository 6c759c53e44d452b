"""A class of simulated students moves the Workbench's sliders on the wine sample."""

import json
import random
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from dataclasses import dataclass, field
from tempfile import TemporaryDirectory
from typing import Any
from urllib.request import urlopen

import numpy as np
import psutil
from websockets.exceptions import WebSocketException

from benchmarks.driving import serving
from benchmarks.protocol import tab
from benchmarks.timing import Result

STUDENTS, SECONDS = 30, 120
PAUSE_SECONDS = (2.0, 6.0)
"""How long a student looks at a result before the next move."""
ARRIVAL_SECONDS = 10
LINKS = (
    "data=wine",
    "data=wine&scale=none",
    "data=wine&weights=distance",
    "data=wine&metric=manhattan",
)
"""The lesson on k. Students take these in turn."""
LEVEL = 0.05
"""Memory has levelled off if its peak in the last quarter is within this share of that before."""


@dataclass
class Lesson:
    responses: list[float] = field(default_factory=list)
    """Seconds from each move to the end of the page's run."""
    errors: list[str] = field(default_factory=list)
    megabytes: list[float] = field(default_factory=list)
    """Held by the server and its workers, at even steps."""

    def percentile(self, percent: int) -> float:
        return float(np.percentile(self.responses or [np.inf], percent))

    def peaks(self, parts: int) -> list[float]:
        return [max(part, default=0) for part in np.array_split(self.megabytes, parts)]


def run() -> Iterator[Result]:
    with (
        TemporaryDirectory() as home,
        serving("--classroom", ASSAY_HOME=home) as (address, server),
    ):
        alone = hold_lesson(address, server.pid, 1, 10, pause=(0.2, 0.2), arrival=0)
    with (
        TemporaryDirectory() as home,
        serving("--classroom", ASSAY_HOME=home) as (address, server),
    ):
        lesson = hold_lesson(address, server.pid, STUDENTS, SECONDS)
    *before, last = lesson.peaks(4)
    level = last <= max(before) * (1 + LEVEL)
    moves = (
        f"{len(lesson.responses):,} moves, {len(lesson.errors)} errors {set(lesson.errors) or ''}"
    )
    memory = ", ".join(f"{peak:.0f}" for peak in lesson.peaks(8))
    for name, percent, good, detail in (
        ("median", 50, not lesson.errors, moves.strip()),
        ("95th percentile", 95, level, f"peak MB in each eighth: {memory}"),
    ):
        job = f"{STUDENTS} students on the wine, {name} response"
        ours, single = lesson.percentile(percent), alone.percentile(percent)
        yield Result(job, "one student", ours, single, 0, good, detail)


def hold_lesson(
    address: str,
    pid: int,
    students: int,
    seconds: float,
    pause: tuple[float, float] = PAUSE_SECONDS,
    arrival: float = ARRIVAL_SECONDS,
) -> Lesson:
    with tab(f"{address}/?{LINKS[0]}") as instructor:
        instructor.run()
    lesson, end = Lesson(), time.monotonic() + seconds

    def study(seat: int) -> None:
        chance, fetched = random.Random(seat), set[str]()
        time.sleep(chance.uniform(0, arrival))
        try:
            with tab(f"{address}/?{LINKS[seat % len(LINKS)]}") as page:
                lesson.errors += page.run().errors
                while True:
                    _look(address, page.feed.get("ahead"), fetched, chance.uniform(*pause))
                    slider = chance.choice(page.elements("slider"))
                    page.slide(slider, chance.choice(slider.options))
                    start = time.perf_counter()
                    page.run()
                    lesson.responses.append(time.perf_counter() - start)
                    lesson.errors += page.errors if page.scores else ["no scores"]
                    if time.monotonic() > end:
                        return
        except (OSError, WebSocketException) as error:
            lesson.errors.append(repr(error))

    with ThreadPoolExecutor(students) as room:
        seats = [room.submit(study, seat) for seat in range(students)]
        while wait(seats, timeout=min(1, seconds / 10)).not_done:
            lesson.megabytes.append(_megabytes(psutil.Process(pid)))
    for seat in seats:
        seat.result()
    return lesson


def _look(address: str, ahead: dict[str, Any] | None, fetched: set[str], seconds: float) -> None:
    """A pause, in which the student's browser fetches the frames that it is offered."""
    end, retry = time.monotonic() + seconds, 0.12
    for number, position in enumerate(ahead["positions"] if ahead else ()):
        while ahead and repr(position) not in fetched and time.monotonic() + retry < end:
            with urlopen(f"{address}{ahead['address']}{number}") as response:
                if json.load(response).get("result"):
                    fetched.add(repr(position))
                    retry = 0.12
                else:
                    time.sleep(retry)
                    retry = min(1.5 * retry, 2)
    time.sleep(max(end - time.monotonic(), 0))


def _megabytes(server: psutil.Process) -> float:
    total = 0
    for process in [server, *server.children(recursive=True)]:
        with suppress(psutil.NoSuchProcess):
            total += process.memory_info().rss
    return total / 2**20
