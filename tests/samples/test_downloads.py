"""Downloads, from a loopback server only."""

import hashlib
from dataclasses import replace
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from io import BytesIO
from threading import Thread
from zipfile import ZipFile

import pandas as pd
import pytest

from assay.data import downloads
from assay.data.catalogue import SAMPLES, load_sample
from assay.data.downloads import fetch, supply
from assay.data.provenance import FOLDER
from assay.errors import AssayError
from tests.support import open_page


@pytest.fixture
def site(tmp_path, monkeypatch):
    """Serve some bytes, and point one of the real samples at them."""
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    server = HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path))
    Thread(target=server.serve_forever, args=[0.01], daemon=True).start()

    def serve(key, content, **changes):
        (tmp_path / key).write_bytes(content)
        url = f"http://127.0.0.1:{server.server_port}/{key}"
        changes = {"url": url, "sha256": hashlib.sha256(content).hexdigest()} | changes
        download = replace(SAMPLES[key].source, **changes)
        monkeypatch.setitem(SAMPLES, key, replace(SAMPLES[key], source=download))
        return download

    def stop():
        server.shutdown()
        server.server_close()

    serve.stop = stop
    yield serve
    stop()


def zipped(members):
    with ZipFile(buffer := BytesIO(), "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def wine_archive():
    wines = pd.read_csv(FOLDER / "wine-simulated.csv").groupby("colour")
    return zipped(
        {
            f"winequality-{colour}.csv": rows.iloc[:, :-1].to_csv(sep=";", index=False, quoting=2)
            for colour, rows in wines
        }
    )


def test_the_wine_arrives_as_one_table_with_progress_and_is_then_kept(site, assay_home):
    content, reports = wine_archive(), []
    download = site("real-wine", content)
    path = fetch(download, lambda *report: reports.append(report))
    assert len(reports) > 3
    assert reports == sorted(reports)
    assert reports[-1] == (len(content), len(content))
    site.stop()
    assert fetch(download) == path
    assert list(assay_home.rglob("*.*")) == [path]
    wine = load_sample("real-wine")
    assert wine.frame["colour"].value_counts().to_dict() == {"white": 4898, "red": 1599}
    assert (wine.origin, "Cortez" in wine.credit) == ("real", True)


def test_the_beans_come_out_of_their_workbook(site):
    rows = pd.read_csv(FOLDER / "beans-simulated.csv", nrows=60)
    rows.to_excel(workbook := BytesIO(), index=False, engine="xlsxwriter")
    content = zipped({"DryBeanDataset/Dry_Bean_Dataset.xlsx": workbook.getvalue()})
    kept = pd.read_csv(fetch(site("real-beans", content)))
    pd.testing.assert_frame_equal(kept, rows, check_dtype=False)


def test_the_real_salt_has_the_stated_checksum(site, shared):
    fetch(site("real-salt", shared("data/salt.csv").read_bytes(), sha256=downloads.SALT.sha256))
    assert load_sample("real-salt").distinct_rows == 148


def test_a_wrong_checksum_keeps_nothing(site):
    download = site("real-salt", b"<html>Sign in to this network</html>", sha256="0" * 64)
    with pytest.raises(AssayError, match="checksum"):
        fetch(download)
    assert not download.path.exists()


def test_offline_it_says_how_to_supply_the_file_and_then_takes_it(site):
    content = wine_archive()
    download = site("real-wine", content)
    site.stop()
    with pytest.raises(AssayError, match=f"offline.*{download.url}"):
        fetch(download)
    supply(content, download)
    assert len(load_sample("real-wine")) == 6497


def test_a_link_opens_its_table_after_one_click(site):
    site("real-wine", wine_archive())
    app = open_page("explore", data="real-wine")
    app.button(key="download-real-wine").click().run()
    assert app.session_state["dataset"].name == "Red and white wine (real)"


@pytest.mark.parametrize(
    "file", ["salt.xlsx", "salt-decimal-comma.csv", "beans.csv", "beans.xlsx", "wine.csv"]
)
def test_the_real_rows_are_taken_however_they_were_saved(file, shared):
    key = f"real-{file[:5].strip('.-')}"
    download = SAMPLES[key].source
    supply(shared(f"data/{file}").read_bytes(), download)
    assert ",".join(load_sample(key).frame.columns) == download.header


@pytest.mark.parametrize("table", ["salt", "beans", "wine"])
def test_simulated_rows_never_pass_for_real(table):
    download = SAMPLES[f"real-{table}"].source
    with pytest.raises(AssayError, match="not the rows of the published table"):
        supply((FOLDER / f"{table}-simulated.csv").read_bytes(), download)
    assert not download.path.exists()
