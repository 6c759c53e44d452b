"""A table whose columns have roles: what every score is computed from."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

import numpy as np
import pandas as pd

from assay.arrays import Floats, Ints
from assay.errors import unknown

Kind = Literal["numeric", "categorical", "date", "text"]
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
        for column in self.columns:
            values = self.frame[column.name]
            if column.kind == "numeric":
                digest.update(values.to_numpy().tobytes())
            else:
                digest.update(pd.util.hash_pandas_object(values, index=False).to_numpy().tobytes())
        digest.update(repr(self.classes).encode())
        return digest.hexdigest()

    @cached_property
    def copies(self) -> Ints:
        """A number from 0 up for each row, shared by rows equal in every measured column."""
        measured = [column.name for column in self.columns if column.measured]
        hashes = pd.util.hash_pandas_object(self.frame[measured], index=False)
        return pd.factorize(hashes)[0]

    @property
    def distinct_rows(self) -> int:
        return int(self.copies.max()) + 1

    @cached_property
    def copies_by_chance(self) -> bool:
        """Whether equal rows are different samples that happen to agree."""
        return all(c.kind == "categorical" for c in self.columns if c.measured)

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
        return replace(self, frame=self.frame.iloc[rows])


def encode(
    frame: pd.DataFrame, names: Sequence[str], categories: Sequence[tuple[str, ...] | None]
) -> Floats:
    """Columns of `frame` as one matrix. A value outside its `categories` counts as missing."""
    matrix = np.empty((len(frame), len(names)), order="F")
    for index, (name, known) in enumerate(zip(names, categories, strict=True)):
        if known is None:
            matrix[:, index] = frame[name].to_numpy(dtype=float)
        else:
            codes = frame[name].astype("category").cat.set_categories(known).cat.codes.to_numpy()
            matrix[:, index] = np.where(codes < 0, np.nan, codes)
    return matrix
