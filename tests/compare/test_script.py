import io
import runpy
import subprocess
import sys
from zipfile import ZipFile

import numpy as np
import pytest

from assay import AssayError, Experiment, load
from assay.evaluation.comparing.comparison import compare
from assay.evaluation.comparing.script import SCRIPT, archive
from tests.support import ROOT

EXACT = [
    Experiment("knn", {"k": 7, "weights": "distance"}, scale="minmax", folds=3),
    Experiment("svm", {"C": 10, "class_weight": "balanced"}, holdout=0.3),
    Experiment("logistic", {"strategy": "ovr"}, folds=3),
    Experiment("cart", {"max_depth": 4}, folds=3),
    Experiment("boosting", {"rounds": 5}, folds=3),
]


def reproduced(dataset, experiment, folder):
    """Assay's result, and the script's answers for the same rows."""
    (row,) = compare(dataset, [experiment]).rows
    ZipFile(io.BytesIO(archive(dataset, row))).extractall(folder)
    answers = np.empty_like(row.result.truth)
    answers[np.argsort(row.result.fold, kind="stable")] = runpy.run_path(folder / SCRIPT)[
        "predicted"
    ]
    return row.result, answers


@pytest.mark.parametrize("table", ["blobs", "mixed"])
@pytest.mark.parametrize("experiment", EXACT, ids=lambda each: each.model)
def test_the_script_gives_the_same_answer_for_every_row(request, table, experiment, tmp_path):
    result, answers = reproduced(request.getfixturevalue(table), experiment, tmp_path)
    np.testing.assert_array_equal(answers, result.predicted)


def test_a_forest_agrees_within_noise(mixed, tmp_path):
    result, answers = reproduced(mixed, Experiment("forest", {"trees": 40}, folds=3), tmp_path)
    assert result.accuracy.low < (answers == result.truth).mean() < result.accuracy.high


def test_no_word_of_the_users_is_in_the_code(blobs, tmp_path):
    odd = blobs.frame.rename(columns={"a": 'say """odd"""', "b": "=odd", "c": "fold"})
    result, answers = reproduced(load(odd), Experiment("bayes"), tmp_path)
    np.testing.assert_array_equal(answers, result.predicted)
    assert "odd" not in (tmp_path / SCRIPT).read_text()


def test_the_commands_script_runs_alone(run, tmp_path):
    salt = ROOT / "sample_data" / "salt-simulated.csv"
    answer = run("compare", salt, "--model", "svm", "--script", tmp_path / "svm.zip")
    ZipFile(tmp_path / "svm.zip").extractall(tmp_path)
    assert "import assay" not in (tmp_path / SCRIPT).read_text()
    printed = subprocess.check_output([sys.executable, tmp_path / SCRIPT], text=True)
    assert f"Accuracy: {answer['models'][0]['accuracy']:.4f}" in printed


@pytest.mark.parametrize("experiment", [Experiment("id3"), Experiment(select="best:2")])
def test_what_cannot_be_reproduced_is_refused(blobs, experiment):
    with pytest.raises(AssayError, match=r"scikit-learn has no|cannot repeat"):
        archive(blobs, compare(blobs, [experiment]).rows[0])
