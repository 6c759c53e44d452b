import io
import json
import random
import zipfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from assay import AssayError, Experiment, evaluate, load, load_sample
from assay.data.choices import Reading, Roles
from assay.data.draft import Draft
from assay.evaluation.running.cache import forget
from assay.features.derived import Derived
from assay.project import DESCRIPTION, TABLE, Project, open_project, save_project

FORMAT_1 = Path(__file__).with_name("format-1.assay-project").read_bytes()
"""Simulated rows, saved when the format was new. It is never to be saved again."""


def members(content=FORMAT_1):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return json.loads(archive.read(DESCRIPTION)), archive.read(TABLE)


def packed(description, table, method=zipfile.ZIP_DEFLATED):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", method) as archive:
        text = description if isinstance(description, str) else json.dumps(description)
        archive.writestr(DESCRIPTION, text)
        archive.writestr(TABLE, table)
    return file.getvalue()


def assert_same_numbers(project):
    opened = open_project(save_project(project))
    assert (opened.experiment, opened.pinned) == (project.experiment, project.pinned)
    assert opened.notes == ()
    for about in ("name", "origin", "credit", "features", "target", "group"):
        assert getattr(opened.dataset, about) == getattr(project.dataset, about)
    before = evaluate(project.dataset, project.experiment).probabilities
    forget()
    assert np.array_equal(evaluate(opened.dataset, opened.experiment).probabilities, before)


def test_format_1_still_opens_to_the_same_numbers():
    project = open_project(FORMAT_1)
    dataset = project.dataset
    assert (project.notes, dataset.origin, dataset.group) == ((), "simulated", "lot")
    assert dataset.features == ("water", "salt", "calcium", "pond")
    scores = [evaluate(dataset, e).accuracy.value for e in (project.experiment, *project.pinned)]
    assert scores == pytest.approx([0.6166667, 0.7166667, 0.6])


@pytest.mark.parametrize("sample", ["salt", "students", "iris"])
def test_samples_come_back(sample):
    pins = (Experiment("cart", {"max_depth": 2}), Experiment(holdout=0.3))
    assert_same_numbers(Project(load_sample(sample), Experiment("bayes", folds=3, seed=5), pins))


def test_reading_choices_and_roles_come_back():
    reading = Reading(below_limit="zero", kinds=(("grade", "categorical"),))
    roles = Roles("water", "", drop=("pond",), cuts=(7.5,))
    draft = Draft("ponds.csv", members()[1], reading, roles).built()
    experiment = Experiment("bayes", derived=[Derived("log", "salt")], folds=3)
    assert_same_numbers(Project(draft.dataset, experiment))


def test_a_frame_with_gaps_and_number_like_labels_comes_back():
    values = np.random.default_rng(0).normal(size=30)
    values[3] = np.nan
    frame = pd.DataFrame({"x": values, "site": pd.Categorical(["01", "1", None] * 10)})
    frame["class"] = [1, 2] * 14 + [None, 2]
    assert_same_numbers(Project(load(frame, target="class"), Experiment(folds=3)))


def test_a_table_that_reads_differently_is_pointed_out():
    description, table = members()
    changed = open_project(packed(description, table.replace(b"K1", b"K2", 1)))
    assert "scores may differ" in changed.notes[0]


def test_settings_that_cannot_be_scored_do_not_lock_the_table_in():
    stuck = replace(open_project(FORMAT_1), experiment=Experiment("svm", features=[]))
    opened = open_project(save_project(stuck))
    assert (opened.experiment, len(opened.notes)) == (Experiment("svm"), 1)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "not an Assay project"),
        (FORMAT_1[:-40], "cut short"),
        (packed(*members(), zipfile.ZIP_BZIP2), "not an Assay project"),
        (packed(members()[0] | {"format": 2}, b""), "newer Assay"),
        (packed("[" * 100_000, b""), "not JSON"),
        (packed(members()[0], b""), "empty"),
        (packed(members()[0], bytes(2**20 + 1)), "limit of 1 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals_name_the_cause(content, cause):
    with pytest.raises(AssayError, match=cause):
        open_project(content, most_bytes=2**20)


ODD = [None, True, 0, -1, 2, 2.0, 0.5, 1e308, 10**400, "", " ", "\0", "\ud800", "water", "grade"]
ODD += ["lot", "utf-16", "zlib", "svm", "log", "best:2", "x" * 5000, [], [[]], ["water"], [1], {}]
ODD += [{"k": []}, [["water", "date"]], [7.5, 7.5], [{"operation": "log", "left": []}]]


def places(value):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places(value[key])


def scratched(content, chance):
    content = bytearray(content)
    for _ in range(chance.randint(1, 4)):
        at = chance.randrange(len(content))
        content[at : at + chance.choice([1, 1, 1, 9])] = chance.randbytes(1)
    return bytes(content)


def damaged(chance):
    description, table = members()
    kind = chance.random()
    if kind < 0.2:
        return scratched(FORMAT_1, chance)
    if kind < 0.3:
        return packed(description, scratched(table, chance))
    holder, key = chance.choice(list(places(description)))
    if kind < 0.35:
        del holder[key]
    else:
        holder[key] = chance.choice(ODD)
    return packed(description, table)


def test_any_damage_gives_a_usable_project_or_a_clear_message():
    chance, opened, tries = random.Random(1), 0, 300
    for _ in range(tries):
        try:
            project = open_project(damaged(chance))
        except AssayError:
            continue
        opened += 1
        assert project.experiment.title
        assert members(save_project(project))[0]["format"] == 1
    assert 0 < opened < tries
