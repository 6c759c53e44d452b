import io
import json
import random
import zipfile
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from assay.data.catalogue import load_sample
from assay.data.loading import load
from assay.errors import AssayError
from assay.evaluation.experiment import Experiment
from assay.evaluation.fitting import fit
from assay.evaluation.honesty import evaluate
from assay.features.derived import Derived
from assay.lab import model_file, shelf
from assay.lab.database import writing
from assay.lab.desk import desk_for
from assay.lab.entries import Sample, assess
from assay.lab.grading import Grader
from assay.lab.model import train
from assay.lab.model_file import export_model, import_model, open_model
from assay.lab.recipe import write_recipe, write_training
from assay.models import MODEL_NAMES
from tests.lab.bench import entry, saved
from tests.support import ROOT

SALT = ROOT / "sample_data" / "salt-simulated.csv"


def packed(recipe, training):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("recipe.json", recipe)
        archive.writestr("training.parquet", training)
    return file.getvalue()


def test_saving_again_adds_a_version_and_leaves_the_old_one(run):
    first = run("train", SALT, "--name", "Salt", "--model", "knn")
    before = export_model(shelf.load("Salt", 1))
    second = run("train", SALT, "--name", " salt", "--model", "logistic")
    assert (first["version"], second["version"], second["name"]) == (1, 2, "Salt")
    assert first["accuracy"] == run("evaluate", SALT, "--model", "knn")["accuracy"]
    assert shelf.load("salt").experiment.model == "logistic"
    recipes = [
        zipfile.ZipFile(io.BytesIO(f)).read("recipe.json")
        for f in (before, export_model(shelf.load("salt", 1)))
    ]
    assert recipes[0] == recipes[1]
    with pytest.raises(AssayError, match="kept for good"), writing() as db:
        db.execute("UPDATE models SET recipe = ''")


def test_a_saved_score_is_never_the_flattering_one():
    salt = load_sample("salt")
    model, result = train(salt, Experiment(copies="apart", holdout=0.2), "salt")
    assert model.track.accuracy == evaluate(salt, Experiment()).accuracy.value
    assert (model.experiment.copies, model.experiment.holdout) == ("together", None)
    assert "copies kept together" in result.notes[0]


@pytest.mark.parametrize("name", MODEL_NAMES)
def test_every_model_answers_the_same_after_a_round_trip(name):
    random = np.random.RandomState(0)
    frame = pd.DataFrame({"a.b": random.rand(40), "Line in the file": random.rand(40)})
    frame["kind"] = random.choice(["x", "None", "é"], 40)
    frame["class"] = np.where(frame["a.b"] > 0.5, "high", "low")
    frame.loc[3, "a.b"] = np.nan
    dataset = load(frame, features=["a.b", "Line in the file", "kind"], target="class")
    experiment = Experiment(name, {"trees": 5} if name == "forest" else {}, folds=2)
    grader = Grader(open_model(export_model(train(dataset, experiment, name)[0])))
    assert grader.drift == ""
    expected = fit(dataset, experiment).predict_proba(dataset.frame)
    np.testing.assert_allclose(grader.fitted.predict_proba(dataset.frame), expected, atol=1e-9)


def test_roles_group_and_derived_columns_are_pinned():
    random = np.random.RandomState(1)
    frame = pd.DataFrame(random.rand(60, 3) + 1, columns=["length", "width", "mass"])
    frame["lot"], frame["n"] = np.arange(60) // 4, np.arange(60)
    frame["remark"] = [f"a private remark about sample {at} of the lot" for at in range(60)]
    frame["class"] = np.where(frame["length"] > frame["width"], "long", "wide")
    dataset = load(frame, target="class", group="lot", features=["length", "width", "mass", "n"])
    ratio = Derived("ratio", "length", "width")
    experiment = Experiment(features=["n", ratio.name], derived=[ratio])
    shelf.save(train(dataset, experiment, "shapes")[0])
    model = shelf.load("shapes")
    assert model.inputs == ("length", "width", "n")
    assert (model.dataset.group, model.dataset.features) == ("lot", dataset.features)
    assert model.experiment.parameters.keys() == {p.name for p in experiment.spec.parameters}
    typed = {"length": "1,9", "width": "1,1", "n": "30"}
    assert assess(desk_for(model), Sample(typed)).suggested == "long"


def test_changed_check_predictions_are_reported_with_every_answer(trained):
    shelf.save(replace(trained, checks=np.roll(trained.checks, 1, axis=1)))
    desk = desk_for(shelf.load("salt"))
    assert "check predictions changed" in desk.warnings[-1]
    assert "check predictions changed" in entry(desk).flag_texts[-1]


def test_the_starter_is_stored_only_once_a_record_rests_on_it(assay_home):
    desk = desk_for(shelf.load(*shelf.versions()[0]))
    assert "Demonstration" in entry(desk).caveat
    assert not assay_home.exists()
    before = entry(desk)
    saved(desk)
    stored = shelf.load(shelf.STARTER)
    assert stored is not desk.model
    assert entry(desk_for(stored)) == before


def test_importing_twice_stores_once_and_replaces_nothing(trained, desk):
    other = train(load_sample("iris"), Experiment(), "salt")[0]
    file = export_model(replace(other, version=1))
    assert [import_model(file).version, import_model(file).version] == [2, 2]
    assert shelf.load("salt", 1).digest == trained.digest


def test_files_that_are_no_model_are_refused(trained, monkeypatch):
    training = write_training(trained.dataset)
    recipe = write_recipe(trained, training)
    cases = {
        b"\x80\x04N.": "not an Assay model",
        export_model(trained)[:-40]: "not an Assay model",
        packed(recipe, training[:-1]): "not the ones it was saved with",
        packed(recipe.replace('"format": 1', '"format": 2'), training): "newer Assay",
        packed("[" * 100_000, training): "not JSON",
        packed(" " * 2**24 + recipe, training): "limit of 16 MB",
    }
    for content, message in cases.items():
        with pytest.raises(AssayError, match=message):
            import_model(content)
    monkeypatch.setattr("assay.data.limits.ROWS", 300)
    with pytest.raises(AssayError, match="limit is 300"):
        model_file.open_model(export_model(trained))
    assert len(shelf.versions()) == 1


ODD = [None, True, -1, 0, 2, 1e308, 10**400, "", "x", "Grade", "\ud800", [], {}, [[]], ["K1"] * 2]
ODD += ["target", "ignored", "feature", "numeric", "categorical", [{"operation": "log"}], [1]]


def _places(value):
    keys = value if isinstance(value, dict) else range(min(len(value), 9))
    for key in keys:
        yield value, key
        if isinstance(value[key], dict | list):
            yield from _places(value[key])


def _scratched(content, chance):
    changed = bytearray(content)
    for _ in range(chance.randint(1, 4)):
        changed[-chance.randint(1, chance.choice([200, 2000, len(content)]))] = chance.randrange(
            256
        )
    return bytes(changed)


def mutant(model, chance):
    training, way = write_training(model.dataset), chance.random()
    if way < 0.15:
        return _scratched(export_model(model), chance)
    if way < 0.4:  # With a digest to match, so that the Parquet reader meets the damage.
        training = _scratched(training, chance)
        return packed(write_recipe(model, training), training)
    recipe = json.loads(write_recipe(model, training))
    recipe["checks"] = recipe["checks"][:2]
    holder, key = chance.choice(list(_places(recipe)))
    if way < 0.5:
        del holder[key]
    else:
        holder[key] = chance.choice(ODD)
    return packed(json.dumps(recipe), training)


def test_a_mangled_file_gives_a_working_model_or_a_message(trained, cases=300, seed=0):
    chance, refused = random.Random(seed), 0
    for _ in range(cases):
        try:
            desk = desk_for(import_model(mutant(trained, chance)))
            result = assess(desk, Sample(dict.fromkeys(desk.model.inputs, "1")))
        except AssayError:
            refused += 1
        else:
            assert sum(result.probabilities.values()) == pytest.approx(1)
    assert 0.5 * cases < refused < cases


def test_mistakes_on_the_command_line(refused, desk):
    assert "Choose from: salt" in refused("predict", "pepper", SALT)
    assert "Choose from: 1" in refused("predict", "salt", SALT, "--version", "3")
    assert "name" in refused("train", SALT, "--name", " ")
