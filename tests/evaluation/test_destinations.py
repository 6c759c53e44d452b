import pandas as pd
import pytest

from assay import load
from assay.charts import reduction_report
from tests.support import ROOT

SALT = ROOT / "sample_data" / "salt-simulated.csv"


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("command", ["compare", "reduce", "regress", "anomalies"])
@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("./absent.csv", "the table being read"),
        ("a" * 300 + ".csv", "Cannot write"),
        ("folder.csv", "is a folder"),
        ("nowhere/out.csv", "no folder"),
        ("out.pdf", ".csv or .xlsx"),
    ],
    ids=["input", "long", "folder", "no folder", "ending"],
)
def test_a_bad_destination_is_refused_before_reading(refused, tmp_path, command, name, message):
    (tmp_path / "folder.csv").mkdir()
    assert message in refused(command, "absent.csv", "-o", name)


def test_one_file_cannot_take_another_kind_or_two_results(refused, tmp_path):
    (tmp_path / "one.csv").write_text("mine")
    assert "must end in .html" in refused("reduce", SALT, "--report", "one.csv")
    assert (tmp_path / "one.csv").read_text() == "mine"
    assert "the file for --output" in refused("reduce", SALT, "-o", "a.csv", "--log", "./a.csv")


@pytest.mark.parametrize("words", ["reduce -o", "reduce --log", "regress -o", "anomalies -o"])
def test_tables_saved_from_simulated_rows_say_so(run, words):
    command, option = words.split()
    run(command, SALT, option, "out.csv")
    saved = pd.read_csv("out.csv")
    assert saved["note"].str.contains("simulated").all()


def test_the_reduced_table_reads_back_with_its_roles(run):
    kept = run("reduce", SALT, "-o", "out.csv")["kept"]
    again = load("out.csv")
    assert (again.target, set(again.features)) == (load(SALT).target, set(kept))


def test_the_commands_report_never_samples(run, monkeypatch, tmp_path):
    monkeypatch.delattr(reduction_report, "affordable_trials")
    run("reduce", SALT, "--model", "bayes", "--folds", 2, "--report", "report.html")
    assert "350 rows" in (tmp_path / "report.html").read_text(encoding="utf-8")
