import numpy as np
import pandas as pd
import pytest

from assay.cli import main
from assay.evaluation.experiment import Experiment
from assay.evaluation.fitting import fit
from assay.features.derived import Derived
from tests.features.tables import planted


@pytest.fixture
def file(tmp_path):
    frame = planted().frame.rename(columns={"hiss": "<b>hiss</b>"})
    frame.insert(0, "Sample", [f"S{number}" for number in range(len(frame))])
    frame.to_csv(tmp_path / "planted.csv", index=False)
    return tmp_path / "planted.csv"


def test_the_filter_is_the_default_and_each_drop_has_a_reason(run, file):
    printed = run("reduce", file, "--also", "bayes")
    assert printed["select"] == "correlation:0.9"
    (dropped,) = printed["dropped"]
    assert {"first", "echo"} - set(printed["kept"]) == {dropped["name"]}
    assert "which is kept (r = 0.9" in dropped["reason"]
    assert [each["model"] for each in printed["models"]] == ["knn", "bayes"]
    assert (
        printed["models"][0]["after"]
        == run("evaluate", file, "--select", "correlation")["accuracy"]
    )


def test_noise_scores_near_chance(run, tmp_path):
    scores = []
    for seed in range(4):
        random = np.random.default_rng(seed)
        frame = pd.DataFrame(random.normal(size=(60, 500))).add_prefix("x")
        frame["label"] = random.permutation(["yes", "no"] * 30)
        frame.to_csv(tmp_path / "noise.csv", index=False)
        scores.append(run("evaluate", tmp_path / "noise.csv", "--select", "best:10")["accuracy"])
    assert 0.4 < np.mean(scores) < 0.6


def test_it_writes_the_table_the_log_and_the_report(run, file, tmp_path):
    out, log, report = (tmp_path / name for name in ("out.csv", "log.csv", "report.html"))
    added = ["--add", "difference", "first", "second", "--keep", "first − second"]
    run("reduce", file, "--select", "best:1", *added, "-o", out, "--log", log, "--report", report)
    given, reduced = pd.read_csv(file), pd.read_csv(out)
    assert list(reduced) == ["Sample", "first − second", "kind"]
    np.testing.assert_allclose(reduced["first − second"], given["first"] - given["second"])
    assert pd.read_csv(log)["Kept"].tolist() == [True] + [False] * 6
    html = report.read_text(encoding="utf-8")
    assert "&lt;b&gt;hiss" in html
    assert "<b>" not in html


def test_pca_writes_uncorrelated_components(run, file, tmp_path):
    printed = run("reduce", file, "--select", "pca:2", "-o", tmp_path / "out.csv")
    reduced = pd.read_csv(tmp_path / "out.csv")
    assert printed["kept"] == ["PC1", "PC2"]
    assert reduced["PC1"].corr(reduced["PC2"]) == pytest.approx(0, abs=1e-9)


def test_fewest_says_that_its_score_is_optimistic(file, capsys):
    assert main(["reduce", str(file), "--model", "bayes", "--fewest", "forward"]) == 0
    printed = capsys.readouterr().out
    assert "2 features are enough" in printed
    assert "picked from 6 on the same folds" in printed


def test_a_fitted_model_computes_its_own_new_column():
    dataset, column = planted(), Derived("difference", "first", "second")
    fitted = fit(dataset, Experiment("bayes", features=[column.name], derived=[column]))
    new = pd.DataFrame({"first": [3.0, 0.0], "second": [0.0, 3.0]})
    assert fitted.predict_proba(new).argmax(axis=1).tolist() == [1, 2]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--keep", "frist"], "There is no feature 'frist'"),
        (["--add", "ratio", "first"], "takes 2 columns"),
        (["--add", "log", "colour"], "numeric measurement"),
        (["--select", "correlation:0,9"], "from 0.01 to 1"),
        (["--select", "best:2", "--fewest"], "not both"),
    ],
)
def test_mistakes_get_one_message(refused, file, words, message):
    assert message in refused("reduce", file, *words)


def test_it_will_not_write_over_the_table(refused, file):
    before = file.read_bytes()
    assert "the table being read" in refused("reduce", file, "-o", file)
    assert file.read_bytes() == before
