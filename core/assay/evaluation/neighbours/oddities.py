"""The features in which a row differs most from the rest of its class."""

import numpy as np
import pandas as pd
from scipy.special import ndtri

from assay.arrays import Floats, Ints
from assay.data.dataset import Dataset
from assay.evaluation.experiment import Experiment
from assay.evaluation.fitting import feature_matrix, layout_for

MOST_NAMED = 3
_LEAST_DEVIATIONS = 1.0
_QUARTILE_SPAN = 1.349
"""The gap between a normal distribution's quartiles, in standard deviations."""


def oddities(dataset: Dataset, experiment: Experiment, rows: Ints) -> list[str]:
    """For each row, such as 'chlorides 0.21 (usually 0.045); region north (usually south)'."""
    layout = layout_for(dataset, experiment)
    X = feature_matrix(dataset.frame, experiment, layout)

    def written(column: int, value: float) -> str:
        names = layout.categories[column]
        return f"{float(f'{value:.4g}'):.10g}" if names is None else names[int(value)]

    told = [""] * len(rows)
    for label in np.unique(dataset.y[rows]):
        places = np.flatnonzero(dataset.y[rows] == label)
        odd = X[rows[places]]
        usual, deviations = _deviations(odd, X[dataset.y == label], layout.categorical)
        ranked = np.argsort(-deviations, axis=1, kind="stable")[:, :MOST_NAMED]
        for place, values, far, columns in zip(places, odd, deviations, ranked, strict=True):
            told[place] = "; ".join(
                f"{layout.names[i]} {written(i, values[i])} (usually {written(i, usual[i])})"
                for i in columns
                if far[i] >= _LEAST_DEVIATIONS
            )
    return [words or "no one feature" for words in told]


def _deviations(odd: Floats, own: Floats, categorical: tuple[bool, ...]) -> tuple[Floats, Floats]:
    """The class's usual values, and how far each odd value is from them, in standard deviations.

    The quartiles give the spread, so that the anomalies themselves do not widen it. A category
    counts as far out as a number that is just as rare.
    """
    members = pd.DataFrame(own)
    low, usual, high = members.quantile([0.25, 0.5, 0.75]).to_numpy(copy=True)
    spread = np.where(high > low, (high - low) / _QUARTILE_SPAN, members.std(ddof=0))
    deviations = np.abs(odd - usual) / np.where(spread > 0, spread, np.inf)
    for column in np.flatnonzero(categorical):
        shares = members[column].value_counts(normalize=True)
        if len(shares):
            usual[column] = shares.index[0]
            rarity = -ndtri(shares.reindex(odd[:, column]).to_numpy() / 2)
            deviations[:, column] = rarity * (odd[:, column] != usual[column])
    return usual, np.nan_to_num(deviations)
