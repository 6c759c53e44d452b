"""The features described from all the rows: for reading, never for scoring."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from assay.arrays import Floats
from assay.data.correlation import related_order, strongest_pairs
from assay.data.dataset import Dataset
from assay.data.exploration import rows_to_draw
from assay.evaluation.experiment import Experiment
from assay.evaluation.fitting import explaining_failure, resolve
from assay.evaluation.reducing.choices import training_rows
from assay.evaluation.runner import needs_process
from assay.evaluation.running.cache import cached
from assay.evaluation.running.scheduler import results
from assay.evaluation.running.tasks import Task
from assay.features import rankings
from assay.features.choosing import forecast_seconds, shortlist
from assay.features.filter import Associations
from assay.features.judge import Judge
from assay.features.redundancy import Redundancy, redundancy
from assay.features.selection import Selection
from assay.features.transformers import Projector

MOST_PREDICTED = 200
MOST_COMPONENTS = 30
MOST_POINTS = 3000
Groups = tuple[tuple[str, ...], ...]


@cached
def ranking_table(dataset: Dataset, experiment: Experiment) -> pd.DataFrame:
    rows = training_rows(dataset, experiment)
    scores = {
        "Information gain": rankings.information_gain(rows),
        "Gain ratio": rankings.gain_ratio(rows),
        "ANOVA F": rankings.anova_f(rows),
    }
    table = pd.DataFrame({"Feature": rows.names, **scores})
    return table.iloc[rows.best_first(scores["Information gain"])]


def importance_seconds(dataset: Dataset, experiment: Experiment) -> float:
    selection = Selection("permutation", 1, judge=experiment.model)
    return forecast_seconds(selection, len(dataset), len(experiment.features or dataset.features))


def importances(
    dataset: Dataset, experiment: Experiment, groups: Groups = ()
) -> tuple[dict[str, float], int]:
    """The accuracy lost when each feature, or its whole group, is shuffled; and the rows used."""
    isolated = needs_process(experiment, importance_seconds(dataset, experiment))
    lost, rows = results([Task(_importances, dataset, (experiment, groups), isolated)])[0]
    return lost, rows


def _importances(
    dataset: Dataset, experiment: Experiment, groups: Groups
) -> tuple[dict[str, float], int]:
    experiment, _ = resolve(dataset, experiment)
    rows = shortlist(training_rows(dataset, experiment))
    leaders = {name: group[0] for group in groups for name in group}
    sets: dict[str, list[int]] = {}
    for column, name in enumerate(rows.names):
        sets.setdefault(leaders.get(name, name), []).append(column)
    with explaining_failure(experiment):
        judge = Judge(rows, experiment.spec, experiment.parameters)
        lost = dict(zip(sets, judge.importance(list(sets.values())).tolist(), strict=True))
    return {name: lost[leaders.get(name, name)] for name in rows.names}, len(judge.rows.y)


@cached
def predictability(dataset: Dataset, experiment: Experiment) -> list[Redundancy]:
    """Of a wide table only the most informative take part: a fit needs more rows than columns."""
    rows = training_rows(dataset, experiment)
    most = min(MOST_PREDICTED, max(dataset.distinct_rows // 4, 3))
    order = rows.best_first(rankings.gain_beyond_chance(rows))
    with np.errstate(all="ignore"):
        return redundancy(rows.only([i for i in order if not rows.layout.categorical[i]][:most]))


def heatmap_part(known: Associations, names: Sequence[str], most: int) -> tuple[list[str], Floats]:
    """Of these features, up to `most` from the strongest pairs, with related ones side by side."""
    places = np.flatnonzero(np.isin(known.names, names))
    if len(places) > most:
        pairs = strongest_pairs(known.matrix[np.ix_(places, places)], most * most)
        ranked = dict.fromkeys([*(i for pair in pairs for i in pair), *range(len(places))])
        places = places[sorted(list(ranked)[:most])]
    places = places[related_order(known.matrix[np.ix_(places, places)])]
    return [known.names[i] for i in places], known.matrix[np.ix_(places, places)]


@dataclass(frozen=True)
class Components:
    shares: Floats
    """Of the total variance."""
    loadings: pd.DataFrame
    """A row for each prepared column and a column for each component."""
    points: pd.DataFrame
    """Some rows on the first two components, as `x`, `y` and `label`."""


@cached
def components(dataset: Dataset, experiment: Experiment) -> Components:
    rows, drawn = training_rows(dataset, experiment), rows_to_draw(dataset, MOST_POINTS)
    with explaining_failure(experiment):
        projector = Projector(MOST_COMPONENTS, rows.context).fit(rows.X)
    places = np.pad(projector.transform(rows.X[drawn]), ((0, 0), (0, 1)))
    labels = np.array(dataset.classes)[dataset.y[drawn]]
    return Components(
        projector.shares_,
        pd.DataFrame(projector.axes_.T, projector.preparer_.layout_.names, projector.layout_.names),
        pd.DataFrame({"x": places[:, 0], "y": places[:, 1], "label": labels}),
    )
