"""Trees, curves and searches through the API, the command line and the page."""

from dataclasses import replace

import pytest
from streamlit.testing.v1 import AppTest

from assay.data.loading import load
from assay.evaluation import inside
from assay.evaluation.experiment import Experiment
from assay.evaluation.inside import describe_tree, network_curves, swarm_search
from assay.evaluation.runner import cross_validate
from assay.evaluation.running.cache import forget
from assay.models.estimators.network import Optimiser
from assay.ui.model_details import details_title
from tests.support import ROOT

STUDENTS = ROOT / "sample_data" / "students-reconstructed.csv"
SALT = ROOT / "sample_data" / "salt-simulated.csv"
SMALL_SWARM = {"particles": 3, "generations": 3}


@pytest.fixture(scope="module")
def salt():
    return load(SALT)


def test_the_students_gains_are_the_published_ones(run):
    printed = run("tree", STUDENTS, "--node", 1)
    gains = [(round(row["gain"], 4), round(row["gain_ratio"], 4)) for row in printed["gains"]]
    assert printed["entropy"] == pytest.approx(0.6978, abs=5e-5)
    assert gains == [
        (0.3529, 0.2703),
        (0.1203, 0.0762),
        (0.0838, 0.0569),
        (0.0763, 0.0470),
        (0.0310, 0.0185),
    ]
    assert "If Average = Less then Fail (190 rows, 0 wrong)" in printed["rules"]


@pytest.mark.parametrize("model", ["cart", "id3", "c45", "c45-pso"])
def test_the_command_gives_a_rule_for_each_leaf_whatever_the_scaling(run, model):
    small = ("--set", "generations=1") if model == "c45-pso" else ()
    printed = run("tree", SALT, "--model", model, *small)
    assert 1 < len(printed["rules"]) == printed["leaves"] < printed["nodes"]
    assert printed["training_accuracy"] > 0.5
    assert run("tree", SALT, "--model", model, "--scale", "minmax", *small) == printed


def test_the_command_refuses_what_is_no_tree_or_no_node(refused):
    assert "Choose from: cart, id3, c45, c45-pso" in refused("tree", SALT, "--model", "forest")
    assert "The nodes run from 1 to" in refused("tree", SALT, "--node", 0)


@pytest.mark.parametrize("model", ["id3", "c45", "boosting", "network", "nearest-mean", "vote"])
def test_each_model_learns_from_a_mixed_table_with_gaps(model):
    frame = load(STUDENTS).frame.iloc[::4].copy()
    frame.insert(0, "Mark", frame["Average"].cat.codes + frame.index % 97 / 200)
    frame.loc[frame.index[::9], ["Mark", "Maths"]] = None
    result = cross_validate(load(frame), Experiment(model, folds=2))
    assert result.scores()["auc"].value > 0.75


def test_the_validation_curve_ends_at_the_hold_out_score(salt):
    experiment = Experiment("network", {"epochs": 6})
    reports = list(network_curves(salt, experiment))
    held_out = cross_validate(salt, replace(experiment, holdout=0.2))
    assert [len(report.validation) for report in reports] == [1, 2, 3, 4, 5, 6]
    assert reports[-1].validation[-1].accuracy == pytest.approx(held_out.accuracy.value)
    assert reports[-1].training[-1].loss < reports[-1].training[0].loss


def test_training_stops_when_nobody_asks_and_resumes_where_it_was(salt, monkeypatch):
    steps, step = [], Optimiser.step
    monkeypatch.setattr(Optimiser, "step", lambda *args: steps.append(step(*args)))
    experiment = Experiment("network", {"epochs": 5, "batch_size": 1000})
    next(network_curves(salt, experiment))
    assert len(steps) == 1
    *_, resumed = network_curves(salt, experiment)
    assert len(steps) == 5

    forget()
    for restarted in network_curves(salt, experiment):  # noqa: B007
        inside._PAUSED.clear()  # As if each task had gone to another process.
    assert restarted == resumed


def test_the_live_search_ends_with_the_tree_that_the_model_grows(salt):
    experiment = Experiment("c45-pso", SMALL_SWARM)
    *early, last = swarm_search(salt, experiment)
    assert [(len(report.best), report.tree) for report in early] == [
        (1, None),
        (2, None),
        (3, None),
    ]
    assert last.tree.rules == describe_tree(salt, experiment).rules


def details(dataset, experiment):
    def script(dataset, experiment):
        from assay.ui.model_details import show_details

        show_details(dataset, experiment)

    app = AppTest.from_function(script, args=(dataset, experiment), default_timeout=120).run()
    assert not app.exception
    assert not app.error
    return app


def test_only_some_models_have_a_tab():
    titles = [details_title(Experiment(model)) for model in ("cart", "network", "knn")]
    assert titles == ["Tree", "Training", None]


def test_a_node_can_be_picked_and_drawn_from(salt):
    tree = describe_tree(salt, Experiment("cart"))
    app = details(salt, Experiment("cart"))
    assert app.dataframe[1].value["Rows"].sum() == len(salt)
    fork = next(node.number for node in tree.nodes[1:] if node.question)
    app.number_input[0].set_value(fork).run().button[0].click().run()
    assert app.text[0].value.startswith(f"Node {fork} ({tree.rule(fork).premise})")
    assert app.button[1].click().run().number_input[0].value == 1


def test_the_swarm_stands_beside_plain_c45(salt):
    swarm = Experiment("c45-pso", SMALL_SWARM, folds=3)
    shown = [metric.value for metric in details(salt, swarm).metric]
    scores = [
        cross_validate(salt, each).accuracy.value for each in (swarm, swarm.with_model("c45"))
    ]
    assert shown[:2] == [f"{score:.1%}" for score in scores]


def test_the_network_is_shown_to_its_last_epoch(salt):
    app = details(salt, Experiment("network", {"epochs": 90}, folds="loo"))
    assert any(caption.value.startswith("Epoch 90 of 90") for caption in app.caption)
