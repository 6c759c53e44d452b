from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from assay import load, load_sample
from assay.evaluation.neighbours.numeric_target import predicting
from assay.evaluation.sampling import sample
from assay.learn.variants import about, with_copies


@pytest.mark.parametrize("as_file", [False, True])
def test_rows_without_a_class_count_when_a_number_is_predicted(as_file):
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(60, 2)), columns=["a", "b"])
    frame["grade"] = ["A", "B"] * 25 + [None] * 10
    changed = frame.assign(a=frame["a"].where(frame["grade"].notna(), 999.5))
    first, second = (
        load(each.to_csv(index=False).encode() if as_file else each) for each in (frame, changed)
    )
    assert first.digest == second.digest
    assert predicting(first, "a").frame["a"].max() < 10
    assert predicting(second, "a").frame["a"].max() == 999.5
    assert predicting(second, "a") is predicting(second, "a")


@pytest.mark.parametrize("make", [about, sample, with_copies])
def test_a_table_made_from_another_keeps_that_ones_labels(make):
    iris = load_sample("iris")
    twin = replace(iris, name="twin", origin="simulated", notes=("Mine.",))
    assert make(iris, 20).name == iris.name
    made = make(twin, 20)
    assert (made.name, made.origin, made.notes) == ("twin", "simulated", ("Mine.",))
