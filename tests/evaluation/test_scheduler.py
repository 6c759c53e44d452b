"""Work is shared, stopped when unwanted, and the same however it is run."""

import subprocess
import sys
import time
import warnings
from dataclasses import replace
from threading import Event, Thread

import numpy as np
import psutil
import pytest

from assay import Experiment, evaluate
from assay.evaluation import runner
from assay.evaluation.running import cache
from assay.evaluation.running.pool import LocalPool
from assay.evaluation.running.scheduler import SCHEDULER
from assay.evaluation.running.tasks import Task, Visitor, attending
from assay.evaluation.sampling import sample

HOPELESS = Experiment("svm", {"kernel": "poly", "C": 1e7, "gamma": 1}, scale="none")


class MovedOnError(Exception):
    pass


def until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def test_one_search_per_fold_serves_every_k_and_weighting(blobs, monkeypatch):
    cache.forget()
    fits, fit_model = [], runner.fit_model
    monkeypatch.setattr(runner, "fit_model", lambda *given: fits.append(1) or fit_model(*given))
    for settings in ({"k": 1}, {"k": 50}, {"k": 7, "weights": "distance"}):
        evaluate(blobs, Experiment("knn", settings))
    assert len(fits) == 10


def test_results_do_not_depend_on_workers_or_cache(mixed, monkeypatch):
    cache.forget()
    with attending(Visitor("in processes", lambda: None)):
        expected = evaluate(mixed, Experiment("svm")).probabilities
    cache.forget()
    monkeypatch.setattr(SCHEDULER, "pool", LocalPool(slots=1))
    np.testing.assert_array_equal(evaluate(mixed, Experiment("svm")).probabilities, expected)


def test_a_hopeless_fit_starves_nobody_and_ends_when_its_visitor_moves_on(blobs):
    moved_on = Event()

    def pulse():
        if moved_on.is_set():
            raise MovedOnError

    def wait_in_vain():
        with attending(Visitor("patient", pulse)), pytest.raises(MovedOnError):
            evaluate(blobs, HOPELESS)

    thread = Thread(target=wait_in_vain, daemon=True)
    thread.start()
    try:
        until(lambda: SCHEDULER.busy >= SCHEDULER.pool.slots)
        with attending(Visitor("other", lambda: None)):
            assert evaluate(blobs, Experiment("svm", {"C": 3}, seed=77)).accuracy.value > 0.6
        assert thread.is_alive()
    finally:
        moved_on.set()
    thread.join()
    until(lambda: SCHEDULER.busy == 0)


def test_warming_counts_busy_workers_and_no_spare_is_kept(blobs, monkeypatch):
    made, finish = [], Event()

    class StandIn:
        alive, working = True, False

        def __init__(self):
            made.append(self)

        def run(self, *_):
            self.working = True
            finish.wait()

        def close(self):
            self.alive = False

        kill = close

    monkeypatch.setattr("assay.evaluation.running.pool.Worker", StandIn)
    pool, task = LocalPool(slots=2), Task(len, blobs, (), isolated=True)
    threads = [Thread(target=pool.run, args=(task, id), daemon=True) for _ in range(3)]
    for count, thread in enumerate(threads, 1):
        thread.start()
        until(lambda count=count: sum(worker.working for worker in made) == count)
    before = len(made)
    pool.warm()
    finish.set()
    for thread in threads:
        thread.join()
    assert (len(made), sum(worker.alive for worker in made)) == (before, 2)


def test_no_worker_outlives_a_killed_parent():
    script = (
        "import assay; from assay.evaluation.running.tasks import *\n"
        "with attending(Visitor('', lambda: None)):\n"
        f"    assay.evaluate(assay.load_sample('salt'), assay.Experiment(**{HOPELESS.to_dict()}))"
    )
    with subprocess.Popen([sys.executable, "-c", script]) as parent:
        try:
            family = psutil.Process(parent.pid)
            until(lambda: any(child.num_threads() > 1 for child in family.children()))
            workers = family.children()
        finally:
            parent.kill()

    def ended(process):
        try:
            return process.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    until(lambda: all(map(ended, workers)))


def test_the_cache_is_bounded_and_forgets_by_table():
    store = cache.Cache(megabytes=1)
    for index in range(20):
        store.put(("table", index), np.zeros(20_000))
    assert [index for index in range(20) if store.get(("table", index)) is not None] == [
        *range(14, 20)
    ]
    store.put(("other", 0), 1)
    store.forget("table")
    assert (store.get(("table", 19)), store.get(("other", 0))) == (None, 1)


def test_forests_in_threads_neither_print_warnings_nor_garble_the_filters(blobs):
    evaluate(blobs, Experiment("forest", {"trees": 2}))
    with warnings.catch_warnings(record=True) as shown:
        filters = list(warnings.filters)
        evaluate(blobs, Experiment("forest", {"trees": 40}, seed=5))
        assert warnings.filters == filters
    assert shown == []


def test_a_sample_keeps_its_own_tables_name_and_is_forgotten_with_it(blobs):
    part = sample(blobs, 60)
    assert sample(replace(blobs, name="another"), 60).name == "another"
    evaluate(part)
    assert runner.is_ready(part, Experiment())
    cache.forget(blobs.digest)
    assert not runner.is_ready(part, Experiment())
