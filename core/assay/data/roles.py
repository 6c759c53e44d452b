"""Giving each column its role, and saying why when it is not a feature."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from assay.arrays import Ints
from assay.data.choices import Roles
from assay.data.dataset import Column
from assay.data.findings import Finding, Fix, Level, quoted
from assay.data.identifiers import naming, words_of
from assay.data.leaks import disagreement, gives_away, restates, sample_rows
from assay.data.table import Table
from assay.data.target import is_another_outcome
from assay.errors import AssayError

CHOSEN = "your choice"
GROUP = "the group column"
_FEWEST_GROUPS = 4
_FEWEST_SUBJECTS = 10
"""A column of fewer words that settles the class may well be a real trait, such as a smell."""
_DATES = {"date", "datetime", "timestamp", "datum", "tanggal", "fecha"}
_FIRST_SERIAL_DATE = 10_000
"""A spreadsheet counts days from 1900. Dates such as 20240131 are larger still."""
_REMARKS = {"note", "notes", "comment", "comments", "remark", "remarks", "keterangan"}


@dataclass(frozen=True)
class _Reason:
    sentence: str
    """With {} for the columns' names, in words that suit one column or several."""
    level: Level = "note"
    measured: bool = False


REASONS = {
    "row number": _Reason("Ignored {}: a row number says nothing about a new sample."),
    "identifier": _Reason("Ignored {}: an identifier says nothing about a new sample."),
    "repeated identifier": _Reason("Ignored {}: an identifier says nothing about a new sample."),
    "free text": _Reason("Ignored {}: names and free text are not measurements."),
    "date": _Reason("Ignored {}: a date says when a sample was taken, not what it is like."),
    "empty": _Reason("Ignored {}: every cell is empty.", "detail", True),
    "almost empty": _Reason("Ignored {}: only one or two cells are filled.", "detail"),
    "constant": _Reason("Ignored {}: every row has the same value.", "detail", True),
    "marked in the file": _Reason("Ignored {}, as the file asks.", "detail"),
    "the target again": _Reason("Ignored {}: it is the target under other names."),
    "another outcome": _Reason(
        "Ignored {}: it looks like another verdict on the sample, which a new one would not "
        "have yet.",
        measured=True,
    ),
}


def assign_roles(
    table: Table, frame: pd.DataFrame, target: str, roles: Roles, y: Ints
) -> tuple[list[Column], str | None, list[Finding]]:
    """The table's columns other than the target, the group column, and what was decided."""
    reasons = {name: _reason(table, frame[name], y) for name in table.kinds if name != target}
    usable = [name for name, why in reasons.items() if not why]
    subjects = [name for name in usable if _names_subjects(frame[name], y)]
    if subjects != usable:  # With nothing else to learn from, the table is meant as a look-up.
        reasons |= dict.fromkeys(subjects, "repeated identifier")
    if all(reasons.values()):  # A doubtful feature is better than none.
        doubtful = ("the target again", "another outcome")
        reasons = {name: "" if why in doubtful else why for name, why in reasons.items()}
    wanted = roles.features or ()
    repeated = [n for n, why in reasons.items() if why == "repeated identifier" and n not in wanted]
    group = roles.group or None
    if roles.group is None:
        group = next((name for name in repeated if _must_group(frame[name], y)), None)

    columns = []
    for name, why in reasons.items():
        measured = name != group and (not why or REASONS[why].measured)
        if name == group:
            why = GROUP
        elif name in roles.drop:
            why = why or CHOSEN
        elif roles.features is not None:
            why = "" if name in wanted else why or CHOSEN
        kind = table.kinds[name]
        if not why and kind == "date":
            raise AssayError(f"{quoted([name])} holds dates, which cannot be a feature.")
        unit = table.units.get(name, "")
        columns.append(Column(name, kind, "ignored" if why else "feature", measured, why, unit))
    findings = [
        *_group_findings(frame, repeated, group, roles),
        *_ignored_findings(columns, roles),
        *_insisted_findings(columns, reasons, roles),
    ]
    return columns, group, findings


def _reason(table: Table, values: "pd.Series", y: Ints) -> str:
    name = str(values.name)
    kind = table.kinds[name]
    if table.declared.get(name):
        return "marked in the file"
    if kind in ("date", "text"):
        return "date" if kind == "date" else _text_reason(values)
    distinct = values.nunique() if len(pd.unique(values.array[:50])) < 3 else None
    if distinct == 0:
        return "empty"
    if len(values) >= 10 and values.iloc[:10].count() <= 2 and values.count() <= 2:
        return "almost empty"
    # A tick or a blank, as in a shopping basket, is two values.
    if distinct == 1 and (kind == "numeric" or not values.hasnans):
        return "constant"
    words = set(words_of(name))
    if kind == "numeric" and words & _DATES and values.min() > _FIRST_SERIAL_DATE:
        return "date"
    if kind == "categorical" and words and words <= _REMARKS:
        return "free text"
    if restates(values, y):
        return "the target again"
    if named := naming(name, values, table.units.get(name, "")):
        return named
    return "another outcome" if is_another_outcome(table, name) else ""


def _text_reason(values: "pd.Series") -> str:
    some = values.dropna().iloc[:200]
    if len(some) and some.str.count(" ").mean() >= 1:
        return "free text"
    return "identifier" if values.nunique() > 0.9 * values.count() else "repeated identifier"


def _names_subjects(values: "pd.Series", y: Ints) -> bool:
    """Whether it holds many words that each keep to one class, as the names of animals would."""
    if not isinstance(values.dtype, pd.CategoricalDtype):
        return False
    if len(values.cat.categories) < _FEWEST_SUBJECTS or values.nunique() < _FEWEST_SUBJECTS:
        return False
    rows = sample_rows(len(y), len(y))
    codes = values.cat.codes.to_numpy()[rows]
    settles = gives_away(np.where(codes < 0, np.nan, codes), True, y[rows])
    return settles and _must_group(values, y)


def _must_group(values: "pd.Series", y: Ints) -> bool:
    """Rows of one lot that share their class would leak from training into testing."""
    codes, levels = pd.factorize(values)
    if len(levels) < _FEWEST_GROUPS or pd.Series(codes).groupby(y).nunique().min() < 2:
        return False
    rows = sample_rows(len(y), len(y))
    return disagreement(codes[rows], y[rows]) < 0.5


def _group_findings(
    frame: pd.DataFrame, repeated: list[str], group: str | None, roles: Roles
) -> Iterator[Finding]:
    if group and roles.group is None:
        yield Finding(
            "group",
            f"Rows with the same {quoted([group])} mostly share their class, so it is the group "
            "column: they stay in one fold.",
            columns=(group,),
            fix=Fix("Split them freely", replace(roles, group=""), ("--no-group",)),
        )
    for name in [] if group else repeated[:3]:
        yield Finding(
            "group",
            f"{quoted([name])} has {frame[name].nunique():,} values in {len(frame):,} rows; if "
            "rows that share one are related, it should be the group column.",
            "warning",
            columns=(name,),
            fix=Fix("Keep them in one fold", replace(roles, group=name), ("--group", name)),
        )


def _ignored_findings(columns: list[Column], roles: Roles) -> Iterator[Finding]:
    features = tuple(column.name for column in columns if column.role == "feature")
    for why, reason in REASONS.items():
        names = tuple(c.name for c in columns if c.reason == why and c.name not in roles.drop)
        if names:
            fix = None
            if why in ("another outcome", "the target again"):
                fix = Fix("Use as a feature", replace(roles, features=features + names))
            level = reason.level if roles.features is None else "detail"
            yield Finding(why, reason.sentence.format(quoted(names)), level, (), names, fix)


def _insisted_findings(
    columns: list[Column], reasons: dict[str, str], roles: Roles
) -> Iterator[Finding]:
    names = tuple(
        column.name
        for column in columns
        if column.role == "feature" and reasons[column.name] and not column.measured
    )
    if names:
        yield Finding(
            "insisted",
            f"You chose {quoted(names)} as a feature although it does not describe the sample, so "
            "scores may be far better than on new samples.",
            "warning",
            columns=names,
            fix=ignoring(names, roles),
        )


def ignoring(names: tuple[str, ...], roles: Roles) -> Fix:
    options = tuple(word for name in names for word in ("--drop", name))
    label = "Ignore it" if len(names) == 1 else "Ignore them"
    return Fix(label, replace(roles, drop=(*roles.drop, *names)), options)
