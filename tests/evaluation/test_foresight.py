import threading
import time

import numpy as np
import pytest

from assay import AssayError, Experiment, evaluate
from assay.evaluation.boundary import View
from assay.evaluation.running import cache, foresight
from assay.evaluation.running.foresight import foresee
from assay.evaluation.running.scheduler import results
from assay.evaluation.running.tasks import Task
from assay.ui.workbench.frames import foreseen_frame

released = threading.Event()


def held(dataset, name):
    return released.wait(30)


@pytest.fixture(autouse=True)
def short_pause(monkeypatch):
    monkeypatch.setattr(foresight, "PAUSE_SECONDS", 1e-9)
    released.clear()
    cache.forget()
    yield
    released.set()


def test_a_foreseen_frame_holds_what_asking_gives(blobs):
    experiment = Experiment("knn", {"k": 9}, blobs.features[1:])
    frame = foreseen_frame(blobs, experiment, "macro", View(blobs.features[1:3]))
    cache.forget()
    asked = evaluate(blobs, experiment)
    assert [s["value"] for s in frame["scores"]] == [
        s.value for s in asked.scores("macro").values()
    ]
    assert frame["matrix"]["cells"]["rows"] == asked.confusion.ravel().tolist()


def test_it_gives_way_to_somebody_who_waits(blobs):
    waiter = threading.Timer(0.1, results, [[Task(held, blobs, ("wanted",))]])
    waiter.start()
    assert foresee(lambda: results([Task(held, blobs, ("guessed",))])) is None
    assert foresee(time.time) is None
    released.set()
    waiter.join()
    assert foresee(lambda: "done") == "done"


def test_it_gives_up_slow_work(blobs, monkeypatch):
    monkeypatch.setattr(foresight, "LONGEST_SECONDS", 0.05)
    with pytest.raises(AssayError, match="too slow"):
        foresee(lambda: results([Task(held, blobs, ("slow",))]))


def test_guesses_push_out_only_other_guesses_and_are_forgotten_with_their_table():
    store, block = cache.Cache(1, for_guesses=1), np.zeros(25_000)
    store.put(("table", "asked"), block)
    foresee(lambda: store.put(("table", "taken up"), block))
    assert store.get(("table", "taken up")) is block
    foresee(lambda: [store.put(("table", guess), block) for guess in range(20)])
    assert store.get(("table", "asked")) is store.get(("table", "taken up")) is block
    assert store.get(("table", 0)) is None
    store.forget("table")
    assert store.get(("table", 19)) is None
