"""The cells of a file, whatever its format, before anything is known about their meaning."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from assay.arrays import Flags, Ints

BLANKS = " \t\r\n\xa0\u2007\u2009\u202f\u3000\u200b\ufeff"


@dataclass(frozen=True)
class Grid:
    columns: list[pa.Array]
    """Text without blanks around it, and '' for an empty cell; or float64, if already parsed."""
    lines: Ints
    stored: list[Flags] | None = None
    """The cells that a workbook stores as numbers, whose point is always a decimal point."""
    widths: Ints | None = None
    """How many cells each line of a text file has."""
    merges: tuple[tuple[int, int, int], ...] = ()
    """The column, first line and last line of each cell that is merged downwards."""

    def __len__(self) -> int:
        return len(self.lines)

    def rows(self, start: int, stop: int) -> list[tuple[str, ...]]:
        cells = (column[start:stop].to_pylist() for column in self.columns)
        return list(zip(*cells, strict=True))

    def keep(self, rows: Flags) -> "Grid":
        at = np.flatnonzero(rows)
        if len(at) and at[-1] - at[0] + 1 == len(at):  # A slice copies nothing.
            columns = [column.slice(at[0], len(at)) for column in self.columns]
        else:
            columns = [column.take(at) for column in self.columns]
        return replace(
            self,
            columns=columns,
            lines=self.lines[at],
            stored=self.stored and [flags[at] for flags in self.stored],
            widths=None if self.widths is None else self.widths[at],
        )

    def with_merges_filled(self) -> "Grid":
        """A grade merged over four rows is the grade of all four."""
        sources: dict[int, Ints] = {}
        for at, first, last in self.merges:
            start, stop = np.searchsorted(self.lines, [first, last + 1])
            if start < stop and self.lines[start] == first:
                if at not in sources:
                    sources[at] = np.arange(len(self))
                sources[at][start:stop] = start
        columns, stored = list(self.columns), self.stored and list(self.stored)
        for at, rows in sources.items():
            columns[at] = columns[at].take(rows)
            if stored:
                stored[at] = stored[at][rows]
        return replace(self, columns=columns, stored=stored)

    def without_empty_rows(self) -> "Grid":
        used = np.zeros(len(self), dtype=bool)
        for column in self.columns:
            used |= filled(column)
            if used.all():
                return self
        return self.keep(used)


def grid_of(rows: Sequence[Sequence[str]], lines: Ints | None = None) -> Grid:
    columns = [trimmed(pa.array(cells, pa.string())) for cells in zip_longest(*rows, fillvalue="")]
    return Grid(columns, np.arange(1, len(rows) + 1) if lines is None else lines)


def trimmed(cells: pa.Array) -> pa.Array:
    """Without blanks around each cell. Most columns have none, and their bytes show it at once."""
    data = np.frombuffer(cells.buffers()[2] or b"", dtype=np.int8)
    return pc.utf8_trim(cells, BLANKS) if len(data) and data.min() <= ord(" ") else cells


def filled(cells: pa.Array) -> Flags:
    if pa.types.is_floating(cells.type):
        return ~flags(cells.is_null(nan_is_null=True))
    return flags(pc.not_equal(cells, ""))


def flags(mask: pa.Array) -> Flags:
    result: Flags = mask.to_numpy(zero_copy_only=False)
    return result
