"""The columns of a table: their names, their kinds, and what was odd in their cells."""

import unicodedata
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import cached_property

import numpy as np
import pandas as pd
import pyarrow as pa

from assay.arrays import Flags
from assay.data import cells as read
from assay.data.cells import Cells
from assay.data.choices import Kind, Mark, Reading
from assay.data.findings import Finding, Level, on_lines, quoted
from assay.data.grid import filled
from assay.data.layout import Layout
from assay.data.numbers import AmbiguousNumber, number_text, parse_number
from assay.data.table import ODD_CELL, Table, find_column
from assay.words import count, listing

_MOST_NOTES = 4
_ROWS_WORTH_THREADS = 20_000


def type_columns(layout: Layout, reading: Reading, name: str) -> Table:
    names, findings = _distinct_names(layout)
    positions = {label: at for at, label in names.items()}
    stated = {positions[find_column(label, positions)]: kind for label, kind in reading.kinds}
    reader = _Reader(layout, reading, names, layout.kinds | stated)
    columns = {label: reader.column(at) for at, label in names.items()}

    lines = layout.body.lines
    frame = pd.DataFrame({label: c.values for label, c in columns.items()}, index=lines, copy=False)
    odd = [
        cells.odd.assign(line=lines[cells.odd.index], column=label)[list(ODD_CELL)]
        for label, cells in columns.items()
        if cells.odd is not None and len(cells.odd)
    ]
    odd_cells = pd.concat(odd, ignore_index=True) if odd else pd.DataFrame(columns=ODD_CELL)
    findings += [*reader.findings, *_odd_findings(odd_cells, reading)]
    if assumed := [label for label, cells in columns.items() if cells.day_first]:
        text = f"Dates such as 01/02/2024 in {quoted(assumed)} were read with the day first."
        findings.append(Finding("dates", text, "detail", columns=tuple(assumed)))
    units = {
        label: layout.units.get(at) or reader.units.get(at) or columns[label].unit
        for at, label in names.items()
    }
    return Table(
        name,
        frame,
        {label: cells.kind for label, cells in columns.items()},
        {label: unit for label, unit in units.items() if unit},
        odd_cells,
        (*layout.findings, *findings),
        reading=reading,
        detected=replace(
            reading,
            decimal=reading.decimal or ("," if "," in reader.marks_used else "."),
            skip=layout.skip,
            header_rows=layout.header_rows,
            footer_rows=layout.footer_rows,
        ),
        declared={names[at]: role for at, role in layout.roles.items() if at in names},
        long_rows=layout.long_rows,
    )


def _distinct_names(layout: Layout) -> tuple[dict[int, str], list[Finding]]:
    """The name of each column that has a name or a value, by position."""
    typed = {
        at: unicodedata.normalize("NFC", name)
        for at, (name, cells) in enumerate(zip(layout.names, layout.body.columns, strict=True))
        if name or not pa.types.is_string(cells.type) or filled(cells).any()
    }
    taken = set(typed.values())
    seen: Counter[str] = Counter()
    names, renamed = {}, []
    for place, (at, name) in enumerate(typed.items(), start=1):
        label = stem = name or f"Column {place}"
        seen[stem] += 1
        if seen[stem] > 1 or (not name and stem in taken):
            copy = max(seen[stem], 2)
            while (label := f"{stem} ({copy})") in taken:
                copy += 1
            renamed.append(label)
        taken.add(label)
        names[at] = label
    text = f"Some columns have the same name, so the later ones are called {quoted(renamed)}."
    return names, [Finding("names", text, columns=tuple(renamed))] if renamed else []


class _Reader:
    """Reads columns together, because one column's decimal mark explains another's."""

    def __init__(
        self, layout: Layout, reading: Reading, names: dict[int, str], kinds: dict[int, Kind]
    ) -> None:
        self.layout, self.reading, self.names = layout, reading, names
        self.findings: list[Finding] = []
        self.marks_used: set[Mark] = set()
        self.cells = {at: layout.body.columns[at] for at in names}
        with ThreadPoolExecutor() as pool:
            spread = pool.map if len(layout.body) > _ROWS_WORTH_THREADS else map
            self.plain = dict(
                zip(names, spread(read.plain_numbers, self.cells.values()), strict=True)
            )
        self.kinds: dict[int, Kind] = {}
        self.units: dict[int, str] = {}
        for at in names:
            self.kinds[at] = self._kind(at, kinds.get(at))

    def _kind(self, at: int, stated: Kind | None) -> Kind:
        if self.plain[at] is not None and stated not in ("date", "text"):
            return stated or "numeric"
        cells = self.cells[at] = read.as_strings(self.cells[at])
        kind = stated or read.guess_kind(cells)
        if stated == "numeric" or (stated is None and kind in ("categorical", "text")):
            self.cells[at], self.units[at] = read.without_unit(cells, stated is not None)
        return "numeric" if self.units.get(at) else kind

    def column(self, at: int) -> Cells:
        cells, kind = self.cells[at], self.kinds[at]
        if kind == "categorical":
            return read.read_categories(cells, self.layout.levels.get(at))
        if kind == "date":
            return read.read_dates(cells, self.reading.day_first)
        if kind == "text":
            return read.read_text(cells)
        plain = self.plain[at]
        commas = self.reading.decimal == "," or "," in self._marks_of_messy_columns
        doubt = (commas and pa.types.is_string(cells.type)) or self._may_be_thousands(at)
        if plain is not None and not doubt:
            return Cells("numeric", plain)
        mark = self.reading.decimal or self._mark(at)
        self.marks_used.add(mark)
        return read.read_numbers(cells, mark, self.reading.below_limit, self._stored(at))

    def _may_be_thousands(self, at: int) -> bool:
        typed = at not in self.layout.kinds and self.layout.body.stored is None
        return typed and read.may_group_by_points(self.cells[at])

    def _stored(self, at: int) -> Flags | None:
        return self.layout.body.stored[at] if self.layout.body.stored else None

    def _marks(self, at: int) -> set[Mark]:
        if self.kinds[at] != "numeric" or not pa.types.is_string(self.cells[at].type):
            return set()
        return read.marks_in(read.sample(self.cells[at], self._stored(at)))

    @cached_property
    def _marks_of_messy_columns(self) -> set[Mark]:
        return {mark for at in self.names if self.plain[at] is None for mark in self._marks(at)}

    @cached_property
    def _marks_of_file(self) -> set[Mark]:
        return {mark for at in self.names for mark in self._marks(at)}

    def _mark(self, at: int) -> Mark:
        """The column's own cells decide, then the rest of the file. Otherwise the user must."""
        own = self._marks(at)
        if len(own) == 1:
            return own.pop()
        cells, name = self.cells[at], self.names[at]
        commas = read.two_way_cells(cells, ",", self._stored(at))
        points = read.two_way_cells(cells, ".", self._stored(at))
        if not len(commas) and not len(points):
            return "," if "," in (own or self._marks_of_messy_columns) else "."
        first = int((commas if len(commas) else points)[0])
        typed, line = cells[first].as_py(), int(self.layout.body.lines[first])
        shown = own or self._marks_of_file
        if len(shown) != 1 and (len(commas) or self._may_be_thousands(at)):
            raise AmbiguousNumber(
                f"In {quoted([name])}, '{typed}' on line {line} could mean {_as(typed, ',')} or "
                f"{_as(typed, '.')}, and nothing else in the file settles it. Say whether the "
                "decimal mark is a comma or a point (--decimal comma, --decimal point)."
            )
        mark: Mark = "," if shown == {","} else "."
        if len(points if mark == "," else commas):
            text = (
                f"In {quoted([name])}, '{typed}' was read as {_as(typed, mark)}, because other "
                f"columns have a decimal {'comma' if mark == ',' else 'point'}."
            )
            self.findings.append(Finding("numbers", text, "note", (line,), (name,)))
        return mark


def _as(typed: str, decimal: Mark) -> str:
    number = parse_number(typed, decimal, "limit")
    return number_text(number.value) if number else typed


def _odd_findings(odd_cells: pd.DataFrame, reading: Reading) -> Iterator[Finding]:
    """One sentence for each column and status, or one for all when many columns are alike."""
    for status in ("unreadable", "below", "above") if len(odd_cells) else ():
        cells = odd_cells[odd_cells["status"] == status]
        parts = [part for _, part in cells.groupby("column", sort=False)]
        for part in [cells] if len(parts) > _MOST_NOTES else parts:
            columns = tuple(part["column"].unique())
            lines = tuple(np.unique(part["line"]).tolist())
            text = f"In {quoted(columns)}, {_what_was_done(part, status, lines, reading)}."
            level: Level = "warning" if status == "unreadable" else "note"
            yield Finding(status, text, level, lines, columns)


def _what_was_done(
    cells: pd.DataFrame, status: str, lines: tuple[int, ...], reading: Reading
) -> str:
    if status == "unreadable":
        first = cells.head(5)
        named = [
            f"{quoted([typed])} on line {line}"
            for typed, line in zip(first["typed"], first["line"], strict=True)
        ]
        more = [f"{len(cells) - 5:,} more"] if len(cells) > 5 else []
        verb = "counts" if len(cells) == 1 else "count"
        return f"{listing(named + more)} cannot be read and {verb} as missing"
    used = []
    for typed in cells["typed"].unique()[:3]:
        limit = float(cells["limit"][cells["typed"] == typed].iloc[0])
        number = parse_number(
            f"{'<' if status == 'below' else '>'}{limit:e}", ".", reading.below_limit
        )
        assert number is not None
        used.append(f"'{typed}' counts as {number_text(number.value)}")
    rule = {"half": "half the limit", "limit": "the limit", "zero": "zero"}[
        reading.below_limit if status == "below" else "limit"
    ]
    return (
        f"{count(len(cells), 'reading')} {'is' if len(cells) == 1 else 'are'} {status} a limit "
        f"({on_lines(lines)}) and taken as {rule}: {listing(used)}"
    )
