"""A real scheduler and two workers, on loopback. The last tests kill them, so order matters."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest

from assay import AssayError, Dataset, Experiment, evaluate, load_sample
from assay.evaluation.running import cache, cluster
from assay.evaluation.running.cluster import on_cluster
from assay.evaluation.running.pool import LocalPool
from assay.evaluation.running.scheduler import SCHEDULER, results
from assay.evaluation.running.tasks import Task, Visitor, attending
from benchmarks.driving import free_port
from tests.cluster.probes import held_up
from tests.evaluation.test_scheduler import MovedOnError, until
from tests.support import ROOT

SALT = ROOT / "sample_data" / "salt-simulated.csv"


@pytest.fixture(scope="module")
def nodes(tmp_path_factory):
    scratch = str(tmp_path_factory.mktemp("dask"))
    with ExitStack() as stack:

        def start(*scheduler):
            process = subprocess.Popen(
                [sys.executable, Path(__file__).with_name("nodes.py"), *scheduler],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                env=os.environ | {"PYTHONPATH": str(ROOT), "DASK_TEMPORARY_DIRECTORY": scratch},
                text=True,
            )
            stack.enter_context(process)
            stack.callback(process.kill)
            return process

        scheduler = start()
        address = scheduler.stdout.readline().strip()
        workers = [start(address), start(address)]
        assert all(worker.stdout.readline() for worker in workers)
        yield SimpleNamespace(address=address, scheduler=scheduler, workers=workers)


def started(folder):
    return {int(file.stem) for file in folder.glob("*.pid")}


def untimed(answer):
    if isinstance(answer, dict):
        return {key: untimed(value) for key, value in answer.items() if "seconds" not in key}
    return list(map(untimed, answer)) if isinstance(answer, list) else answer


@pytest.mark.parametrize(
    "words",
    [
        "evaluate --model svm",
        "sweep --param k=1:20",
        "compare --model bayes --model cart --budget 5 --folds 3",
        "evaluate --model c45-pso --set particles=3 --set generations=2 --folds 3",
    ],
)
def test_results_equal_local_ones(nodes, run, monkeypatch, words):
    local = run(*words.split(), SALT)
    cache.forget()
    monkeypatch.delattr(LocalPool, "run")  # Nothing may be fitted here.
    assert untimed(run(*words.split(), SALT, "--scheduler", nodes.address)) == untimed(local)
    assert isinstance(SCHEDULER.pool, LocalPool)


def test_the_table_is_sent_once_and_errors_come_back(nodes, monkeypatch):
    iris, sent, pack = load_sample("iris"), [], Dataset.__getstate__
    monkeypatch.setattr(Dataset, "__getstate__", lambda table: sent.append(1) or pack(table))
    with on_cluster(nodes.address):
        assert SCHEDULER.pool.slots == 2
        for model in ("knn", "bayes"):
            evaluate(iris, Experiment(model, seed=404))
        with pytest.raises(AssayError, match="no column 'absent'"):
            results([Task(Dataset.column, iris, ("absent",))])
        assert len(sent) == 1
        SCHEDULER.pool.forget(iris.digest)
        evaluate(iris, Experiment(seed=405))
        assert len(sent) == 2


def test_a_fit_ends_on_the_worker_when_its_visitor_moves_on(nodes, tmp_path):
    def pulse():
        if started(tmp_path):
            raise MovedOnError

    with on_cluster(nodes.address):
        with attending(Visitor("", pulse)), pytest.raises(MovedOnError):
            results([Task(held_up, load_sample("iris"), (str(tmp_path), 1), isolated=True)])
        until(lambda: not any(map(psutil.pid_exists, started(tmp_path))) and not SCHEDULER.busy)


def test_workers_of_another_version_are_refused(nodes, refused, monkeypatch):
    monkeypatch.setattr(cluster, "_MUST_MATCH", {"assay": "0.0.1"})
    assert "Install assay 0.0.1 there" in refused("evaluate", SALT, "--scheduler", nodes.address)


def test_killing_a_worker_loses_nothing(nodes, tmp_path):
    tasks = [Task(held_up, load_sample("iris"), (str(tmp_path), n)) for n in range(1, 7)]
    with on_cluster(nodes.address), ThreadPoolExecutor() as thread:
        running = thread.submit(results, tasks)
        try:
            until(lambda: started(tmp_path) == {worker.pid for worker in nodes.workers})
            nodes.workers[0].kill()
            nodes.workers[0].wait()
        finally:
            (tmp_path / "go").touch()
        assert running.result(60) == [150, 300, 450, 600, 750, 900]


def test_losing_every_worker_and_then_the_scheduler_gives_messages(nodes, monkeypatch):
    monkeypatch.setattr(cluster, "DESERTED_SECONDS", 0)
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 1)
    with on_cluster(nodes.address):
        for worker in nodes.workers:
            worker.kill()
        with pytest.raises(AssayError, match="has no workers"):
            evaluate(load_sample("iris"), Experiment(holdout=0.2, seed=406))
        nodes.scheduler.kill()
        nodes.scheduler.wait()
        with pytest.raises(AssayError, match=f"scheduler (answers )?at {nodes.address}"):
            evaluate(load_sample("iris"), Experiment(holdout=0.2, seed=407))


@pytest.mark.parametrize("command", [["evaluate", SALT], ["--no-browser"]])
def test_an_unreachable_scheduler_gives_one_message(refused, monkeypatch, command):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.3)
    address = f"127.0.0.1:{free_port()}"
    assert f"No Dask scheduler answers at {address}" in refused(*command, "--scheduler", address)


def test_an_empty_address_and_a_missing_extra_are_explained(refused, monkeypatch):
    assert "tcp://HOST:8786" in refused("evaluate", SALT, "--scheduler", "")
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert "'cluster' extra" in refused("evaluate", SALT, "--scheduler", f"127.0.0.1:{free_port()}")
