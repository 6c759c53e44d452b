"""A process that runs one task at a time and can be ended in the middle of one.

The standard pools cannot stop a running task, and re-run the main script, which under Streamlit
is a page. A worker leaves when its input closes, so none outlives its parent, however that ends.
"""

import os
import pickle
import signal
import subprocess
import sys
import traceback
from collections.abc import Callable, Hashable
from contextlib import suppress
from queue import SimpleQueue
from threading import Thread
from typing import Any, BinaryIO

from assay.data.dataset import Dataset
from assay.errors import AssayError
from assay.importing import import_for_good

_ONE_THREAD = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS")
_PRELOADED = ("assay.evaluation.runner", "sklearn.svm", "sklearn.ensemble")


class Worker:
    def __init__(self) -> None:
        """Start the process and wait until it has loaded its libraries."""
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", f"import {__name__} as worker; worker.serve()"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | dict.fromkeys(_ONE_THREAD, "1"),
        )
        self.digest: str | None = None
        """That of the dataset which the process holds."""
        self._exchange(None)

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def run(
        self, function: Callable[..., Any], dataset: Dataset, arguments: tuple[Hashable, ...]
    ) -> Any:
        table = None if dataset.digest == self.digest else dataset
        self.digest = dataset.digest
        result, error = self._exchange((function, table, arguments))
        if error is not None:
            raise error
        return result

    def _exchange(self, request: object) -> Any:
        process = self._process
        assert process.stdin and process.stdout
        try:
            if request is not None:
                pickle.dump(request, process.stdin, protocol=5)
                process.stdin.flush()
            return pickle.load(process.stdout)
        except (EOFError, OSError, pickle.UnpicklingError) as error:
            self.close()
            raise AssayError(
                "The fit ended without an answer, most likely for lack of memory. "
                "Try fewer rows or features, or a simpler model."
            ) from error

    def kill(self) -> None:
        """End the task. The thread that waits for its answer then closes the worker."""
        self._process.kill()
        self._process.wait()

    def close(self) -> None:
        with suppress(OSError), self._process:
            self._process.kill()


def serve() -> None:
    """The worker's side."""
    requests, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)  # A library that prints must not write into the answers.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(2)  # Pages are drawn before fits are.
    import_for_good(*_PRELOADED)
    from assay.evaluation.running import cache
    from assay.evaluation.running.tasks import as_task

    queue: SimpleQueue[Any] = SimpleQueue()
    Thread(target=_listen, args=(requests, queue), daemon=True).start()
    answer: tuple[object, Exception | None] = None, None
    dataset = None
    with as_task(), suppress(BrokenPipeError):
        while True:
            pickle.dump(answer, answers, protocol=5)
            answers.flush()
            function, table, arguments = queue.get()
            if table is not None:
                dataset = table
                cache.forget()
            try:
                answer = function(dataset, *arguments), None
            except Exception as error:
                error.add_note(traceback.format_exc())
                answer = None, error
    os._exit(0)


def _listen(requests: BinaryIO, queue: "SimpleQueue[Any]") -> None:
    try:
        while True:
            queue.put(pickle.load(requests))
    finally:
        os._exit(0)
