import pytest

from assay import AssayError, Experiment
from assay.cli import main
from assay.features.derived import Derived
from tests.support import ROOT

SALT = ROOT / "sample_data" / "salt-simulated.csv"


def test_the_real_salt_scores_honestly_by_default(run, shared):
    salt = shared("data/salt.csv")
    honest = run("evaluate", salt, "--model", "knn")
    naive = run(
        "evaluate", salt, *["--copies", "apart", "--scale", "minmax", "--set", "weights=distance"]
    )
    assert "Data" not in honest["features"]
    assert honest["accuracy"] == pytest.approx(0.53, abs=0.025)
    assert honest["baseline_accuracy"] == pytest.approx(0.397, abs=0.001)
    assert naive["accuracy"] == pytest.approx(0.88, abs=0.025)
    assert [sum(row) for row in honest["confusion"]] == [127, 139, 48, 36]


def test_sweep_agrees_with_evaluate(run):
    swept = run("sweep", SALT, "--model", "svm", "--param", "C=0.1,1,10")
    assert swept["values"] == [0.1, 1, 10]
    assert (
        swept["accuracy"][2] == run("evaluate", SALT, "--model", "svm", "--set", "C=10")["accuracy"]
    )
    assert run("sweep", SALT, "--param", "k=1:9:4")["values"] == [1, 5, 9]


def test_the_readable_form(capsys):
    assert main(["evaluate", str(SALT)]) == 0
    printed = capsys.readouterr().out
    assert all(words in printed for words in ("95% interval", "Always answering", "simulated"))


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("evaluate --model oracle", "no model 'oracle'"),
        ("evaluate --set k=0", "k must be a whole number from 1"),
        ("evaluate --set k=nan", "k must be"),
        ("evaluate --set k", "NAME=VALUE"),
        ("evaluate --set depth=3", "Choose from: k, weights, metric"),
        ("evaluate --folds 1", "folds must be"),
        ("evaluate --holdout 20", "holdout must be"),
        ("evaluate --seed -1", "seed must be"),
        ("evaluate --wrong", "--help"),
        ("sweep --param k=9:1", "rising whole numbers"),
        ("sweep --param k=1:99999999", "1,000 values"),
        ("sweep --model svm --param degree=1:3", "only when kernel is poly"),
    ],
)
def test_mistakes_get_one_clear_message(refused, words, message):
    command, *options = words.split()
    assert message in refused(command, SALT, *options)


def test_an_experiment_survives_json_and_has_one_form():
    experiment = Experiment("svm", {"c": "10"}, derived=[Derived("log", "a")], holdout="0.3")
    assert Experiment.from_dict(experiment.to_dict()) == experiment
    assert Experiment("svm", {"degree": 5}) == Experiment("svm")
    with pytest.raises(AssayError):
        Experiment.from_dict({"parameters": 3})


def test_sweeping_the_kernel_keeps_its_degree_and_split_copies_are_called_out(run):
    poly = ["--model", "svm", "--set", "kernel=poly", "--set", "degree=2", "--copies", "apart"]
    swept = run("sweep", SALT, *poly, "--param", "kernel=poly,rbf")
    assert swept["accuracy"][0] == run("evaluate", SALT, *poly)["accuracy"]
    assert (
        "on new samples" in run("sweep", SALT, "--param", "k=1:3", "--copies", "apart")["notes"][-1]
    )
