"""`assay studies` and the Studies page."""

import pytest

from assay.cli import main
from assay.data.provenance import FOLDER
from assay.evaluation.runner import cross_validate
from tests.support import open_page


def test_without_the_real_files_only_published_figures_are_printed(run):
    printed = run("studies", "salt", "beans", "wine")
    rows = [row for study in printed["studies"] for row in study["rows"]]
    assert rows[0]["published"] == 0.917
    assert {(row["published_protocol"], row["assay_rules"]) for row in rows} == {(None, None)}
    assert ["--download" in note for note in printed["notes"]] == [True] * 3


def test_a_supplied_file_is_scored_and_kept(run, shared, capsys):
    row = run("studies", "wine", "--file", shared("data/wine.csv"))["studies"][0]["rows"][0]
    assert row["assay_rules"]["accuracy"] == pytest.approx(0.973, abs=0.005)
    assert main(["studies", "wine"]) == 0
    line = next(line for line in capsys.readouterr().out.splitlines() if "k = 3 " in line)
    assert "98.2%" in line
    assert f"{row['assay_rules']['accuracy']:.1%}" in line


def test_the_students_are_labelled_reconstructed(run):
    printed = run("studies", "students")
    assert "reconstructed" in printed["notes"][0]
    swarm = printed["studies"][0]["rows"][1]
    assert swarm["published_protocol"]["validation"] == "10% hold-out"
    assert 0.9 < swarm["assay_rules"]["accuracy"] < 0.94


def test_mistakes_get_one_message(refused, tmp_path):
    assert "salt, beans, wine, students" in refused("studies", "pepper")
    assert "Cannot read" in refused("studies", "--file", tmp_path / "absent.csv")
    assert "not the rows" in refused("studies", "--file", FOLDER / "salt-simulated.csv")


def test_without_the_real_file_the_page_offers_it():
    app = open_page("studies")
    assert [button.label for button in app.button] == ["Download"]
    assert "**91.7%**" in [text.value for text in app.markdown]


@pytest.mark.parametrize(
    ("button", "copies", "features", "sample"),
    [(0, "apart", 7, "real-salt"), (1, "auto", 7, "real-salt"), (2, "apart", 8, None)],
)
def test_a_figure_opens_in_the_workbench(real, button, copies, features, sample):
    real("salt")
    app = open_page("studies")
    assert len(app.button) == 10
    shown = app.button[button].label
    app.button[button].click().run()
    assert not app.exception
    state = app.session_state
    assert state["experiment"].parameters["weights"] == "distance"
    assert state["experiment"].copies == copies
    assert (len(state["dataset"].features), state["sample"]) == (features, sample)
    assert f"{cross_validate(state['dataset'], state['experiment']).accuracy.value:.1%}" in shown
