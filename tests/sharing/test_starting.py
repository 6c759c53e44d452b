"""Refusals to start. No test here opens a port: Streamlit's own start is replaced."""

import os
import subprocess
import sys

import pytest

from assay.errors import AssayError
from assay.lab.entries import LONGEST_TEXT
from assay.ui.access.policy import LONGEST_NAME, Policy
from tests.sharing.clients import PASSPHRASE
from tests.support import ROOT

AS_COMMAND = """
import sys, streamlit.web.cli, assay.cli
streamlit.web.cli.main = lambda *_, **__: print("started")
sys.exit(assay.cli.main(sys.argv[1:]))
"""
AS_STREAMLIT_RUN = f"""
import runpy, sys, streamlit.web.bootstrap
streamlit.web.bootstrap.load_config_options({{"server_address": sys.argv[1]}})
runpy.run_path({str(ROOT / "app.py")!r})
print("started")
"""


@pytest.fixture
def start(tmp_path):
    def run(script, *words, secrets=None, **environment):
        if secrets:
            (tmp_path / ".streamlit").mkdir()
            (tmp_path / ".streamlit" / "secrets.toml").write_text(secrets)
        command, environment = [sys.executable, "-c", script, *words], os.environ | environment
        return subprocess.run(
            command, cwd=tmp_path, env=environment, capture_output=True, text=True
        )

    return run


@pytest.mark.parametrize(
    "words", [(AS_COMMAND, "--host"), (AS_STREAMLIT_RUN,)], ids=["assay", "st"]
)
def test_every_address_without_sign_in_is_refused_with_what_to_set(start, words):
    ended = start(*words, "0.0.0.0")
    assert (ended.returncode, ended.stdout, ended.stderr.count("\n")) == (2, "", 1)
    assert "ASSAY_PASSPHRASE" in ended.stderr
    assert "--classroom" in ended.stderr


def test_a_passphrase_in_the_secrets_file_is_enough(start):
    ended = start(AS_STREAMLIT_RUN, "0.0.0.0", secrets=f'ASSAY_PASSPHRASE = "{PASSPHRASE}"')
    assert ended.stdout == "started\n"
    assert "unencrypted" in ended.stderr


@pytest.mark.parametrize(
    ("secrets", "cause"),
    [("[auth\n", "not valid TOML"), ('[auth]\nclient_id = "a"', "redirect_uri")],
)
def test_a_broken_sign_in_is_not_taken_for_none(start, secrets, cause):
    ended = start(AS_COMMAND, secrets=secrets, ASSAY_ALLOW="*")
    assert (ended.returncode, ended.stdout) == (2, "")
    assert cause in ended.stderr


@pytest.mark.parametrize(
    ("policy", "cause"),
    [
        *((Policy(address), "needs a sign-in") for address in ("", "::", "192.0.2.7", "lab.test")),
        (Policy(public_hosts=("lab.test",)), "needs a sign-in"),
        (Policy(passphrase="short"), "at least 12"),
        (Policy(openid=True), "ASSAY_ALLOW"),
        (Policy(passphrase=PASSPHRASE, openid=True, allowed=("*",)), "not both"),
    ],
)
def test_refused_policies(policy, cause):
    with pytest.raises(AssayError, match=cause):
        policy.check()


@pytest.mark.parametrize("address", ["127.0.0.1", "127.8.0.2", "::1", "localhost"])
def test_loopback_needs_nothing_and_is_not_shared(address):
    Policy(address).check()
    assert not Policy(address).shared


def test_a_classroom_has_no_data_folder(refused, tmp_path):
    assert "not allowed with" in refused("--classroom", "--data-dir", tmp_path)


def test_a_signed_in_name_fits_on_a_record():
    assert LONGEST_NAME <= LONGEST_TEXT
