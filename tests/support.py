"""What tests of several areas share."""

import os
import shutil
from pathlib import Path

import pytest
from streamlit.testing.v1 import AppTest

ROOT = Path(__file__).parents[1]
SHARED = ROOT.parent / "shared"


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
    if script in ("load_data", "reduce_features"):
        app.run()  # A page whose address is not its script's name is unknown until the shell runs.
    app.switch_page(f"{script}.py").run()
    assert not app.exception
    return app
