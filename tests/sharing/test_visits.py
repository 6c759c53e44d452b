"""What is let go after a tab has closed, with Streamlit's sessions stood in for."""

import weakref
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest
from streamlit.runtime.state import SafeSessionState, SessionState
from streamlit.testing.v1 import AppTest

from assay import load_sample
from assay.evaluation.running.cache import RESULTS
from assay.ui import visits


@pytest.fixture
def server(monkeypatch):
    open_tabs = set()
    running = SimpleNamespace(is_active_session=open_tabs.__contains__)
    runtime = SimpleNamespace(exists=lambda: True, get_instance=lambda: running)
    monkeypatch.setattr(visits, "runtime", runtime)
    monkeypatch.setattr(visits, "_visits", {})
    monkeypatch.setattr(visits, "kept_seconds", lambda: -1)

    def show(session, dataset, sample=None):
        state = SafeSessionState(SessionState(), lambda: None)
        state["dataset"], state["sample"] = dataset, sample
        context = SimpleNamespace(session_id=session, session_state=state)
        monkeypatch.setattr(visits, "get_script_run_ctx", lambda: context)
        visits.attend(link_has_settings=False)
        open_tabs.add(session)
        RESULTS.put((dataset.digest, "a result"), 1)

    def close(session):
        open_tabs.remove(session)
        visits.release(visits.expired_sessions())

    return SimpleNamespace(show=show, close=close)


def upload(first_row):
    return load_sample("iris").take(np.arange(first_row, 150))


def remembered(dataset):
    return RESULTS.get((dataset.digest, "a result")) is not None


def test_a_closed_tab_leaves_none_of_its_tables_behind(server):
    server.show("stays", upload(1))
    server.show("leaves", upload(2))
    last = upload(3)
    server.show("leaves", last)
    last = weakref.ref(last)
    server.close("leaves")
    assert [remembered(upload(n)) for n in (1, 2, 3)] == [True, False, False]
    assert last() is None


@pytest.mark.parametrize("sample", [None, "iris"])
def test_a_table_that_another_tab_has_is_kept_until_that_one_closes(server, sample):
    table = upload(0)
    server.show("first", replace(table, name="mine.csv"))
    server.show("second", table, sample)
    server.close("first")
    assert remembered(table)
    server.close("second")
    assert not remembered(table)


def test_an_unforeseen_error_reads_as_one_sentence_without_its_details():
    def page():
        from assay.ui.server import apologise

        assert apologise(KeyError("a private column"))

    app = AppTest.from_function(page, default_timeout=60).run()
    (sentence,) = [error.value for error in app.error]
    assert (sentence.count("."), "private" in sentence, len(app.exception)) == (1, False, 0)
