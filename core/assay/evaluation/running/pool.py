"""The places on this machine where a task can run: a thread, or a worker process."""

import warnings
from collections.abc import Callable
from concurrent.futures import CancelledError
from contextlib import AbstractContextManager, ExitStack, suppress
from functools import cache
from threading import Condition, Lock, Thread
from typing import Any

from joblib import cpu_count
from threadpoolctl import ThreadpoolController

from assay.errors import AssayError
from assay.evaluation.running.tasks import Task, as_task
from assay.evaluation.running.worker import Worker

Stop = Callable[[], object]


class LocalPool:
    def __init__(self, slots: int | None = None) -> None:
        self.slots = slots or min(cpu_count(), 8)
        """How many tasks it pays to run at once."""
        self._changed = Condition()
        self._idle: list[Worker] = []
        self._starting = self._waiting = self._working = 0
        self._failure: Exception | None = None
        self._muted = _Muted()

    def run(self, task: Task, on_start: Callable[[Stop], object]) -> Any:
        """Run the task to its end.

        `on_start` is given the way to stop it, if there is one, and raises `CancelledError` if
        nobody wants the task any more.
        """
        if not task.isolated:
            with as_task(), one_thread_each(), self._muted:
                return task.run()
        worker = self._take()
        try:
            on_start(worker.kill)
            return worker.run(task.function, task.dataset, task.arguments)
        finally:
            with suppress(CancelledError):
                on_start(lambda: None)  # From here on the worker may be somebody else's.
            with self._changed:
                self._working -= 1
            self._give(worker)

    def warm(self) -> None:
        """Start workers in the background, so that the next slow fit need not wait for them."""
        with self._changed:
            for _ in range(self.slots - len(self._idle) - self._starting - self._working):
                self._start()

    def forget(self, digest: str) -> None:
        """End the idle workers that hold this dataset."""
        with self._changed:
            holders = [worker for worker in self._idle if worker.digest == digest]
            self._idle = [worker for worker in self._idle if worker not in holders]
        for worker in holders:
            worker.close()

    def _take(self) -> Worker:
        """The first worker to come free, be it a new one or one that finishes its task."""
        with self._changed:
            self._idle = [worker for worker in self._idle if worker.alive]
            self._waiting += 1
            self._failure = None
            try:
                while not self._idle:
                    if self._failure:
                        raise AssayError("Assay could not start a process to fit the model in.")
                    if self._starting < self._waiting:
                        self._start()
                    self._changed.wait()
                self._working += 1
                return self._idle.pop()
            finally:
                self._waiting -= 1

    def _start(self) -> None:
        def start() -> None:
            try:
                self._give(Worker())
            except (OSError, AssayError) as error:
                self._failure = error
            with self._changed:
                self._starting -= 1
                self._changed.notify_all()

        self._starting += 1
        Thread(target=start, daemon=True).start()

    def _give(self, worker: Worker) -> None:
        with self._changed:
            if worker.alive and len(self._idle) < self.slots:
                self._idle.append(worker)
                self._changed.notify_all()
                return
        worker.close()


class _Muted:
    """Hides warnings while any task runs in a thread, and then puts their filters back.

    scikit-learn swaps the process's filters in a way that threads garble.
    """

    def __init__(self) -> None:
        self._lock = Lock()
        self._running = 0
        self._held = ExitStack()

    def __enter__(self) -> None:
        with self._lock:
            self._running += 1
            if self._running == 1:
                self._held.enter_context(warnings.catch_warnings())
                warnings.showwarning = lambda *_, **__: None

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._running -= 1
            if not self._running:
                self._held.close()


def one_thread_each() -> AbstractContextManager[object]:
    """Holds the numerical libraries to one thread from the moment it is called.

    Tasks already fill the cores, and sums then round the same way on any number of them. OpenMP's
    limit holds for the calling thread, so each task sets it. OpenBLAS's holds for the process and
    obeys only the thread that set it first, so whoever waits for the tasks sets it too.
    """
    limit: AbstractContextManager[object] = _libraries().limit(limits=1)
    return limit


@cache
def _libraries() -> Any:
    return ThreadpoolController()
