"""Telling columns that name a sample from columns that describe it."""

import re
from typing import Literal

import numpy as np
import pandas as pd

from assay.arrays import Floats

Naming = Literal["row number", "identifier", "repeated identifier"]

_SURE = {"id", "uuid", "guid", "serial", "barcode"}
_GROUPS = {"lot", "batch", "patient", "subject", "participant", "specimen", "donor", "speaker"}
_VAGUE = {"no", "nr", "num", "number", "nomor", "index", "idx", "row", "record", "case", "obs"}
_VAGUE |= {"sample", "sampel", "code", "kode", "key", "name", "ref", "unnamed", "0"} | _GROUPS
_MEASURES = {"age", "weight", "mass", "height", "length", "width", "depth", "area", "volume"}
_MEASURES |= {"temp", "temperature", "pressure", "dose", "price", "income", "speed", "size"}
_MEASURES |= {"count", "score", "distance", "salary", "amount", "diameter", "concentration"}
_MANY_LEVELS = 15


def words_of(name: str) -> list[str]:
    """'PatientID' and 'patient_id' both give patient, id."""
    return re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).casefold())


def naming(name: str, values: "pd.Series", unit: str = "") -> Naming | None:
    """How a numeric or categorical column names its rows, or None if it describes them."""
    words = set(words_of(name))
    called_so = bool(words & _SURE) or words <= _VAGUE
    fewest_groups = 3 if words & _GROUPS else 8
    if isinstance(values.dtype, pd.CategoricalDtype):
        rows, distinct = int(values.count()), int(values.nunique())
        if distinct == rows >= (3 if called_so else 8):
            return "identifier"
        coded = distinct >= _MANY_LEVELS and _look_like_codes(values.cat.categories)
    else:
        numbers = values.to_numpy()
        if (numbers[:100] % 1 > 0).any() or unit or (words & _MEASURES and not words & _SURE):
            return None
        numbers = numbers[~np.isnan(numbers)]
        if len(numbers) < 3 or (numbers != np.floor(numbers)).any():
            return None
        if _counts_rows(numbers):
            return "row number"
        gaps = np.diff(np.sort(numbers))
        rows, distinct = len(numbers), int(np.count_nonzero(gaps)) + 1
        if _dealt_out(numbers, gaps):
            return "identifier"
        coded = distinct >= _MANY_LEVELS and _counts_groups(numbers)
    if called_so and distinct > 0.9 * rows:
        return "identifier"
    return "repeated identifier" if coded or (called_so and distinct >= fewest_groups) else None


def _counts_rows(numbers: Floats) -> bool:
    """Whether it goes up or down in even steps, but for some gaps and fresh starts."""
    steps = np.diff(numbers)
    if abs(steps[0]) == 1 and (steps == steps[0]).all():
        return len(numbers) >= 5
    if (steps == steps[0]).all():
        return steps[0] != 0 and len(numbers) >= 20
    # A short cycle such as the months is a feature, so the runs must be long.
    ones = max(np.count_nonzero(steps == 1), np.count_nonzero(steps == -1))
    restarts = np.count_nonzero(np.sign(steps) != np.sign(np.median(steps)))
    return bool(len(steps) >= 9 and ones >= 0.75 * len(steps) and restarts <= np.ptp(numbers) / 4)


def _dealt_out(numbers: Floats, gaps: Floats) -> bool:
    """Whether the values avoid each other, as measurements never do.

    Whole-number measurements that often lie one apart also coincide, at least half as often.
    So being unique proves nothing, but being crowded and still unique does.
    """
    ties, neighbours = np.count_nonzero(gaps == 0), np.count_nonzero(gaps == 1)
    if neighbours == len(gaps) >= 7 or ties <= 0.1 * (neighbours - 25):
        return True
    low, high = numbers.min(), numbers.max()
    same_length = low >= 10**8 and len(f"{low:.0f}") == len(f"{high:.0f}")
    return bool(same_length and not ties and len(numbers) >= 10)


def _counts_groups(numbers: Floats) -> bool:
    """1, 1, 1, 2, 2, 2 and so on, in runs too even for a sorted measurement."""
    steps = np.diff(numbers)
    if not np.isin(steps[:100], (0, 1)).all() or not np.isin(steps, (0, 1)).all():
        return False
    runs = np.diff(np.flatnonzero(steps))
    return bool(np.mean(runs == np.median(runs)) >= 0.8)


def _look_like_codes(labels: "pd.Index[str]") -> bool:
    """Such as P001 to P140: one pattern of letters and digits."""
    shapes = {re.sub(r"\d+", "0", label) for label in labels[:200]}
    return (
        len(shapes) == 1 and re.fullmatch(r"[^\W\d]+[-_ #/]?0([-_/]0)*", shapes.pop()) is not None
    )
