"""From a file or a frame to a Dataset."""

from pathlib import Path

import pandas as pd

from assay.data.dataset import Column, Dataset, Origin


def load(
    source: str | Path | pd.DataFrame,
    *,
    target: str | None = None,
    group: str | None = None,
    name: str = "table",
    origin: Origin = "file",
    credit: str = "",
) -> Dataset:
    """Read a table and give its columns their roles."""
    if isinstance(source, pd.DataFrame):
        frame = source.copy()
    else:
        frame, name = pd.read_csv(source, sep=None, engine="python"), Path(source).name
    frame.columns = [str(label).strip() for label in frame.columns]
    frame.index = pd.RangeIndex(2, len(frame) + 2)
    target = target or frame.columns[-1]
    columns = []
    for label in frame.columns:
        if label != target and pd.api.types.is_numeric_dtype(frame[label]):
            frame[label] = frame[label].astype(float)
            counts = bool((frame[label].diff().iloc[1:] == 1).all())
            columns.append(Column(label, "numeric", "ignored" if counts else "feature", not counts))
        else:
            frame[label] = frame[label].astype("str").astype("category")
            plain = label not in (target, group)
            role = "target" if label == target else "feature" if plain else "ignored"
            columns.append(Column(label, "categorical", role, plain))
    return Dataset(name, frame, tuple(columns), group, origin=origin, credit=credit)
