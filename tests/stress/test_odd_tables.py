"""Every model, on tables that break tools of this kind, gives a sound result or a clear message."""

import json

import numpy as np
import pandas as pd
import pytest

from assay import AssayError, Experiment, evaluate, load
from assay.evaluation.boundary import View, boundary
from assay.evaluation.plane import telling_pair
from assay.models import model_specs
from assay.models.parameters import Choice, Several

COLUMNS = {
    "normal": lambda rng, n: rng.normal(size=n),
    "empty": lambda rng, n: np.full(n, np.nan),
    "nearly empty": lambda rng, n: np.r_[1.5, 2.5, np.full(n - 2, np.nan)],
    "gaps": lambda rng, n: np.where(rng.random(n) < 0.4, np.nan, rng.normal(size=n)),
    "constant": lambda rng, n: np.full(n, 0.1),
    "nearly constant": lambda rng, n: np.r_[7.0, np.zeros(n - 1)],
    "infinite": lambda rng, n: np.r_[np.inf, -np.inf, rng.normal(size=n - 2)],
    "huge": lambda rng, n: rng.normal(size=n) * 1e35,
    "large": lambda rng, n: rng.normal(size=n) * 1e30,
    "tiny": lambda rng, n: rng.normal(size=n) * 1e-200,
    "one outlier": lambda rng, n: np.r_[1e18, rng.normal(size=n - 1)],
    "categories": lambda rng, n: rng.choice(["a", "b", "c", None], n),
    "many categories": lambda rng, n: [f"c{i}" for i in rng.integers(0, n // 2, n)],
}
QUICK = {"trees": 5, "epochs": 3, "particles": 3, "generations": 2, "rounds": 5, "forest_trees": 5}


def odd_table(seed):
    rng = np.random.default_rng(seed)
    rows = int(rng.choice([4, 7, 20, 60]))
    kinds = [list(COLUMNS)[seed % len(COLUMNS)], *rng.choice(list(COLUMNS), rng.integers(0, 4))]
    kinds += ["normal"] * (70 if seed % 5 == 4 else rng.integers(0, 2))
    frame = pd.DataFrame({f"{kind} {i}": COLUMNS[kind](rng, rows) for i, kind in enumerate(kinds)})
    labels = np.r_[0, 0, 1, 1, rng.choice(4, rows - 4, p=[0.7, 0.2, 0.06, 0.04])]
    return frame.assign(label=[f"class {label}" for label in rng.permutation(labels)])


def any_experiment(spec, rng):
    choices = [p for p in spec.parameters if isinstance(p, Choice) and not isinstance(p, Several)]
    settings = {p.name: rng.choice(list(p.options)) for p in choices}
    settings |= {name: value for name, value in QUICK.items() if name in spec.settings()}
    # Unscaled SVMs on such numbers are hopeless rather than wrong, and would only waste time.
    scales = ["standard", "minmax"] + ["none"] * (spec.name not in ("svm", "vote"))
    return Experiment(
        spec.name,
        settings,
        scale=rng.choice(scales),
        impute=rng.choice(["median", "knn"]),
        folds=int(rng.integers(2, 4)),
        holdout=0.3 if rng.random() < 0.2 else None,
    )


@pytest.mark.filterwarnings("error::RuntimeWarning", "ignore::scipy.linalg.LinAlgWarning")
@pytest.mark.parametrize("seed", range(2 * len(COLUMNS)))
def test_a_sound_result_or_a_clear_message(seed):
    frame, rng = odd_table(seed), np.random.default_rng(seed)
    try:
        dataset = load(frame, target="label")
    except AssayError as error:
        assert "no usable feature" in str(error)
        return
    for spec in model_specs():
        experiment = any_experiment(spec, rng)
        try:
            result = evaluate(dataset, experiment)
        except AssayError as error:
            # Only sheer size may defeat a model, and only if it has not been scaled away.
            assert "too few samples" in str(error) or experiment.scale == "none", experiment
            continue
        np.testing.assert_allclose(result.probabilities.sum(axis=1), 1, rtol=1e-5)
        assert result.probabilities.min() >= 0
        assert all(0 <= s.low <= s.value <= s.high <= 1 for s in result.scores().values())
        json.dumps(result.to_dict(), allow_nan=False)
    if len(dataset.features) > 1:
        view = View(telling_pair(dataset, Experiment()), refit=seed % 2 == 0)
        assert boundary(dataset, Experiment("bayes"), view).labels.min() >= 0


@pytest.mark.parametrize("unit", [1e-200, 1e-9, 1e12, 1e35])
@pytest.mark.parametrize("spec", model_specs(), ids=lambda spec: spec.name)
def test_the_unit_of_a_column_does_not_hide_what_it_says(spec, unit):
    rng = np.random.default_rng(0)
    label = np.arange(80) % 2
    frame = pd.DataFrame({"signal": (6 * label + rng.normal(size=80)) * unit, "label": label})
    quick = {name: QUICK[name] for name in spec.settings() if name in QUICK and name != "epochs"}
    result = evaluate(load(frame, target="label"), Experiment(spec.name, quick, folds=2))
    assert result.accuracy.value > 0.9
