"""A table whose columns have roles: what every score is computed from."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal

import numpy as np
import pandas as pd

from assay.arrays import Floats, Ints
from assay.data.cells import number_labels
from assay.data.choices import Kind as Kind
from assay.data.choices import Roles
from assay.data.copies import arise_by_chance, number_copies
from assay.data.findings import Finding
from assay.data.labels import label_key
from assay.data.table import Table
from assay.errors import unknown

Role = Literal["feature", "target", "ignored"]
Origin = Literal["file", "real", "simulated", "reconstructed"]


@dataclass(frozen=True)
class Column:
    name: str
    kind: Kind
    role: Role
    measured: bool = True
    """Whether it describes the sample, ticked or not. Identifiers and the target do not."""
    reason: str = ""
    """Why it is ignored."""
    unit: str = ""


@dataclass(frozen=True, eq=False)
class Dataset:
    """The rows that can be scored, with every column of the file.

    `frame` is indexed by each row's line in the file. Numeric columns are float64 with NaN for
    missing; categorical ones, the target among them, are pandas categories of strings.
    """

    name: str
    frame: pd.DataFrame
    columns: tuple[Column, ...]
    group: str | None = None
    """The column, such as a lot, whose rows stay in one fold."""
    notes: tuple[str, ...] = ()
    origin: Origin = "file"
    credit: str = ""
    table: Table | None = field(default=None, repr=False)
    roles: Roles = field(default_factory=Roles)
    """`build_dataset(table, roles)` gives this Dataset again."""
    findings: tuple[Finding, ...] = field(default=(), repr=False)
    """What was found on the way here. `checks.check` looks further."""

    def __len__(self) -> int:
        return len(self.frame)

    def column(self, name: str) -> Column:
        if name not in self._by_name:
            raise unknown("column", name, self._by_name)
        return self._by_name[name]

    @cached_property
    def _by_name(self) -> dict[str, Column]:
        return {column.name: column for column in self.columns}

    @cached_property
    def target(self) -> str:
        return next(column.name for column in self.columns if column.role == "target")

    @cached_property
    def features(self) -> tuple[str, ...]:
        return tuple(column.name for column in self.columns if column.role == "feature")

    @cached_property
    def numeric_features(self) -> tuple[str, ...]:
        return tuple(name for name in self.features if self.column(name).kind == "numeric")

    @cached_property
    def classes(self) -> tuple[str, ...]:
        return tuple(self.frame[self.target].cat.categories)

    @cached_property
    def y(self) -> Ints:
        """Each row's position in `classes`."""
        return self.frame[self.target].cat.codes.to_numpy(dtype=np.intp)

    @property
    def caveat(self) -> str:
        """What must stand beside any number from rows that were not really measured."""
        if self.origin in ("file", "real"):
            return ""
        return f"These rows are {self.origin}, not real measurements."

    @cached_property
    def digest(self) -> str:
        """A digest of every cell and role: equal digests give equal results."""
        digest = hashlib.sha256(repr((self.columns, self.group)).encode())
        digest.update(self.frame.index.to_numpy(dtype=np.int64).tobytes())
        for column in self.columns:
            values = self.frame[column.name]
            if column.kind == "text":
                digest.update(repr(values.tolist()).encode())
            elif column.kind == "categorical":
                digest.update(repr(values.cat.categories.tolist()).encode())
                digest.update(values.cat.codes.to_numpy().tobytes())
            else:
                digest.update(np.ascontiguousarray(values.to_numpy()).view(np.uint8).data)
        return digest.hexdigest()

    @cached_property
    def copies(self) -> Ints:
        """A number from 0 up for each row, shared by rows equal in every measured column."""
        return number_copies(self._measurements)

    @property
    def distinct_rows(self) -> int:
        return int(self.copies.max()) + 1

    @cached_property
    def copies_by_chance(self) -> bool:
        """Whether equal rows are different samples that happen to agree."""
        return arise_by_chance(self._measurements, self.copies, self.y)

    @property
    def _measurements(self) -> pd.DataFrame:
        return self.frame[[column.name for column in self.columns if column.measured]]

    def categories(self, name: str) -> tuple[str, ...] | None:
        """The values of a categorical column in code order, or None for a numeric one."""
        if self.column(name).kind == "numeric":
            return None
        return tuple(self.frame[name].cat.categories)

    def matrix(self, names: Sequence[str]) -> Floats:
        """The named columns as numbers: categories as their codes, missing values as NaN."""
        return encode(self.frame, names, [self.categories(name) for name in names])

    def take(self, rows: Ints) -> "Dataset":
        """The rows at these positions, with the same columns and classes."""
        return replace(self, frame=self.frame.iloc[rows], table=None)

    def with_findings(self, findings: Sequence[Finding]) -> "Dataset":
        notes = tuple(finding.text for finding in findings if finding.level != "detail")
        noted = replace(self, findings=tuple(findings), notes=notes)
        vars(noted).update(vars(self) | vars(noted))  # What is already worked out still holds.
        return noted

    def __getstate__(self) -> dict[str, object]:
        """Worker processes need the rows, but not the file that they came from."""
        return vars(self) | {"table": None, "findings": ()}


def encode(
    frame: pd.DataFrame, names: Sequence[str], categories: Sequence[tuple[str, ...] | None]
) -> Floats:
    """Columns of `frame` as one matrix. A value outside its `categories` counts as missing."""
    matrix = np.empty((len(frame), len(names)), order="F")
    for index, (name, known) in enumerate(zip(names, categories, strict=True)):
        if known is None:
            matrix[:, index] = frame[name].to_numpy(dtype=float)
        else:
            matrix[:, index] = _codes(frame[name], known)
    return matrix


def _codes(values: "pd.Series", known: tuple[str, ...]) -> Floats:
    """A new file may spell a label in another case, or hold labels that look like numbers."""
    numeric = values.dtype.kind in "iuf"
    labels = number_labels(values.to_numpy(dtype=float)) if numeric else pd.Categorical(values)
    exact = {label: code for code, label in enumerate(known)}
    found = [exact.get(label, np.nan) for label in labels.categories.tolist()]
    if np.isnan(found).any():
        alike = {label_key(label): code for label, code in exact.items()}
        found = [
            exact.get(label, alike.get(label_key(str(label)), np.nan))
            for label in labels.categories
        ]
    codes: Floats = np.array([*found, np.nan])[labels.codes]
    return codes
