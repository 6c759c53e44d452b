"""From a selection and training rows to the features kept, with a reason for each."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import islice

from assay.arrays import Floats
from assay.features import searches
from assay.features.filter import Associations
from assay.features.judge import INNER_FOLDS, SHUFFLES, Judge, search_rows
from assay.features.outcome import FORCED, Outcome
from assay.features.rankings import RANKINGS, gain_beyond_chance
from assay.features.rows import Rows
from assay.features.selection import Selection
from assay.models import model_spec

SHORTLIST = 40
"""Judged methods try only this many features of a wider table: those that say most alone."""
_MEASURES = {
    "best": "information gain beyond chance",
    "gain": "information gain",
    "gain-ratio": "gain ratio",
    "anova": "ANOVA F",
    "permutation": "accuracy lost when shuffled",
}


def choose(
    rows: Rows, selections: Sequence[Selection], keep: Collection[str] = ()
) -> list[Outcome]:
    """The outcome of selections that differ in their amount only, and so share their work."""
    first = selections[0]
    if first.method == "correlation":
        associations = Associations.of(rows, first.measure)
        found = [associations.filter(each.amount or 1, keep) for each in selections]
    else:
        sizes = [min(int(each.amount or SHORTLIST), len(rows.names)) for each in selections]
        if first.judged:
            found = _judged(rows, first, sizes, keep)
        else:
            found = _ranked(rows, first.method, RANKINGS[first.method](rows), sizes, keep)
    places = {name: place for place, name in enumerate(rows.names)}
    return [replace(each, kept=tuple(sorted(each.kept, key=places.__getitem__))) for each in found]


def shortlist(rows: Rows, size: int = 0, keep: Collection[str] = ()) -> Rows:
    """The columns that a model will try: forced ones, then those that say most alone."""
    order = rows.best_first(gain_beyond_chance(rows))
    order.sort(key=lambda column: rows.names[column] not in keep)
    return rows.only(order[: max(SHORTLIST, size, len(keep))])


def forecast_seconds(selection: Selection, rows: int, columns: int) -> float:
    """A rough forecast of the processor time of one selection."""
    seconds = 6e-8 * rows * columns
    if selection.method in ("correlation", "pca"):
        slowness = {"pearson": 1, "spearman": 3, "kendall": 30}[selection.measure]
        sorting = 6e-8 * min(rows, 20_000) * columns * (slowness - 1)
        return seconds + sorting + 5e-11 * max(rows, 1000 * slowness) * columns**2
    if not selection.judged:
        return seconds
    size = min(int(selection.amount or 0), columns)
    tried = min(columns, max(SHORTLIST, size))
    fits = {
        "permutation": 1 + tried * SHUFFLES / 2,
        "forward": size * (tried - (size - 1) / 2),
        "backward": (tried - size) * (tried + size + 1) / 2,
        "swarm": searches.PARTICLES * searches.GENERATIONS,
    }[selection.method]
    spec = model_spec(selection.judge)
    # However few the rows, a fit has a fixed cost, such as that of starting a forest's trees.
    one = 0.0015 + max(spec.seconds(search_rows(spec, rows), tried * 2 // 3), spec.cost / 20)
    return seconds + fits * INNER_FOLDS * one * (0.05 if spec.name == "bayes" else 1)


def _ranked(
    rows: Rows, method: str, scores: Floats, sizes: Sequence[int], keep: Collection[str]
) -> list[Outcome]:
    order = rows.best_first(scores)
    reasons = {
        rows.names[i]: f"Ranks {rank} of {len(order)} by {_MEASURES[method]} ({scores[i]:.4g})."
        for rank, i in enumerate(order, 1)
    }
    return _firsts(reasons, sizes, keep)


def _firsts(reasons: dict[str, str], sizes: Sequence[int], keep: Collection[str]) -> list[Outcome]:
    """For each size, the forced features and then the first of those in `reasons`."""
    order = list(dict.fromkeys([*keep, *reasons]))
    reasons = reasons | dict.fromkeys(keep, FORCED)
    return [Outcome(tuple(order[: max(size, len(keep))]), reasons) for size in sizes]


def _judged(
    everything: Rows, selection: Selection, sizes: Sequence[int], keep: Collection[str]
) -> list[Outcome]:
    rows = shortlist(everything, max(sizes), keep)
    judge = Judge(rows, model_spec(selection.judge), dict(selection.settings))
    if selection.method == "permutation":
        lost = judge.importance([[i] for i in range(len(rows.names))])
        found = _ranked(rows, selection.method, lost, sizes, keep)
    else:
        found = _searched(judge, selection.method, sizes, keep)
    notes = []
    if len(judge.rows.y) < len(rows.y):
        notes.append(f"The search tried each set on a sample of {len(judge.rows.y):,} rows.")
    left_out = f"Not among the {len(rows.names)} most informative, which the search tried."
    if len(rows.names) < len(everything.names):
        notes.append(f"The search tried only the {len(rows.names)} most informative features.")
    others = dict.fromkeys(everything.names, left_out)
    return [Outcome(each.kept, {**others, **each.reasons}, tuple(notes)) for each in found]


def _searched(
    judge: Judge, method: str, sizes: Sequence[int], keep: Collection[str]
) -> list[Outcome]:
    names = judge.rows.names
    forced, free = list(range(len(keep))), list(range(len(keep), len(names)))
    found = []
    if method == "forward":
        path = searches.forward(judge.score, forced, free)
        steps = list(islice(path, max(max(sizes) - len(forced), 0)))
    elif method == "backward":
        path = searches.backward(judge.score, forced, free)
        steps = list(islice(path, len(names) - min(sizes)))
    for size in sizes:
        if method == "forward":
            taken = steps[: max(size - len(forced), 0)]
            kept = forced + [column for column, _ in taken]
            reasons = dict.fromkeys(names, "At every step, adding another helped at least as much.")
            reasons |= _steps("Added", taken, names)
        elif method == "backward":
            taken = steps[: len(names) - size]
            kept = sorted({*forced, *free} - {column for column, _ in taken})
            reasons = dict.fromkeys(names, "At every step, dropping another cost no more.")
            reasons |= _steps("Dropped", taken, names)
        else:
            kept = searches.swarm(judge.score, forced, free, size, judge.rows.context.seed)
            reasons = dict.fromkeys(names, "Not in the best set that the swarm found.")
            reasons |= {names[column]: "In the best set that the swarm found." for column in kept}
        reasons |= dict.fromkeys(keep, FORCED)
        found.append(Outcome(tuple(names[column] for column in kept), reasons))
    return found


def _steps(verb: str, steps: Sequence[tuple[int, float]], names: Sequence[str]) -> dict[str, str]:
    return {
        names[column]: f"{verb} at step {step}, scoring {score:.1%} in the search (optimistic)."
        for step, (column, score) in enumerate(steps, 1)
    }
