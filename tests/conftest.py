import json

import pytest

from assay.cli import main
from tests.support import SHARED


@pytest.fixture(autouse=True)
def assay_home(tmp_path, monkeypatch):
    """No test touches the user's own stored data."""
    monkeypatch.setenv("ASSAY_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(scope="session")
def shared():
    """The path of a file of real data, such as 'data/salt.csv'. Skips the test without it."""

    def find(name):
        if not (SHARED / name).exists():
            pytest.skip(f"needs shared/{name} beside the checkout")
        return SHARED / name

    return find


@pytest.fixture
def run(capsys):
    """Run a command with --json and return what it printed."""

    def run_command(*words):
        status = main([*map(str, words), "--json"])
        printed = capsys.readouterr()
        assert status == 0, printed.err
        return json.loads(printed.out)

    return run_command


@pytest.fixture
def refused(capsys):
    """Run a command that must fail as a user's mistake, and return its one message."""

    def run_command(*words):
        status = main(list(map(str, words)))
        printed = capsys.readouterr()
        assert (status, printed.out) == (2, "")
        assert printed.err.count("\n") == 1
        return printed.err

    return run_command
