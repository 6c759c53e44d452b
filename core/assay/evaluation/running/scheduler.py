"""Runs tasks on all cores: each once, fairly between visitors, and only while it is wanted."""

import time
from collections import Counter, deque
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import CancelledError
from contextlib import closing, suppress
from dataclasses import dataclass, field
from queue import Empty, SimpleQueue
from threading import RLock, Thread, Timer
from typing import Any, Protocol, TypeVar

from assay.evaluation.running.cache import FORESEEING, RESULTS, Key
from assay.evaluation.running.pool import LocalPool, Stop, one_thread_each
from assay.evaluation.running.tasks import INSIDE_TASK, VISITOR, Task

GRACE_SECONDS = 1.0
"""An unwanted task gets this long to finish, which is about what replacing its process costs."""
EXTRA_SLOTS = 4
"""Beyond one task per core, this many may start for visitors who have none running."""
_PULSE_SECONDS = 0.04
_DRAWING_SECONDS = 1.5

T = TypeVar("T")
Outcome = tuple[int, Any, BaseException | None]


class Pool(Protocol):
    slots: int

    def run(self, task: Task, on_start: Callable[[Stop], object]) -> Any: ...
    def warm(self) -> None: ...
    def forget(self, digest: str) -> None: ...


@dataclass(eq=False)
class _Job:
    task: Task
    owner: str
    waiters: list[tuple["SimpleQueue[Outcome]", int]] = field(default_factory=list)
    stop: Stop = lambda: None
    dropped: bool = False
    foreseen: bool = field(default_factory=FORESEEING.get)


class Scheduler:
    def __init__(self, pool: Pool) -> None:
        self.pool = pool
        self._lock = RLock()
        self._jobs: dict[Key, _Job] = {}
        self._queued: dict[str, deque[_Job]] = {}
        self._running: set[_Job] = set()
        self._waits, self._last_wait = 0, 0.0

    @property
    def busy(self) -> int:
        """How many tasks are running, wanted or not."""
        return len(self._running)

    @property
    def idle_seconds(self) -> float:
        """How long it is since anybody waited for a task. Foresight does not count."""
        return 0.0 if self._waits else time.monotonic() - self._last_wait

    def expect_work(self) -> None:
        """Somebody is about to ask for tasks, so foresight should make way now."""
        self._last_wait = time.monotonic()

    def warm(self) -> None:
        """Start workers for the next slow fit, once the browser has had the cores to draw."""
        _later(_DRAWING_SECONDS, lambda pool: pool.warm(), self.pool)

    def completed(self, tasks: Sequence[Task]) -> Generator[Outcome, None, None]:
        """Each task's position, result and error, as it finishes. Closing gives up the rest."""
        visitor, real = VISITOR.get(), not FORESEEING.get()
        inbox: SimpleQueue[Outcome] = SimpleQueue()
        with self._lock:
            owner = visitor.name if visitor else ""
            jobs = [self._want(task, owner, inbox, index) for index, task in enumerate(tasks)]
            self._waits += real
            self._dispatch()
        try:
            for _ in tasks:
                yield _receive(inbox, visitor.pulse if visitor else lambda: None)
        finally:
            with self._lock:
                if real:
                    self._waits, self._last_wait = self._waits - 1, time.monotonic()
                self._give_up([job for job in jobs if job], inbox)

    def _want(
        self, task: Task, owner: str, inbox: "SimpleQueue[Outcome]", index: int
    ) -> _Job | None:
        if (result := RESULTS.get(task.key)) is not None:
            inbox.put((index, result, None))
            return None
        if task.key not in self._jobs:
            self._jobs[task.key] = _Job(task, owner)
            self._queued.setdefault(owner, deque()).append(self._jobs[task.key])
        job = self._jobs[task.key]
        job.waiters.append((inbox, index))
        return job

    def _give_up(self, jobs: list[_Job], inbox: "SimpleQueue[Outcome]") -> None:
        with self._lock:
            for job in jobs:
                job.waiters = [waiter for waiter in job.waiters if waiter[0] is not inbox]
                if job.waiters:
                    continue
                if job in self._running:
                    _later(GRACE_SECONDS, self._stop_if_unwanted, job)
                else:
                    self._drop(job)
            self._dispatch()

    def _stop_if_unwanted(self, job: _Job) -> None:
        with self._lock:
            if not job.waiters and job in self._running and job.task.isolated:
                self._drop(job)
                job.stop()

    def _drop(self, job: _Job) -> None:
        if not job.dropped:
            job.dropped = True
            del self._jobs[job.task.key]

    def _dispatch(self) -> None:
        while (owner := self._next_owner()) is not None:
            queue = self._queued[owner] = self._queued.pop(owner)  # To the back of the line.
            job = queue.popleft()
            self._running.add(job)
            Thread(target=self._run, args=(job,), daemon=True).start()

    def _next_owner(self) -> str | None:
        """Of those whose next job may start, who has the fewest running and has waited longest."""
        held = Counter(job.owner for job in self._running if job.waiters)
        # Threads and processes are counted apart, so that slow fits never shut out quick ones.
        taken = Counter(job.task.isolated for job in self._running)
        ready = []
        for owner, queue in list(self._queued.items()):
            while queue and queue[0].dropped:
                queue.popleft()
            if not queue:
                del self._queued[owner]
            elif taken[queue[0].task.isolated] < self.pool.slots + EXTRA_SLOTS and (
                not held[owner] or held.total() < self.pool.slots
            ):
                ready.append(owner)
        return min(ready, key=held.__getitem__, default=None)

    def _run(self, job: _Job) -> None:
        def on_start(stop: Stop) -> None:
            with self._lock:
                job.stop = stop
                if job.dropped:
                    raise CancelledError

        FORESEEING.set(job.foreseen)
        result, error = None, None
        try:
            result = self.pool.run(job.task, on_start)
            RESULTS.put(job.task.key, result)
        except BaseException as raised:
            error = raised
        with self._lock:
            self._running.remove(job)
            self._drop(job)
            for inbox, index in job.waiters:
                inbox.put((index, result, error))
            self._dispatch()


def _later(seconds: float, function: Callable[[T], object], argument: T) -> None:
    timer = Timer(seconds, function, [argument])
    timer.daemon = True
    timer.start()


def _receive(inbox: "SimpleQueue[Outcome]", pulse: Callable[[], object]) -> Outcome:
    while True:
        pulse()
        with suppress(Empty):
            return inbox.get(timeout=_PULSE_SECONDS)


SCHEDULER = Scheduler(LocalPool())


def outcomes(tasks: Sequence[Task]) -> Generator[Outcome, None, None]:
    """Each task's position, result and error, as it finishes. Leaving the loop stops the rest."""
    if not INSIDE_TASK.get():
        with one_thread_each():
            yield from SCHEDULER.completed(tasks)
        return
    for index, task in enumerate(tasks):
        yield index, RESULTS.fetch(task.key, task.run), None


def results(tasks: Sequence[Task]) -> list[Any]:
    """Every task's result, in order. The first error is raised, and stops the rest."""
    found: list[Any] = [None] * len(tasks)
    with closing(outcomes(tasks)) as finished:
        for index, result, error in finished:
            if error:
                raise error
            found[index] = result
    return found
