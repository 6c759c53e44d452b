from dataclasses import replace

import pandas as pd
import pytest

from assay import AssayError, Experiment, evaluate
from assay.evaluation import runner
from assay.evaluation.comparing import comparison
from assay.evaluation.comparing.comparison import compare, finishing, on_folds_of
from assay.evaluation.metrics import METRICS
from assay.models import MODEL_NAMES
from tests.compare.test_report import Read
from tests.support import ROOT

SALT = ROOT / "sample_data" / "salt-simulated.csv"
QUICK = ("--model", "knn", "--model", "bayes")


def test_every_model_is_ranked_with_the_scores_that_evaluate_gives(run):
    answer = run("compare", SALT, "--folds", 2)
    models = answer["models"]
    assert sorted(each["model"] for each in models) == sorted(MODEL_NAMES)
    assert [m["accuracy"] for m in models] == sorted((m["accuracy"] for m in models), reverse=True)
    alone = run("evaluate", SALT, "--folds", 2, "--model", "svm")
    among = next(each for each in models if each["model"] == "svm")
    assert all(among[key] == alone[key] for key in (*METRICS, "confusion", "intervals"))
    assert any("simulated" in note for note in answer["notes"])
    assert any("if copies may land on both sides" in note for note in answer["notes"])


def test_the_verdict_says_which_models_cannot_be_told_apart(blobs):
    stump = Experiment("cart", {"max_depth": 1})
    verdict = compare(blobs, [stump, Experiment(), Experiment("knn", {"k": 7})]).verdict
    assert "cannot be told apart from" in verdict and "kNN" in verdict.split("apart from")[1]
    assert f"clearly ahead of ‘{stump.title}’" in verdict
    assert "no model clearly beats" not in verdict
    assert "no model clearly beats" in compare(blobs, [Experiment("knn", {"k": 1000})]).verdict


def test_the_quickest_model_starts_first(blobs, monkeypatch):
    monkeypatch.setattr(comparison, "attempts", lambda _, jobs: (pair for pair in enumerate(jobs)))
    jobs = [Experiment(model) for model in ("c45-pso", "bayes", "c45")]
    assert [job.model for job, _ in finishing(blobs, jobs)] == ["bayes", "c45", "c45-pso"]


@pytest.mark.parametrize("fault", [ValueError, IndexError])
def test_one_failure_spoils_nothing_else(blobs, monkeypatch, fault):
    def fit_model(experiment, *rest, real=runner.fit_model):
        if experiment.model == "bayes":
            raise fault("out of order")
        return real(experiment, *rest)

    monkeypatch.setattr(runner, "fit_model", fit_model)
    jobs = [Experiment(model, seed=901) for model in ("bayes", "knn", "cart")]
    found = compare(blobs, jobs)
    assert {row.experiment.model for row in found.rows} == {"knn", "cart"}
    assert "out of order" in found.failures["Naive Bayes"]
    with pytest.raises(AssayError, match="out of order"):
        compare(blobs, jobs[:1])


def test_pins_move_to_the_same_folds_and_get_names_of_their_own(blobs):
    base = Experiment(folds=5)
    pins = [Experiment(features=pair, scale="none", holdout=0.2, seed=9) for pair in (["a"], ["b"])]
    rows = compare(blobs, [base, *(on_folds_of(base, pin) for pin in pins)]).rows
    assert len({row.name for row in rows}) == 3
    assert sum("1 feature, no scaling" in row.name for row in rows) == 2
    moved = evaluate(blobs, replace(base, features=["a"], scale="none"))
    assert moved.accuracy in [row.result.accuracy for row in rows]


def test_slow_models_are_left_out_and_the_note_says_how_to_get_them(run, monkeypatch):
    monkeypatch.setattr(comparison, "BEARABLE_SECONDS", 0.05)
    answer = run("compare", SALT)
    (note,) = (note for note in answer["notes"] if "--all" in note)
    scored = {each["model"] for each in answer["models"]}
    assert "c45-pso" not in scored
    assert all(name in note for name in set(MODEL_NAMES) - scored)


def test_fold_counts_settings_and_files(run, tmp_path):
    files = "-o", tmp_path / "scores.csv", "--report", tmp_path / "report.html"
    answer = run("compare", SALT, *QUICK, "--set", "K=9", "--fold-counts", *files)
    knn = next(each for each in answer["models"] if each["model"] == "knn")
    alone = run("evaluate", SALT, "--set", "k=9", "--folds", 20)
    assert knn["accuracy_by_folds"]["20"] == alone["accuracy"]
    saved = pd.read_csv(tmp_path / "scores.csv")
    assert saved["auc"].tolist() == pytest.approx([each["auc"] for each in answer["models"]])
    assert saved["note"].str.contains("simulated").all()
    texts = Read((tmp_path / "report.html").read_text("utf-8")).texts
    assert answer["verdict"] in texts and "20 folds" in texts


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("--model tree", "no model 'tree'"),
        ("--model bayes --set k=3", "has a parameter 'k'"),
        ("--budget 0", "budget must be"),
        ("--budget 1 --model boosting", "for lack of time"),
        ("--tune --model c45-pso", "no parameters to search"),
        ("--report report.pdf", "must end in .html"),
        ("--report nowhere/report.html", "no folder"),
    ],
)
def test_mistakes_get_one_message(refused, words, message):
    assert message in refused("compare", SALT, *words.split())


def test_the_table_itself_is_never_written_over(refused, tmp_path):
    table = tmp_path / "salt.csv"
    table.write_bytes(SALT.read_bytes())
    assert "write over" in refused("compare", table, *QUICK, "-o", table)
