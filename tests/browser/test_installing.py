"""Assay as a user gets it from a wheel or a git URL, with no checkout beside it."""

import shutil
import subprocess
import sys
import tomllib
from zipfile import ZipFile

import psutil
import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from playwright.sync_api import expect

from benchmarks.driving import serving, settle
from tests.support import ROOT, program

SHIPPED = ["core", "pages", "sample_data", ".streamlit"]
OFFLINE = ["--no-deps", "--no-index", "--no-build-isolation", "--quiet"]


def call(*words, folder=None):
    subprocess.run(list(map(str, words)), cwd=folder, check=True)


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """A copy of the working tree, littered as a developer's would be."""
    copy = tmp_path_factory.mktemp("source")
    for folder in SHIPPED:
        shutil.copytree(ROOT / folder, copy / folder)
    for file in ROOT.iterdir():
        if file.is_file() and file.name != ".git":
            shutil.copy(file, copy)
    (copy / ".streamlit" / "secrets.toml").write_text("password = 'secret'")
    (copy / "pages" / "__pycache__").mkdir(exist_ok=True)
    (copy / "pages" / "__pycache__" / "stale.pyc").touch()
    return copy


@pytest.fixture(scope="module")
def wheel_files(source, tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    call(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder, folder=source)
    with ZipFile(next(folder.glob("*.whl"))) as wheel:
        return {name for name in wheel.namelist() if ".dist-info/" not in name}


@pytest.fixture(scope="module")
def installed(source, tmp_path_factory):
    """pip builds a wheel from the git URL and installs that, so this tries both ways in."""
    git = [program("git"), "-c", "user.name=test", "-c", "user.email=test@example.org"]
    for words in (["init", "-q"], ["add", "."], ["commit", "-qm", "Copy", "--no-gpg-sign"]):
        call(*git, *words, folder=source)
    target = tmp_path_factory.mktemp("site")
    call(sys.executable, "-m", "pip", "install", *OFFLINE, "-t", target, f"git+{source.as_uri()}")
    return target


def files_in(folder):
    return {
        path.relative_to(folder).as_posix()
        for path in folder.rglob("*")
        if path.is_file() and "__pycache__" not in path.parts
    }


def test_the_wheel_holds_the_whole_app_inside_one_package(source, wheel_files):
    bundled = {"app.py", ".streamlit/config.toml"}
    bundled |= {f"pages/{name}" for name in files_in(source / "pages")}
    bundled |= {f"sample_data/{path.name}" for path in source.glob("sample_data/*.csv")}
    package = {f"assay/{name}" for name in files_in(source / "core" / "assay")}
    assert wheel_files == package | {f"assay/bundled/{name}" for name in bundled}


def test_a_git_url_installs_the_same_files_and_the_command(installed, wheel_files):
    files = {name for name in files_in(installed) if ".dist-info/" not in name}
    assert files == wheel_files | {"bin/assay"}


def test_the_installed_app_serves_from_any_folder_with_safe_defaults(installed, tmp_path, page):
    # Only the installed copy has this title, so the checkout cannot pass in its place.
    with (installed / "assay/bundled/pages/explore.py").open("a") as script:
        script.write("st.title('Installed copy')\nraise RuntimeError('private detail')\n")
    command = [str(installed / "bin" / "assay"), "--no-browser"]
    with serving(command=command, folder=tmp_path, PYTHONPATH=str(installed)) as (url, server):
        page.goto(f"{url}/explore")
        expect(page.get_by_text("Installed copy")).to_be_visible()
        settle(page)
        text = page.locator("body").inner_text()
        sockets = psutil.Process(server.pid).net_connections()
        page.goto("about:blank")  # The page fixture fails on an error box, and this one is meant.
    assert "simulated data · 350 rows" in " ".join(text.split())
    assert not {"private", "Traceback:", "Deploy"} & set(text.split())
    assert {s.laddr.ip for s in sockets if s.status == psutil.CONN_LISTEN} == {"127.0.0.1"}


def test_every_dependency_is_pinned_within_its_range():
    lines = (ROOT / "requirements.txt").read_text().splitlines()
    pins = dict(line.split(";")[0].strip().split("==") for line in lines if "==" in line)
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    for needed in map(Requirement, project["dependencies"]):
        assert pins[canonicalize_name(needed.name)] in needed.specifier
