"""A time budget turned into a fixed list of things to try.

No clock is read. The plan rests on forecasts for an ordinary two-core machine, so the same table,
settings and budget give the same answer anywhere: a quicker machine only finishes sooner.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np

from assay.data.dataset import Dataset
from assay.evaluation.experiment import Experiment
from assay.evaluation.fitting import layout_for, selection_seconds
from assay.evaluation.folds import folds_for
from assay.models.parameters import Number
from assay.models.specs.vote import MEMBERS
from assay.words import duration, listing

BUDGET = Number(
    name="budget",
    label="Time budget",
    help="The search is planned to fit this time on two cores. More time tries more settings.",
    default=120,
    low=1,
    high=86_400,
    stops=(15, 30, 60, 120, 300, 600, 1800),
)
FINALISTS = 3
VOTERS = 3
_CORES = 2
_FEWEST_ROWS = 600
_MARGIN = 1.2
"""Forecasts are for a model's defaults, and most other settings are slower."""


@dataclass(frozen=True)
class Round:
    settings: int
    """How many are tried: the first of the candidates, or the best of the round before."""
    rows: int
    """The most training rows that it may use."""

    @property
    def folds(self) -> int:
        """With rows to spare, two inner folds judge as well as three, for half the work."""
        return 2 if self.rows > 2000 else 3

    @property
    def scored(self) -> float:
        """The rows in one inner fold."""
        return self.rows / self.folds


@dataclass(frozen=True)
class Plan:
    start: Experiment
    rounds: tuple[Round, ...]
    seconds: float
    """The forecast of its processor time, over all the folds."""
    voters: tuple["Plan", ...] = ()
    """A vote has no rounds of its own: in each fold it takes the best of these tuned models."""


def candidates(start: Experiment) -> list[Experiment]:
    """The given settings, then each mix of `tune` values: fewest changes first, else by chance."""
    space = {each.name: each.tune for each in start.spec.parameters if each.tune}
    mixes = [dict(zip(space, values, strict=True)) for values in product(*space.values())]
    order = np.random.RandomState(start.seed).permutation(len(mixes))
    mixed = dict.fromkeys([start, *(start.with_parameters(**mixes[i]) for i in order)])
    return sorted(mixed, key=lambda each: len(each.parameters.items() - start.parameters.items()))


def tunable(experiment: Experiment) -> bool:
    return any(parameter.tune for parameter in experiment.spec.parameters)


def plans(dataset: Dataset, experiments: Sequence[Experiment], budget: float) -> list[Plan]:
    """A plan for each model that the budget has room for, quickest first and the vote last."""
    seconds = float(BUDGET.check(budget)) * _CORES
    vote = next((each for each in experiments if each.model == "vote"), None)
    others = [each for each in experiments if each.model != "vote"]
    if vote and len(able := [each for each in others if each.model in MEMBERS]) >= VOTERS:
        cost = sum(sorted(_forecast(dataset, each, (), None) for each in able)[-VOTERS:])
        planned = _shared_out(dataset, others, seconds - cost) if cost < seconds / 3 else []
        if len(voters := tuple(plan for plan in planned if plan.start in able)) >= VOTERS:
            return [*planned, Plan(vote, (), cost, voters)]
    return _shared_out(dataset, experiments, seconds)


def _shared_out(dataset: Dataset, experiments: Sequence[Experiment], left: float) -> list[Plan]:
    ladders = sorted(
        (_ladder(dataset, each) for each in dict.fromkeys(experiments) if tunable(each)),
        key=lambda ladder: ladder[0].seconds,
    )
    # Trying a few settings of every model would tune none, so the slowest make way.
    while len(ladders) > 1 and sum(ladder[0].seconds for ladder in ladders) > left / 2:
        ladders.pop()
    left -= sum(ladder[0].seconds for ladder in ladders)

    def urgency(ladder: list[Plan]) -> float:
        """What suits a sample may not suit the whole, so more rows come before more settings."""
        return ladder[1].seconds / (1 if ladder[0].rounds[-1].rows == len(dataset) else 4)

    def step(ladder: list[Plan]) -> float:
        return ladder[1].seconds - ladder[0].seconds if len(ladder) > 1 else np.inf

    while climbing := [ladder for ladder in ladders if step(ladder) <= left]:
        ladder = min(climbing, key=urgency)
        left -= step(ladder)
        del ladder[0]
    chosen = [ladder[0] for ladder in ladders] if left >= 0 else []
    return sorted(chosen, key=lambda plan: plan.seconds)


def left_untuned(
    dataset: Dataset, experiments: Sequence[Experiment], planned: Sequence[Plan]
) -> list[str]:
    """Sentences on the models that got no plan."""
    missed = [each for each in experiments if all(plan.start != each for plan in planned)]
    notes = []
    if fixed := [each.spec.title for each in missed if not tunable(each)]:
        notes.append(f"Not tuned, having no parameters to search: {listing(fixed)}.")
    if slow := [each for each in missed if tunable(each)]:
        least = min(_ladder(dataset, each)[0].seconds for each in slow) / _CORES
        notes.append(
            f"Not tuned, for lack of time: {listing((each.spec.title for each in slow), 20)}. "
            f"Raise the budget or choose fewer models; the quickest needs {duration(least)} alone."
        )
    return notes


def _ladder(dataset: Dataset, start: Experiment) -> list[Plan]:
    """Ever more thorough plans for one model."""
    tried = candidates(start)
    searches = _searches(len(tried), len(dataset))
    fits = None
    if shortcut := start.spec.shortcut:  # One fit serves many settings, so all are tried.
        fits = len({repr(shortcut.base(each.parameters)) for each in tried})
        searches = ((Round(len(tried), rounds[-1].rows),) for rounds in searches)
    ladder = [
        Plan(start, rounds, _forecast(dataset, start, rounds, fits))
        for rounds in dict.fromkeys(searches)
    ]
    return sorted(ladder, key=lambda plan: plan.seconds)


def _searches(settings: int, rows: int) -> Iterator[tuple[Round, ...]]:
    """Step by step: a heat for more settings on a sample, and a final on more rows."""
    count, final = float(FINALISTS), float(_FEWEST_ROWS)
    while count < settings * 1.2 or final < rows * 1.6:
        tried, last = min(int(count), settings), min(int(final), rows)
        heat = max(_FEWEST_ROWS, last // 5)
        if last < 2 * heat:
            yield (Round(tried, last),)
        elif tried < 2 * FINALISTS:
            yield (Round(min(tried, FINALISTS), last),)
        else:
            yield Round(tried, heat), Round(FINALISTS, last)
        count, final = count * (1.2 if final >= rows else 1.05), final * 1.6
    yield (Round(settings, rows),)


def _forecast(
    dataset: Dataset, start: Experiment, rounds: tuple[Round, ...], fits: int | None
) -> float:
    """A search in each fold and one on the whole table, and then each fold's own fit."""
    folds, spec = folds_for(dataset, start), start.spec
    columns, pairwise = spec.needs.width(layout_for(dataset, start)), spec.growth > 1.5

    def seconds(rows: float, models: int, scored: float = 0) -> float:
        fitting = spec.seconds(int(rows), columns)
        if pairwise:  # Setting rows against rows makes scoring as dear as fitting.
            fitting += scored * 1.2e-5
        elif spec.open_ended:  # Every tree or epoch has its price, however few the rows.
            fitting = max(fitting, spec.cost / 4)
        selecting = selection_seconds(dataset, start, rows / folds.smallest_training) / folds.count
        return models * (0.005 + fitting) + selecting + 1e-7 * rows * columns

    search = sum(
        each.folds * seconds(each.rows - each.scored, fits or each.settings, each.scored)
        + each.settings * (0.002 + each.rows * 2e-7)
        for each in rounds
    )
    final = seconds(folds.smallest_training, 1)
    return _MARGIN * (search * (folds.count + 1) + final * folds.count)
