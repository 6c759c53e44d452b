"""What tests of several areas share."""

import json
import os
import shutil
from pathlib import Path

import pytest
from streamlit.testing.v1 import AppTest
from streamlit.util import calc_hash

ROOT = Path(__file__).parents[1]
SHARED = ROOT.parent / "shared"
ADDRESSES = {"load_data": "data", "reduce_features": "features", "neighbours": "numbers"}


def program(name):
    """The path of a program. Its absence skips the test, except in CI, where it fails it."""
    path = shutil.which(name)
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {name} on PATH")
    return path


def open_page(script, dataset=None, **query):
    """One page of the app, run without a browser."""
    app = AppTest.from_file(str(ROOT / "pages" / "_shell.py"), default_timeout=120)
    if dataset is not None:
        app.session_state["dataset"] = dataset
    app.query_params.update(query)
    # Before a first run, `switch_page` takes a page's address to be its script's name.
    app._page_hash = calc_hash(ADDRESSES.get(script, script))
    app.run()
    assert not app.exception
    return app


def workbench_message(app):
    """The last message that the Workbench sent to its script in the browser, if any."""
    sent = [each.proto for each in app.get("bidi_component") if "feed" in each.proto.component_name]
    return json.loads(sent[-1].json) if sent else None
