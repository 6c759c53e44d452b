"""Turning a column into classes: numbers as labels, spellings merged, or a range cut into bins."""

import unicodedata
from collections import defaultdict
from itertools import pairwise

import numpy as np
import pandas as pd

from assay.arrays import Floats
from assay.data.cells import in_natural_order, number_labels
from assay.data.choices import Roles
from assay.data.findings import quoted
from assay.data.numbers import number_text
from assay.data.table import Table
from assay.errors import AssayError

_FEW_VALUES = 20
_MANY_VALUES = 200


class Unscorable(AssayError):
    """The file was read, but cannot be scored with these roles."""


class ContinuousTarget(Unscorable):
    """The target is a measurement, which has to be binned before it can be classified."""

    def __init__(self, column: str) -> None:
        super().__init__(
            f"{quoted([column])} holds measurements, not classes, so there is nothing to classify "
            "yet. Cut it into ranges (--bins 3), or choose another target (--target)."
        )
        self.column = column


def label_key(label: str) -> str:
    """What spellings of one label share. Case is all that tells a from A, or Aa from aa."""
    joined = "".join(unicodedata.normalize("NFKC", label).split())
    joined = joined.removesuffix(".") or joined
    return joined if len(set(joined.casefold())) == 1 else joined.casefold()


def is_continuous(values: Floats) -> bool:
    if len(pd.unique(values[:5000])) > _MANY_VALUES + 1:
        return True
    numbers, times = np.unique(values[~np.isnan(values)], return_counts=True)
    whole = bool((numbers % 1 == 0).all())
    if len(numbers) <= _FEW_VALUES:
        return len(numbers) > max(times.sum() / 2, 3 if whole else 2)
    return not whole or len(numbers) > _MANY_VALUES or bool(np.mean(times < 3) > 0.1)


def as_labels(table: Table, name: str) -> pd.Categorical:
    """Any column as categories. Among labels, `None` and `5+` are labels like any other."""
    values = table.frame[name]
    if table.kinds[name] == "categorical":
        return pd.Categorical(values)
    if table.kinds[name] != "numeric":
        return pd.Categorical(values.astype("str").astype("category"))
    labels = number_labels(values.to_numpy())
    odd = table.odd_cells[table.odd_cells["column"] == name]
    words = odd[(odd["status"] != "missing") | odd["typed"].isin(["None", "none", "NONE", "NA"])]
    if len(words):
        labels = labels.add_categories(in_natural_order(set(words["typed"])))
        labels[values.index.get_indexer(pd.Index(words["line"]))] = words["typed"].to_numpy()
    return labels.remove_unused_categories()


def merge_spellings(labels: pd.Categorical) -> tuple[pd.Categorical, dict[str, str]]:
    """Give each label its commonest spelling. Also says which spelling became which."""
    spellings: dict[str, list[int]] = defaultdict(list)
    names = labels.categories.tolist()
    for code, label in enumerate(names):
        spellings[label_key(label)].append(code)
    if len(spellings) == len(names):
        return labels, {}
    times = np.bincount(labels.codes + 1, minlength=len(names) + 1)[1:]
    kept: list[str] = []
    merged: dict[str, str] = {}
    recode = np.full(len(names) + 1, -1)
    for new, codes in enumerate(spellings.values()):
        kept.append(names[max(codes, key=lambda code: times[code])])
        merged |= {names[code]: kept[-1] for code in codes if names[code] != kept[-1]}
        recode[codes] = new
    return pd.Categorical.from_codes(recode[labels.codes], pd.Index(kept, dtype="str")), merged


def binned(values: Floats, roles: Roles) -> pd.Categorical:
    """Classes such as 'up to 5', '5 to 7' and 'over 7'."""
    known = values[~np.isnan(values)]
    cuts = sorted(set(roles.cuts)) or _even_cuts(known, roles.bins or 2)
    if not cuts or not np.isfinite(cuts).all():
        raise AssayError("The target cannot be cut into ranges: it needs two different values.")
    texts = [number_text(cut) for cut in cuts]
    names = [f"up to {texts[0]}", *(f"{a} to {b}" for a, b in pairwise(texts)), f"over {texts[-1]}"]
    codes = np.where(np.isnan(values), -1, np.searchsorted(cuts, values))
    return pd.Categorical.from_codes(codes, pd.Index(names, dtype="str"))


def _even_cuts(known: Floats, bins: int) -> list[float]:
    """Quantiles, rounded to a hundredth of the spread so that the names stay short."""
    distinct = np.unique(known)
    if len(distinct) < 2:
        return []
    cuts = np.quantile(known, np.arange(1, bins) / bins, method="lower")
    cuts = np.minimum(cuts, distinct[-2])
    spread = np.ptp(np.quantile(distinct, [0.25, 0.75]))
    digits = max(2 - int(np.floor(np.log10(spread))), 0)
    return sorted({round(float(cut), digits) for cut in cuts})
