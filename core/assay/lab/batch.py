"""Grading every row of a file."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from assay.arrays import Flags
from assay.data.choices import Kind
from assay.data.findings import quoted
from assay.data.reading import read_table
from assay.data.summary import rows_as_typed
from assay.data.table import Table, find_column
from assay.errors import AssayError
from assay.lab.desk import Desk
from assay.lab.fields import LARGEST, Readings, range_behind, rounded
from assay.lab.grading import Grades
from assay.lab.limits import OUTCOMES, SCOPE, outcomes
from assay.lab.salt import name_key, recognise
from assay.words import count, listing

_FAR_ABOVE_A_FRACTION = 10


@dataclass(frozen=True)
class Batch:
    desk: Desk
    table: Table
    columns: Mapping[str, str]
    """For each of the model's columns, the file's."""
    readings: Readings
    grades: Grades

    @property
    def summary(self) -> str:
        graded, rows = self.grades.graded, len(self.table)
        review = int((self.grades.needs_review & graded).sum())
        return f"{graded.sum():,} of {count(rows, 'row')} graded; {review:,} of those to review."

    @property
    def notes(self) -> list[str]:
        renamed = [
            f"{quoted([theirs])} as {quoted([ours])}"
            for ours, theirs in self.columns.items()
            if name_key(ours) != name_key(theirs)
        ]
        # The reader would call an unreadable cell missing, but here its row goes ungraded.
        read = [
            f.text for f in self.table.findings if f.level != "detail" and f.topic != "unreadable"
        ]
        read += [f"Read {listing(renamed, 10)}."] if renamed else []
        return [*self.desk.warnings, *read, *([SCOPE] if self.desk.limits else [])]

    def answers(self) -> pd.DataFrame:
        """What the desk adds to each row."""
        grades, limits = self.grades, self.desk.limits
        texts = [check.text for check in grades.checks]
        answers = {
            "Suggested grade": pd.Categorical.from_codes(
                grades.suggested, pd.Index(grades.classes)
            ),
            "Plausible grades": _joined(list(grades.plausible.T), grades.classes, ", "),
            "Needs review": grades.needs_review,
            "Flags": _joined([check.rows for check in grades.checks], texts, " ") if texts else "",
        }
        for limit in limits.limits if limits else ():
            codes = outcomes(limit, self.readings, self.desk.salt)
            answers[limit.title] = pd.Categorical.from_codes(codes, pd.Index(OUTCOMES))
        for at, grade in enumerate(grades.classes):
            answers[f"Probability of {grade}"] = grades.probabilities[:, at]
        return pd.DataFrame(answers, index=self.table.frame.index, copy=False)

    def frame(self) -> pd.DataFrame:
        """The file's own columns as they were typed, then the answers and what they rest on."""
        given = rows_as_typed(self.table, mixed=True).rename_axis(None)
        for name, values in given.select_dtypes(float).items():
            if ((values % 1 == 0) & (values.abs() < 2**53) | values.isna()).all():
                given[name] = values.astype("Int64")  # Sample 12, not sample 12.0.
        about = {
            "Model": self.desk.model.title,
            "Limits": self.desk.limits.title if self.desk.limits else "",
            "Warning": " ".join(self.desk.warnings),
        }
        answers = self.answers()
        if long_rows := self.table.long_rows:
            join = (self.table.detected.separator or ",").join
            answers["Line as typed"] = pd.Series({at: join(row) for at, row in long_rows.items()})
        for name, text in about.items():
            if text:
                answers[name] = pd.Categorical([text]).repeat(len(answers))
        # A file that was graded before already has columns of these names.
        taken = {name: f"{name} (file)" for name in given.columns if name in answers.columns}
        return pd.concat([given.rename(columns=taken), answers], axis=1)

    def predictions(self) -> list[dict[str, Any]]:
        """What `assay predict --json` prints for each row."""
        grades, classes = self.grades, self.grades.classes
        flags: list[list[str]] = [[] for _ in range(len(self.table))]
        for check in grades.checks:
            for row in np.flatnonzero(check.rows).tolist():
                flags[row].append(check.text)
        arrays = grades.suggested, grades.probabilities, grades.plausible, grades.needs_review
        rows = zip(
            self.table.frame.index.tolist(), *(a.tolist() for a in arrays), flags, strict=True
        )
        return [
            {
                "line": line,
                "label": classes[best] if best >= 0 else None,
                "probabilities": dict(zip(classes, shares, strict=True)) if best >= 0 else {},
                "plausible": [name for name, kept in zip(classes, plausible, strict=True) if kept],
                "needs_review": review,
                "flags": found,
            }
            for line, best, shares, plausible, review, found in rows
        ]


def match_columns(
    desk: Desk, table: Table, given: Mapping[str, str] | None = None
) -> dict[str, str]:
    """The file's column for each of the model's that has one: as given, by name, or as salt."""
    inputs = desk.model.inputs
    matched = {
        find_column(ours, inputs): table.find(theirs) for ours, theirs in (given or {}).items()
    }

    def pair(key_of_ours: Callable[[str], object], key_of_theirs: Callable[[str], object]) -> None:
        taken = set(matched.values())
        ours = _by_key([name for name in inputs if name not in matched], key_of_ours)
        theirs = _by_key([name for name in table.kinds if name not in taken], key_of_theirs)
        matched.update({name: theirs[key] for key, name in ours.items() if key in theirs})

    pair(str, str)
    pair(name_key, name_key)
    our_salt = {column: reading for reading, column in desk.salt.items()}
    in_per_cent = (name for name in table.kinds if table.units.get(name, "%") == "%")
    their_salt = {column: reading for reading, column in recognise(in_per_cent).items()}
    pair(our_salt.get, their_salt.get)
    return {name: matched[name] for name in inputs if name in matched}


def grade_table(desk: Desk, table: Table, given: Mapping[str, str] | None = None) -> Batch:
    """`given` names the file's column for those of the model's that are called something else."""
    columns = match_columns(desk, table, given)
    if missing := [name for name in desk.model.inputs if name not in columns]:
        if table.detected.header_rows == 0 and not given:
            raise AssayError(
                f"The file has no header. Add a first line that names {quoted(missing, 20)}, or "
                "say which column holds each (--map 'MODEL_COLUMN=Column 1')."
            )
        spare = [name for name in table.kinds if name not in columns.values()]
        raise AssayError(
            f"The model needs {quoted(missing, 20)}, which the file lacks. "
            + (f"Its other columns are {quoted(spare)}. " if spare else "")
            + "Add what is missing, or say which column holds it (--map MODEL_COLUMN=FILE_COLUMN)."
        )
    if len(set(columns.values())) < len(columns):
        raise AssayError("One column of the file cannot stand for two of the model's.")
    for ours, theirs in columns.items():
        unit, other = desk.model.dataset.column(ours).unit, table.units.get(theirs)
        if unit and other and name_key(unit) != name_key(other):
            raise AssayError(f"{quoted([theirs])} is in {other}, but the model needs it in {unit}.")
    table = _as_the_model_reads(desk, table, columns)
    readings = _readings(table, columns)
    _refuse_fractions(desk, readings, columns)
    return Batch(desk, table, columns, readings, desk.grade(readings))


def _as_the_model_reads(desk: Desk, table: Table, columns: Mapping[str, str]) -> Table:
    """A few new rows are too little to guess a column's kind from, and the model knows it."""
    model = desk.model
    kinds: dict[str, Kind] = {
        theirs: model.dataset.column(ours).kind
        for ours, theirs in columns.items()
        if table.kinds[theirs] != model.dataset.column(ours).kind
    }
    if not kinds and table.reading.below_limit == model.below_limit:
        return table
    stated = tuple((dict(table.reading.kinds) | kinds).items())
    reading = replace(table.reading, kinds=stated, below_limit=model.below_limit)
    return read_table(table.content or rows_as_typed(table, mixed=True), reading, name=table.name)


def _refuse_fractions(desk: Desk, readings: Readings, columns: Mapping[str, str]) -> None:
    """XLS and ODS give 0.93 for a cell shown as 93%, and so does a sheet that lost its formats."""
    for field in desk.fields:
        if field.percentage and field.seen and field.seen[0] > _FAR_ABOVE_A_FRACTION:
            most = np.fmax.reduce(readings.numbers(field.name))
            if 0 < most <= 1:
                raise AssayError(
                    f"{quoted([columns[field.name]])} holds fractions such as {rounded(most)}, but "
                    f"the model needs per cent, such as {rounded(most * 100)}. If the cells are "
                    "formatted as percentages, save the file as XLSX or CSV."
                )


def _readings(table: Table, columns: Mapping[str, str]) -> Readings:
    values = {ours: table.frame[theirs] for ours, theirs in columns.items()}
    names = {theirs: ours for ours, theirs in columns.items()}
    ranges: dict[str, dict[int, tuple[float, float]]] = {}
    unreadable: dict[str, list[int]] = {}
    odd = table.odd_cells
    odd = odd[odd["column"].isin(list(names))] if len(odd) else odd
    rows = table.frame.index.get_indexer(pd.Index(odd["line"])).tolist()
    cells = zip(rows, odd["column"], odd["typed"], odd["status"], odd["limit"], strict=True)
    for row, theirs, typed, status, limit in cells:
        if status == "unreadable":
            unreadable.setdefault(names[theirs], []).append(row)
        elif status != "missing":
            behind = range_behind(typed, status == "below", limit)
            ranges.setdefault(names[theirs], {})[row] = behind
    for name, column in values.items():
        if column.dtype.kind == "f" and (huge := np.abs(column.to_numpy()) > LARGEST).any():
            unreadable.setdefault(name, []).extend(np.flatnonzero(huge).tolist())
            values[name] = column.mask(huge)
    too_long = np.searchsorted(table.frame.index, list(table.long_rows)).tolist()
    return Readings(pd.DataFrame(values, copy=False), ranges, unreadable, too_long)


def _by_key(names: Sequence[str], key: Callable[[str], object]) -> dict[object, str]:
    """Leaves out names with no key, and those that share one, which would be a guess."""
    found: dict[object, list[str]] = {}
    for name in names:
        found.setdefault(key(name), []).append(name)
    return {each: alike[0] for each, alike in found.items() if each and len(alike) == 1}


def _joined(marks: Sequence[Flags], texts: Sequence[str], between: str) -> "pd.Categorical[str]":
    """For each row, the texts marked for it. Each combination is written only once."""
    codes = np.zeros(len(marks[0]), dtype=np.int64)
    for start in range(0, len(marks), 16):  # Renumbered before the bits run out.
        bits = sum(
            marked * np.uint16(1 << at) for at, marked in enumerate(marks[start : start + 16])
        )
        codes = pd.factorize(codes << 16 | bits)[0]
    examples = np.empty(codes.max() + 1, dtype=np.intp)
    examples[codes] = np.arange(len(codes))
    patterns, words = np.array([marked[examples] for marked in marks]).T, np.array(texts, object)
    return pd.Categorical([between.join(words[pattern]) for pattern in patterns]).take(codes)
