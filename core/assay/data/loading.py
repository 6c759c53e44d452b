"""From a file or a frame to a Dataset."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from assay.arrays import Flags
from assay.data import labels
from assay.data.choices import Reading, Roles
from assay.data.dataset import Column, Dataset, Origin
from assay.data.findings import Finding, Fix, on_lines, quoted
from assay.data.leaks import gives_away, sample_rows
from assay.data.limits import CLASSES
from assay.data.provenance import provenance
from assay.data.reading import Source, read_table
from assay.data.roles import assign_roles, ignoring
from assay.data.table import Table
from assay.data.target import guess_target, is_obvious_target
from assay.errors import AssayError
from assay.words import count, listing

FEWEST_IN_CLASS = 2
"""One row to learn from and one to test on."""


class NoFeature(labels.Unscorable):
    """Every column is ignored. `dataset` says why."""

    def __init__(self, message: str, dataset: Dataset) -> None:
        super().__init__(message)
        self.dataset = dataset


def load(
    source: Source,
    *,
    target: str | None = None,
    group: str | None = None,
    features: Sequence[str] | None = None,
    drop: Sequence[str] = (),
    bins: int | None = None,
    reading: Reading | None = None,
    name: str = "",
    origin: Origin = "file",
    credit: str = "",
) -> Dataset:
    """Read a table and give its columns their roles. Whatever is not said is guessed."""
    roles = Roles(target, group, None if features is None else _names(features), _names(drop), bins)
    table = read_table(source, reading, name=name)
    return build_dataset(table, roles, origin=origin, credit=credit)


def build_dataset(
    table: Table, roles: Roles | None = None, *, origin: Origin = "file", credit: str = ""
) -> Dataset:
    """The rows of a table that can be scored, in the file's order."""
    if origin == "file" and table.content and (bundled := provenance(table.content)):
        origin, credit = bundled
    roles = _with_real_names(roles or Roles(), table)
    source = chosen_target(table, roles)
    frame = table.frame.copy(deep=False)
    findings = [f for f in table.findings if f.columns != (source,) or _binning(roles)]
    if roles.target is None and not is_obvious_target(table, source):
        text = f"{quoted([source])} was taken as the target, because it most looks like classes."
        findings.append(Finding("target", text, columns=(source,)))

    target = _free_name(f"{source} range", table) if _binning(roles) else source
    if target != source:
        frame = frame.reindex(columns=[*frame.columns, target])  # Inserting warns on wide tables.
    frame[target] = _classes(table, source, roles)
    if roles.merge_labels and table.format != "ARFF":
        findings += _merge_spellings(frame, target, roles)
    scored, left_out = _scorable(frame[target])
    frame = frame if scored.all() else frame[scored]
    frame[target] = frame[target].cat.remove_unused_categories()

    y = frame[target].cat.codes.to_numpy(dtype=np.intp)
    others, group, decisions = assign_roles(table, frame, source, roles, y)
    columns = {column.name: column for column in others}
    for name, column in columns.items():
        if name == group or (column.role == "feature" and column.kind == "text"):
            frame[name] = labels.as_labels(table, name)[scored].remove_unused_categories()
            columns[name] = replace(column, kind="categorical")
    unit = table.units.get(source, "")
    columns[source] = Column(source, "numeric", "ignored", False, "cut into the target", unit)
    columns[target] = Column(target, "categorical", "target", False)

    ordered = tuple(columns[name] for name in frame.columns)
    dataset = Dataset(table.name, frame, ordered, group, (), origin, credit, table, roles)
    _require_a_feature(dataset)
    found = [*findings, *left_out, *decisions, *_copies(dataset), *_giveaways(dataset, roles)]
    return dataset.with_findings(found)


def chosen_target(table: Table, roles: Roles) -> str:
    """The column of the file that the classes come from."""
    roles = _with_real_names(roles, table)
    taken = {*(roles.features or ()), *roles.drop, roles.group or ""}
    return roles.target or guess_target(table, taken)


def _names(names: Sequence[str]) -> tuple[str, ...]:
    return (names,) if isinstance(names, str) else tuple(names)


def _binning(roles: Roles) -> bool:
    return bool(roles.bins or roles.cuts)


def _free_name(name: str, table: Table) -> str:
    return _free_name(f"{name}'", table) if name in table.kinds else name


def _with_real_names(roles: Roles, table: Table) -> Roles:
    roles = replace(
        roles,
        target=None if roles.target is None else table.find(roles.target),
        group=roles.group and table.find(roles.group),
        features=roles.features and tuple(map(table.find, roles.features)),
        drop=tuple(map(table.find, roles.drop)),
    )
    uses = {"the target": [roles.target], "the group": [roles.group], "a feature": roles.features}
    for name in filter(None, (roles.target, roles.group)):
        both = [use for use, names in uses.items() if name in (names or ())]
        if len(both) > 1:
            raise AssayError(f"{quoted([name])} cannot be both {both[0]} and {both[1]}.")
    if roles.target in roles.drop:
        raise AssayError(f"{quoted([roles.target])} is the target, so it cannot be ignored.")
    return roles


def _classes(table: Table, name: str, roles: Roles) -> pd.Categorical:
    numeric = table.kinds[name] == "numeric"
    if _binning(roles):
        if not numeric:
            raise AssayError(f"{quoted([name])} does not hold numbers, so it cannot be binned.")
        return labels.binned(table.frame[name].to_numpy(), roles)
    if numeric and labels.is_continuous(table.frame[name].to_numpy()):
        raise labels.ContinuousTarget(name)
    return labels.as_labels(table, name)


def _merge_spellings(frame: pd.DataFrame, target: str, roles: Roles) -> Iterator[Finding]:
    """Changes `frame`."""
    for name in frame.select_dtypes("category").columns:
        before = frame[name]
        merged, spellings = labels.merge_spellings(pd.Categorical(before))
        if spellings:
            frame[name] = merged
            pairs = listing(f"{quoted([old])} as {quoted([new])}" for old, new in spellings.items())
            yield Finding(
                "spellings",
                f"In {quoted([name])}, spellings of one label were merged: {pairs}.",
                "note" if name == target else "detail",
                tuple(frame.index[before.isin(list(spellings))].tolist()),
                (name,),
                Fix("Keep them apart", replace(roles, merge_labels=False), ("--keep-spellings",)),
            )


def _scorable(classes: "pd.Series") -> tuple[Flags, list[Finding]]:
    """The rows that can be scored, and why the others cannot."""
    name = quoted([classes.name])
    blank = classes.isna().to_numpy()
    sizes = classes.value_counts(sort=False)
    sizes = sizes[sizes > 0]
    small = sizes.index[sizes < FEWEST_IN_CLASS].tolist()
    _require_classes(name, sizes, small)
    lonely = classes.isin(small).to_numpy()

    findings = []
    if lines := tuple(classes.index[blank].tolist()):
        text = f"Left out {count(len(lines), 'row')} with no label in {name} ({on_lines(lines)})."
        findings.append(Finding("unlabelled", text, lines=lines))
    if lines := tuple(classes.index[lonely].tolist()):
        text = (
            f"Class {quoted(small)} has one row ({on_lines(lines)}), which was left out"
            if len(small) == 1
            else f"Classes {quoted(small)} have one row each ({on_lines(lines)}) and were left out"
        )
        text += ": a class needs one row to learn from and another to test on."
        findings.append(Finding("rare", text, lines=lines))
    return ~(blank | lonely), findings


def _require_classes(name: str, sizes: "pd.Series[int]", small: list[str]) -> None:
    other = "choose another target (--target)"
    if sizes.empty:
        raise labels.Unscorable(f"No row has a label in {name}. Fill it in, or {other}.")
    if len(sizes) == 1:
        raise labels.Unscorable(
            f"{name} has only one class, {quoted(sizes.index)}, so there is nothing to tell "
            f"apart. Add rows of another class, or {other}."
        )
    if len(sizes) > CLASSES:
        raise labels.Unscorable(
            f"{name} has {len(sizes):,} different values, and the limit is {CLASSES} classes. "
            f"Merge some, or {other}."
        )
    if len(sizes) - len(small) < 2:
        raise labels.Unscorable(
            f"{name} needs two classes of at least {FEWEST_IN_CLASS} rows each, but there is only "
            f"one row of {quoted(small)}. Add rows, or {other}."
        )


def _require_a_feature(dataset: Dataset) -> None:
    if dataset.features:
        return
    ignored = [f"{quoted([c.name])} ({c.reason})" for c in dataset.columns if c.role == "ignored"]
    cause = (
        f"every column but the target is ignored: {listing(ignored)}. "
        "Add a measurement, or choose a column as a feature (--feature)."
        if ignored
        else f"the only column is {quoted([dataset.target])}. "
        "If the file has more, choose its separator (--separator)."
    )
    raise NoFeature(f"There is no usable feature, because {cause}", dataset)


def _copies(dataset: Dataset) -> Iterator[Finding]:
    rows, distinct = len(dataset), dataset.distinct_rows
    if distinct == rows:
        return
    twins = np.flatnonzero(np.bincount(dataset.copies)[dataset.copies] > 1)
    side_by_side = twins[np.argsort(dataset.copies[twins], kind="stable")]
    lines = tuple(dataset.frame.index[side_by_side].tolist())
    text = f"There are {count(distinct, 'distinct row')} of {rows:,}"
    if dataset.copies_by_chance:
        text += (
            ", as chance gives with such coarse columns, so equal rows count as different samples."
        )
        yield Finding("copies", text, "detail", lines)
    else:
        text += "; by default, copies of a row stay in one fold."
        yield Finding("copies", text, lines=lines)


def _giveaways(dataset: Dataset, roles: Roles) -> Iterator[Finding]:
    rows = sample_rows(len(dataset))
    if not dataset.copies_by_chance:
        rows = rows[np.sort(np.unique(dataset.copies[rows], return_index=True)[1])]
    measured = [name for name in dataset.features if dataset.column(name).measured]
    part = dataset.take(rows)
    names = tuple(
        name
        for name, values in zip(measured, part.matrix(measured).T, strict=True)
        if gives_away(values, dataset.column(name).kind != "numeric", part.y)
    )
    # Where many columns do it, the classes are simply far apart.
    if 0 < len(names) <= max(1, min(3, len(measured) // 3)) and len(measured) > 1:
        yield Finding(
            "giveaway",
            f"{quoted(names)} alone gives the target away; ignore it if it is only known once the "
            "class is.",
            "warning",
            columns=names,
            fix=ignoring(names, roles),
        )
