"""Picking a model's settings from training rows alone."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from assay.arrays import Floats, Ints
from assay.data.dataset import Dataset
from assay.data.splitting import draw
from assay.errors import AssayError
from assay.evaluation.comparing.tuning_plan import VOTERS, Plan, candidates
from assay.evaluation.experiment import Experiment
from assay.evaluation.fitting import resolve
from assay.evaluation.folds import folds_for, keeps_copies_together
from assay.evaluation.result import Evaluation
from assay.evaluation.runner import evaluations
from assay.evaluation.running.cache import forget

_WORST_LOSS = 2.0


@dataclass(frozen=True)
class Pick:
    settings: Experiment
    inner_accuracy: float = 0.0
    """Good for choosing, and too kind to report."""


def search(dataset: Dataset, plan: Plan, training: Ints) -> Pick:
    """The settings with the surest lead over the starting ones, on inner folds of these rows."""
    start, field = plan.start, candidates(plan.start)
    groups = folds_for(dataset, start).groups[training]
    # Whether copies stay together was decided on the whole table, and must hold for every part.
    copies = "together" if keeps_copies_together(dataset, start) else "apart"
    inner = replace(resolve(dataset, start)[0], holdout=None, copies=copies)
    for each in plan.rounds:
        drawn = draw(dataset.y[training], groups, min(each.rows / len(training), 1), start.seed)
        enough = len(np.unique(groups[drawn])) >= each.folds
        part = dataset.take(training[drawn] if enough else training)
        field = list(dict.fromkeys([start, *field]))[: each.settings]
        tried = [replace(inner, folds=each.folds, parameters=one.parameters) for one in field]
        leads, accuracies = _judged(part, tried)
        field = [field[place] for place in np.argsort(-leads, kind="stable")]
        if len(part) < len(dataset):
            forget(part.digest)  # Nobody will ask about these rows again.
    return Pick(field[0], float(accuracies[leads.argmax()]))


def vote_of(vote: Experiment, picks: Sequence[Pick]) -> Pick:
    """A vote of the most accurate models, with those of their settings that a vote can hold."""
    if len(picks) < VOTERS:
        return Pick(vote)
    voters = [pick.settings for pick in sorted(picks, key=lambda p: -p.inner_accuracy)[:VOTERS]]
    own = {f"{one.model}_{name}": value for one in voters for name, value in one.parameters.items()}
    held = {name: value for name, value in own.items() if name in vote.parameters}
    return Pick(vote.with_parameters(members=",".join(one.model for one in voters), **held))


def _judged(part: Dataset, tried: list[Experiment]) -> tuple[Floats, Floats]:
    """How much less each one loses than the first, less a standard error; and its accuracy.

    Settings that cannot be fitted, or that ask for more rows than there are, come last.
    """
    leads, accuracies = np.full(len(tried), -np.inf), np.zeros(len(tried))
    usual = np.full(len(part), _WORST_LOSS)
    batches = [[place] for place in range(len(tried))]
    if tried[0].spec.shortcut:  # In rising order, each k adds one vote to the last one's count.
        order = [[*each.parameters.values()][::-1] for each in tried]
        batches = [[0], sorted(range(1, len(tried)), key=order.__getitem__)]
    for batch in batches:
        with suppress(AssayError):
            for index, result in evaluations(part, [tried[place] for place in batch]):
                place = batch[index]
                if result.experiment.parameters != tried[place].parameters:
                    continue
                if place == 0:
                    usual = _losses(result)
                gains = usual - _losses(result)
                spread = np.linalg.norm(np.bincount(result.groups, gains - gains.mean()))
                leads[place] = (gains.sum() - spread) / len(gains)
                accuracies[place] = np.mean(result.predicted == result.truth)
    return leads, accuracies


def _losses(result: Evaluation) -> Floats:
    """Each row's error plus half its Brier score, since errors alone are swayed by lucky rows."""
    misses = result.probabilities - np.eye(len(result.classes))[result.truth]
    return np.asarray((result.predicted != result.truth) + (misses**2).sum(axis=1) / 2)
