"""The data check: what loading found, and the things that take a closer look."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import pandas as pd

from assay.arrays import Ints
from assay.data.dataset import Dataset
from assay.data.derived import derived_columns
from assay.data.findings import Finding, Fix, quoted
from assay.data.leaks import sample_rows
from assay.data.roles import ignoring
from assay.words import count, listing

RARE_CLASS = 10
IMBALANCE = 4
_FAR_OUT = 3
"""In widths of the range that holds the middle 80% of a column."""


def check(dataset: Dataset) -> list[Finding]:
    """Every finding, warnings first."""
    looks = (_conflicts, _classes, _gaps, _derived, _extremes)
    findings = [*dataset.findings, *(finding for look in looks for finding in look(dataset))]
    return sorted(findings, key=lambda finding: ("warning", "note", "detail").index(finding.level))


def _lines(dataset: Dataset, rows: Ints) -> tuple[int, ...]:
    return tuple(dataset.frame.index[rows].tolist())


def _conflicts(dataset: Dataset) -> Iterator[Finding]:
    if dataset.distinct_rows == len(dataset) or dataset.copies_by_chance:
        return
    copies, y = dataset.copies, dataset.y
    one_label = np.empty(dataset.distinct_rows, dtype=y.dtype)
    one_label[copies] = y
    torn = np.unique(copies[one_label[copies] != y])
    if len(torn):
        rows = np.flatnonzero(np.isin(copies, torn))
        yield Finding(
            "conflicts",
            f"Equal rows carry different labels in {count(len(torn), 'case')}; "
            "they are kept, though no model can get them all right.",
            "warning",
            _lines(dataset, rows[np.argsort(copies[rows], kind="stable")]),
        )


def _classes(dataset: Dataset) -> Iterator[Finding]:
    sizes = np.bincount(dataset.y, minlength=len(dataset.classes))
    rare = np.flatnonzero((sizes < RARE_CLASS) & (sizes * 2 <= sizes.max()))
    numeric = dataset.table is not None and dataset.table.kinds.get(dataset.target) == "numeric"
    fix = None
    if numeric and len(sizes) > 4:
        fix = Fix("Cut into 3 ranges", replace(dataset.roles, bins=3), ("--bins", "3"))
    if len(rare):
        named = listing(f"{quoted([dataset.classes[at]])} ({sizes[at]} rows)" for at in rare)
        yield Finding(
            "rare",
            f"There are few examples of {named}; they are kept, but their scores are rough.",
            lines=_lines(dataset, np.flatnonzero(np.isin(dataset.y, rare))),
            fix=fix,
        )
    if sizes.max() >= IMBALANCE * sizes.min():
        most, least = (quoted([dataset.classes[at]]) for at in (sizes.argmax(), sizes.argmin()))
        yield Finding(
            "imbalance",
            f"The classes are uneven, from {sizes.max():,} rows of {most} to {sizes.min():,} of "
            f"{least}, so judge by balanced accuracy as well as accuracy.",
            fix=None if len(rare) else fix,
        )


def _gaps(dataset: Dataset) -> Iterator[Finding]:
    gaps = {name: pd.isna(dataset.frame[name].array) for name in dataset.features}
    missing = pd.Series({name: np.count_nonzero(flags) for name, flags in gaps.items()})
    if names := tuple(missing.index[missing > len(dataset) / 2]):
        yield Finding(
            "mostly empty",
            f"More than half the cells are empty in {quoted(names)}, so models see little but "
            "filled-in values there.",
            "warning",
            columns=names,
            fix=ignoring(names, dataset.roles) if len(names) < len(missing) else None,
        )
    if names := tuple(missing.index[missing > 0]):
        total = int(missing.sum())
        yield Finding(
            "missing",
            f"{count(total, 'cell is', 'cells are')} missing in {quoted(names, 3)}; models that "
            "need a value get one from the training rows of each fold.",
            "detail",
            _lines(dataset, np.flatnonzero(np.any([gaps[name] for name in names], axis=0))),
            names,
        )


def _derived(dataset: Dataset) -> Iterator[Finding]:
    names = [name for name in dataset.numeric_features if dataset.column(name).measured]
    rows = sample_rows(len(dataset), 1000)
    rows = rows[np.sort(np.unique(dataset.copies[rows], return_index=True)[1])]
    found = derived_columns(dataset.take(rows).matrix(names))
    if not found:
        return
    derived = tuple(names[at] for at in found)
    at, sources = next(iter(found.items()))
    first, others = quoted([names[at]]), quoted(names[source] for source in sources)
    text = (
        f"{first} can be worked out from {others}, so it is kept but adds little."
        if len(found) == 1
        else f"{quoted(derived)} can be worked out from other columns ({first} from {others}), "
        "so they are kept but add little."
    )
    yield Finding("derived", text, columns=derived, fix=ignoring(derived, dataset.roles))


def _extremes(dataset: Dataset) -> Iterator[Finding]:
    some = sample_rows(len(dataset))
    far: dict[str, Ints] = {}
    worst = (0.0, "", 0)
    for name in dataset.numeric_features:
        values = dataset.frame[name].to_numpy()
        known = np.sort(values[some][~np.isnan(values[some])])
        if len(known) < 10:
            continue
        low, high = known[len(known) // 10], known[-1 - len(known) // 10]
        reach = _FAR_OUT * (high - low)
        rows = np.flatnonzero((values < low - reach) | (values > high + reach))
        # Many far values are a long tail, not slips of the hand.
        if reach and 0 < len(rows) <= max(2, 0.01 * len(values)):
            far[name] = rows
            distance = np.abs(values[rows] - (low + high) / 2) / reach
            worst = max(worst, (float(distance.max()), name, int(rows[distance.argmax()])))
    if far:
        _, name, row = worst
        total = sum(map(len, far.values()))
        yield Finding(
            "extremes",
            f"{count(total, 'value lies', 'values lie')} far from the rest"
            f"{', such as' if total > 1 else ':'} {dataset.frame[name].iloc[row]:g} in "
            f"{quoted([name])} on line {dataset.frame.index[row]}; nothing was changed, so check "
            "for typing slips.",
            lines=_lines(dataset, np.unique(np.concatenate(list(far.values())))),
            columns=tuple(far),
        )
