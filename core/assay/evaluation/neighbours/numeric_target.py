"""A table made ready for predicting a number.

The number is cut into ranges, which stand in for classes: folds then mirror its spread, and
copies, groups and identifiers are dealt with as in any other table.
"""

from collections.abc import Hashable
from dataclasses import replace

import pandas as pd

from assay.data.choices import Roles
from assay.data.dataset import Dataset
from assay.data.findings import Finding, quoted
from assay.data.identifiers import naming
from assay.data.loading import build_dataset, chosen_target
from assay.data.reading import read_table
from assay.data.table import Table
from assay.data.target import guess_target, is_obvious_target
from assay.errors import AssayError
from assay.evaluation.running.cache import cached
from assay.words import count

_RANGES = (5, 3, 2)


def numeric_dataset(table: Table, roles: Roles | None = None) -> Dataset:
    """The table with `roles.target`, or else the likeliest number, as what is predicted."""
    roles = roles or Roles()
    name = table.find(roles.target) if roles.target else guess_number(table, roles)
    if table.kinds[name] != "numeric":
        raise AssayError(f"{quoted([name])} does not hold numbers. Choose another (--target).")
    if table.frame[name].value_counts().iloc[1:].sum() < 2:
        raise AssayError(f"{quoted([name])} hardly varies, so there is nothing to predict.")
    dataset = _judging_copies_without_class(_in_ranges(table, replace(roles, target=name, cuts=())))
    findings = [
        replace(each, text=each.text.replace(f"label in '{dataset.target}'", f"value in '{name}'"))
        for each in dataset.findings
    ]
    if not roles.target:
        findings.insert(
            0, Finding("target", f"{quoted([name])} was taken as the number to predict.")
        )
    return dataset.with_findings(findings)


def _in_ranges(table: Table, roles: Roles) -> Dataset:
    """The reader leaves out a range of one row, so fewer ranges are tried until none is lost."""
    for bins in _RANGES[:-1]:
        if table.frame[str(roles.target)].count() >= 4 * bins:
            dataset = build_dataset(table, replace(roles, bins=bins))
            if not any(finding.topic == "rare" for finding in dataset.findings):
                return dataset
    return build_dataset(table, replace(roles, bins=_RANGES[-1]))


def _judging_copies_without_class(dataset: Dataset) -> Dataset:
    """A class column may serve as a feature, but a sample graded twice is still one sample."""
    assert dataset.table is not None
    name = guess_target(dataset.table, set())
    if dataset.column(name).kind != "categorical" or not is_obvious_target(dataset.table, name):
        return dataset
    columns = tuple(replace(c, measured=False) if c.name == name else c for c in dataset.columns)
    coarser = replace(dataset, columns=columns)
    if coarser.distinct_rows == dataset.distinct_rows or coarser.copies_by_chance:
        return dataset
    text = (
        f"Leaving {quoted([name])} aside, there are {count(coarser.distinct_rows, 'distinct row')} "
        f"of {len(coarser):,}; by default, copies of a row stay in one fold."
    )
    others = [finding for finding in dataset.findings if finding.topic != "copies"]
    return coarser.with_findings([*others, Finding("copies", text)])


def guess_number(table: Table, roles: Roles) -> str:
    """A numeric column that is named like a target, or else the last one."""
    taken = {
        table.find(name) for name in (*(roles.features or ()), *roles.drop, roles.group) if name
    }
    numeric = [n for n, kind in table.kinds.items() if kind == "numeric" and n not in taken]
    if {"x", "y"} <= {name.casefold() for name in numeric[:-1]}:
        numeric = [name for name in numeric if name.casefold() != "y"]  # Here y is a coordinate.
    for name in [*(name for name in numeric if is_obvious_target(table, name)), *numeric[::-1]]:
        values = table.frame[name]
        if values.nunique() > 1 and not naming(name, values, table.units.get(name, "")):
            return name
    raise AssayError("No column holds a number to predict. Name one (--target).")


def number_of(dataset: Dataset) -> str | None:
    """The numeric column that this table's classes were cut from, if they were."""
    if not (dataset.roles.bins or dataset.roles.cuts):
        return None
    return chosen_target(dataset.table, dataset.roles) if dataset.table else dataset.roles.target


def numbers_in(dataset: Dataset) -> list[str]:
    """The columns that could be predicted, the likeliest first."""
    names = [c.name for c in dataset.columns if c.kind == "numeric" and c.measured]
    first = number_of(dataset)
    if table := dataset.table:
        if first is None and table.kinds.get(dataset.target) == "numeric":
            first = dataset.target
        elif first is None and names:
            first = guess_number(table, Roles())
    return list(dict.fromkeys([first, *names] if first else names))


def predicting(dataset: Dataset, name: str) -> Dataset:
    """A table that is already loaded, turned to predict one of its numbers."""
    return _predicting(dataset, name, dataset.table and _fingerprint(dataset.table))


def _fingerprint(table: Table) -> Hashable:
    """Rows without a class are outside a dataset's digest, yet may hold the number to predict."""
    cells = table.content or pd.util.hash_pandas_object(table.frame).to_numpy().tobytes()
    return hash(cells), table.reading


@cached
def _predicting(dataset: Dataset, name: str, whole_table: Hashable) -> Dataset:
    roles = dataset.roles
    features = roles.features and tuple(each for each in roles.features if each != name)
    drop = tuple(each for each in roles.drop if each != name)
    roles = replace(
        roles, target=name, features=features, drop=drop, group=dataset.group or roles.group
    )
    turned = numeric_dataset(dataset.table or read_table(dataset.frame), roles)
    return replace(turned, name=dataset.name, origin=dataset.origin, credit=dataset.credit)
