import numpy as np
import pandas as pd
import pytest

from assay import AssayError, Experiment, evaluate, load, load_sample
from assay.data.splitting import deal
from assay.evaluation.folds import folds_for


@pytest.mark.parametrize("seed", range(20))
def test_dealing_keeps_groups_whole_and_classes_even(seed):
    rng = np.random.default_rng(seed)
    parts, y = int(rng.integers(2, 12)), rng.integers(0, 4, 300)
    groups = rng.integers(0, 60, 300) * 7
    grouped = deal(y, groups, parts, seed)
    assert pd.Series(grouped).groupby(groups).nunique().max() == 1
    assert len(set(grouped)) == parts
    counts = pd.crosstab(y, deal(y, None, parts, seed))
    assert (counts.max(axis=1) - counts.min(axis=1)).max() <= 1


def test_folds_ignore_features_and_model_but_follow_the_seed(blobs):
    usual = evaluate(blobs).fold
    assert (evaluate(blobs, Experiment("bayes", features=["a"], scale="none")).fold == usual).all()
    assert (evaluate(blobs, Experiment(seed=2)).fold != usual).any()


def test_copies_and_lots_are_honoured_together():
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(rng.normal(size=(80, 2)), columns=["a", "b"])
    frame = frame.assign(lot=[f"L{i // 2}" for i in range(80)], label=rng.choice(["x", "y"], 80))
    frame.loc[[10, 20], ["a", "b"]] = frame.loc[0, ["a", "b"]].to_numpy()
    fold = folds_for(load(frame, target="label", group="lot"), Experiment()).assignment
    assert (fold[::2] == fold[1::2]).all()
    assert fold[0] == fold[11] == fold[21]


def test_holdout_and_leave_one_out(blobs):
    held = evaluate(blobs, Experiment(holdout=0.25))
    assert len(held.rows) == 60
    assert np.abs(np.bincount(held.truth) - np.bincount(blobs.y) / 4).max() <= 1
    assert evaluate(blobs, Experiment(folds="loo")).per_fold()["rows"].tolist() == [1] * 240


def test_k_is_held_to_the_training_fold(blobs):
    result = evaluate(blobs.take(np.arange(10)), Experiment("knn", {"k": 9}, folds=5))
    assert result.experiment.parameters["k"] == 8
    assert any("k is held to 8" in note for note in result.notes)
    assert all(np.isfinite(score.value) for score in result.scores().values())


def test_one_group_is_refused(blobs):
    with pytest.raises(AssayError, match="copies of one sample"):
        evaluate(blobs.take(np.zeros(10, int)), Experiment(copies="together"))


def test_the_gap_between_honest_and_naive_scores_is_stated_either_way():
    salt = load_sample("salt")
    honest, naive = evaluate(salt), evaluate(salt, Experiment(copies="apart"))
    start = f"{honest.accuracy.value:.0%} on new samples; {naive.accuracy.value:.0%} if copies"
    assert honest.notes[-1].startswith(start)
    assert naive.notes[-1] == honest.notes[-1]
    assert "simulated" in honest.notes[0]
