"""What callers hand to the public functions, checked so that a slip gets a way out."""

from collections.abc import Iterable

import numpy as np
import pandas as pd

from assay.data.dataset import Dataset
from assay.data.findings import quoted
from assay.errors import AssayError
from assay.evaluation.experiment import Experiment


def require_dataset(given: object) -> None:
    if not isinstance(given, Dataset):
        raise AssayError(
            f"The table must be a Dataset, not a {type(given).__name__}. "
            "Pass a path or a DataFrame through assay.load first."
        )


def experiment_or_default(given: object) -> Experiment:
    if given is None:
        return Experiment()
    if not isinstance(given, Experiment):
        model = given if isinstance(given, str) else "knn"
        raise AssayError(
            f"The settings must be an Experiment, not a {type(given).__name__}. "
            f"Write, for example, assay.Experiment({model!r})."
        )
    return given


def new_rows(frame: object, numeric: Iterable[str], categorical: Iterable[str]) -> pd.DataFrame:
    """These columns of the rows to predict, with every numeric cell finite or missing."""
    if not isinstance(frame, pd.DataFrame):
        raise AssayError(f"The rows must be a pandas DataFrame, not a {type(frame).__name__}.")
    numeric = list(dict.fromkeys(numeric))
    names = [*numeric, *categorical]
    if missing := [name for name in names if name not in frame]:
        raise AssayError(f"The rows lack {quoted(missing)}. Add or rename columns to match.")
    rows = frame[names]
    if rows.columns.has_duplicates:
        twice = rows.columns[rows.columns.duplicated()].unique().tolist()
        raise AssayError(f"More than one column is called {quoted(twice)}. Keep only one.")
    if rows.empty:
        raise AssayError("There are no rows to predict. Give at least one.")
    kinds = rows.dtypes.to_dict()
    for name in numeric:
        if kinds[name] != np.float64:
            rows[name] = _numbers(rows[name])
    if (endless := np.isinf(rows[numeric].to_numpy(dtype=float)).any(axis=0)).any():
        raise AssayError(
            f"{quoted([numeric[endless.argmax()]])} holds an infinite value. "
            "Give a number, or NaN for a missing one."
        )
    return rows


def _numbers(cells: "pd.Series") -> "pd.Series":
    numbers = pd.to_numeric(cells.astype(object), errors="coerce").astype(float)
    if len(unread := cells[numbers.isna() & cells.notna()]):
        raise AssayError(
            f"{quoted([cells.name])} holds {quoted([unread.iloc[0]])}, which is not a number. "
            "Give numbers with a decimal point, and NaN for a missing one."
        )
    return numbers
