"""Running every task on a Dask cluster in place of this machine's cores."""

import logging
import pickle
import time
from collections.abc import Callable, Hashable, Iterator
from concurrent.futures import CancelledError
from contextlib import closing, contextmanager, suppress
from importlib.metadata import version
from importlib.util import find_spec
from threading import RLock
from typing import Any
from uuid import uuid4

from cachetools import LRUCache

from assay.data.dataset import Dataset
from assay.errors import AssayError
from assay.evaluation.running import cache
from assay.evaluation.running.pool import LocalPool, Stop
from assay.evaluation.running.scheduler import SCHEDULER
from assay.evaluation.running.tasks import Task

CONNECT_SECONDS = 3
DESERTED_SECONDS = 30
"""How long a run waits for a worker to return once the last has gone."""
_TABLES_HELD = 8
_MUST_MATCH = {package: version(package) for package in ("assay", "scikit-learn")}


@contextmanager
def on_cluster(address: str) -> Iterator[None]:
    """Within this block, all scoring runs on the workers of the Dask scheduler at `address`."""
    with closing(ClusterPool(address)) as pool:
        local, SCHEDULER.pool = SCHEDULER.pool, pool
        try:
            yield
        finally:
            SCHEDULER.pool = local


class ClusterPool:
    def __init__(self, address: str) -> None:
        if find_spec("distributed") is None:
            raise AssayError(
                "A scheduler needs Dask, which comes with Assay's 'cluster' extra. "
                'In the Assay folder, run: pip install ".[cluster]"'
            )
        if not address.rpartition(":")[2].isdecimal():
            raise AssayError(f"A scheduler's address is like tcp://HOST:8786, not '{address}'.")
        self.address = address
        self.slots = 1
        self._lock = RLock()
        self._tables: LRUCache[str, Any] = LRUCache(_TABLES_HELD)
        self._client = self._connect()

    def run(self, task: Task, on_start: Callable[[Stop], object]) -> Any:
        from distributed import KilledWorker

        key = f"{task.function.__name__}-{uuid4().hex}"
        try:
            with self._lock:
                if self._client.status != "running":
                    self.close()
                    self._client = self._connect()
                call = pickle.dumps((task.function, task.arguments, task.isolated))
                future = self._client.submit(_run, key, self._table(task.dataset), call, key=key)
            on_start(future.cancel)
            return self._await(future)
        except KilledWorker as error:
            raise AssayError(
                "This fit ended every worker that tried it, most likely for lack of memory. "
                "Try fewer rows or features, or a simpler model."
            ) from error
        except (OSError, CancelledError) as error:
            raise AssayError(
                f"The connection to the Dask scheduler at {self.address} was lost. "
                "Start it again, and try once more."
            ) from error

    def warm(self) -> None:
        """The workers are running already."""

    def forget(self, digest: str) -> None:
        """Take this table, and all that was computed from it, off the cluster."""
        with self._lock, suppress(OSError):
            self._tables.pop(digest, None)
            if self._client.status == "running":
                self._client.run(_forget, digest, on_error="ignore")

    def close(self) -> None:
        self._tables.clear()
        self._client.close()

    def _connect(self) -> Any:
        import dask
        from distributed import Client

        dask.config.set({"distributed.admin.large-graph-warning-threshold": "1TB"})
        logging.getLogger("distributed").setLevel(logging.CRITICAL)  # Failures get one message.
        connect: Any = Client
        try:
            client = connect(self.address, timeout=CONNECT_SECONDS, set_as_default=False)
        except Exception as error:  # What is raised depends on what answers, if anything does.
            raise AssayError(
                f"No Dask scheduler answers at {self.address}. Check the address, start one "
                "with 'dask scheduler', or leave out --scheduler to use this machine."
            ) from error
        try:
            self._check(client)
        except BaseException:
            client.close()
            raise
        return client

    def _check(self, client: Any) -> None:
        """Other versions could give other scores, and nobody would know."""
        with suppress(TimeoutError):
            client.wait_for_workers(1, timeout=CONNECT_SECONDS)
        if not self._count_slots(client):
            raise self._no_workers()
        for package, wanted in _MUST_MATCH.items():
            for worker, found in client.run(version, package, on_error="return").items():
                if found != wanted:
                    has = f"{package} {found}" if isinstance(found, str) else f"no {package}"
                    raise AssayError(
                        f"The Dask worker at {worker} has {has}. "
                        f"Install {package} {wanted} there, as on this machine."
                    )

    def _count_slots(self, client: Any) -> int:
        threads = int(sum(client.nthreads().values()))
        self.slots = max(threads, 1)
        return threads

    def _no_workers(self) -> AssayError:
        return AssayError(
            f"The Dask scheduler at {self.address} has no workers. "
            f"Start one with 'dask worker {self.address}'."
        )

    def _table(self, dataset: Dataset) -> Any:
        """Sent once, as a task: the scheduler keeps those, so no worker's death can lose it."""
        if dataset.digest not in self._tables:
            self._count_slots(self._client)
            self._tables[dataset.digest] = self._client.submit(
                pickle.loads, pickle.dumps(dataset, protocol=5), key=f"table-{uuid4().hex}"
            )
        return self._tables[dataset.digest]

    def _await(self, future: Any) -> Any:
        """Dask gives a dead worker's task to another, but would wait for ever if there is none."""
        manned = time.monotonic()
        while True:
            with suppress(TimeoutError):
                return future.result(timeout=1)
            if self._count_slots(future.client):
                manned = time.monotonic()
            elif time.monotonic() - manned > DESERTED_SECONDS:
                future.cancel()
                raise self._no_workers()


class _Stopper:
    """A Dask worker's plugin that ends a fit's process once nobody waits for its answer."""

    def __init__(self) -> None:
        self.stops: dict[Hashable, Stop] = {}

    def transition(self, key: Hashable, start: str, finish: str, **_: object) -> None:
        if (start, finish) == ("executing", "released") and (stop := self.stops.pop(key, None)):
            stop()


# The rest runs on the workers, each of which treats a task just as a lone machine would.
_POOL = LocalPool()
_STOPPER = _Stopper()


def _run(key: str, dataset: Dataset, call: bytes) -> Any:
    from distributed import get_worker

    def on_start(stop: Stop) -> None:
        if key not in _STOPPER.stops:
            raise CancelledError
        _STOPPER.stops[key] = stop

    plugins: dict[str, Any] = get_worker().plugins
    plugins.setdefault("assay", _STOPPER)
    function, arguments, isolated = pickle.loads(call)
    _STOPPER.stops[key] = lambda: None
    try:
        return _POOL.run(Task(function, dataset, arguments, isolated), on_start)
    finally:
        _STOPPER.stops.pop(key, None)


def _forget(digest: str) -> None:
    cache.forget(digest)
    _POOL.forget(digest)
