"""A table changed to make a point: with copies, a row number, noise, or fewer rows."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np
import pandas as pd

from assay.arrays import Floats
from assay.data.dataset import Column, Dataset
from assay.data.splitting import draw
from assay.evaluation.running.cache import cached
from assay.learn.shapes import FEWEST_IN_CLASS


@cached
def with_copies(dataset: Dataset, times: int) -> Dataset:
    frame = dataset.frame.iloc[np.arange(len(dataset)).repeat(times)].reset_index(drop=True)
    return replace(dataset, frame=frame, table=None)


@cached
def with_row_number(dataset: Dataset, by_class: bool) -> Dataset:
    """With each row's place as a feature: in the table as it is, or once sorted by class."""
    order = np.argsort(dataset.y, kind="stable") if by_class else np.arange(len(dataset))
    return _with_features(dataset, {"row number": np.argsort(order).astype(float)})


@cached
def with_noise(dataset: Dataset, columns: int, seed: int) -> Dataset:
    """With columns of random numbers after the real features. Copies stay copies."""
    samples = np.arange(len(dataset)) if dataset.copies_by_chance else dataset.copies
    noise = np.random.default_rng(seed).normal(size=(columns, len(dataset)))[:, samples]
    return _with_features(dataset, {f"noise {i}": values for i, values in enumerate(noise, 1)})


@cached
def two_classes(dataset: Dataset) -> Dataset:
    """The rows of the two largest classes."""
    if len(dataset.classes) == 2:
        return dataset
    largest = np.argsort(-np.bincount(dataset.y), kind="stable")[:2]
    frame = dataset.frame[np.isin(dataset.y, largest)].copy()
    frame[dataset.target] = frame[dataset.target].cat.remove_unused_categories()
    return replace(dataset, frame=frame, table=None)


@cached
def about(dataset: Dataset, rows: int) -> Dataset:
    """About this many rows, with the classes in proportion but a few kept of even the rarest."""
    drawn = draw(dataset.y, None, rows / len(dataset), seed=0)
    place_in_class = pd.Series(dataset.y).groupby(dataset.y).cumcount().to_numpy()
    return dataset.take(np.flatnonzero(drawn | (place_in_class < FEWEST_IN_CLASS)))


def _with_features(dataset: Dataset, features: Mapping[str, Floats]) -> Dataset:
    """They do not count as measurements, so the copies and the folds stay as they were."""
    mark = ""
    while any(name + mark in dataset.frame for name in features):
        mark += "'"
    added = pd.DataFrame({name + mark: v for name, v in features.items()}, dataset.frame.index)
    columns = (Column(name, "numeric", "feature", measured=False) for name in added.columns)
    frame = pd.concat([dataset.frame, added], axis=1)
    return replace(dataset, frame=frame, columns=(*dataset.columns, *columns), table=None)
