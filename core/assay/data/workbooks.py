"""XLSX, XLS and ODS workbooks to a grid of cells."""

import io
import re
import zipfile
import zlib
from collections.abc import Collection
from datetime import date, datetime
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from assay.arrays import Flags
from assay.data import limits
from assay.data.grid import Grid, trimmed
from assay.data.percentages import as_percentage, percentage_cells
from assay.data.table import find_column
from assay.errors import AssayError, unknown

_FAULTS = (CalamineError, zipfile.BadZipFile, zlib.error, OSError, EOFError, RuntimeError)
_BLOCK_BYTES = 2**21
_NUMBERS = {float, int, np.float64, np.int64}
_DAMAGED = (
    "The file is damaged, or is not a workbook. Open it in a spreadsheet program and save it "
    "as XLSX or CSV. If it is a ZIP archive, unpack it first."
)


def read_workbook(content: bytes, sheet: str | None) -> tuple[Grid, str, tuple[str, ...]]:
    """The cells of a sheet, its name, and the names of all the sheets."""
    try:
        if content.startswith(b"PK"):
            _check_size(content)
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        sheets = [s for s in book.sheets_metadata if s.typ == SheetTypeEnum.WorkSheet]
        names = tuple(s.name for s in sheets)
        visible = [s.name for s in sheets if s.visible == SheetVisibleEnum.Visible]
        offered = [_named(sheet, names)] if sheet else visible or list(names)
        merges = b"opendocument" not in content[:200]  # Calamine knows no merges in ODS.
        chosen = _likeliest(book, offered, merges)
        percentages = percentage_cells(content, chosen.name)
    except PasswordError as error:
        raise AssayError("The workbook has a password. Save a copy without one.") from error
    except _FAULTS as error:
        raise AssayError(_DAMAGED) from error
    return _cells(chosen, merges, percentages), chosen.name, names


def sheet_names(content: bytes) -> tuple[str, ...]:
    """The sheets to offer when the one that was tried could not be read."""
    try:
        if content.startswith(b"PK"):
            _check_size(content)
        return tuple(CalamineWorkbook.from_filelike(io.BytesIO(content)).sheet_names)
    except (AssayError, *_FAULTS):
        return ()


def _named(sheet: str, names: tuple[str, ...]) -> str:
    try:
        return find_column(sheet, names)
    except AssayError:
        raise unknown("sheet", sheet, names) from None


def _check_size(content: bytes) -> None:
    """Calamine lays a sheet out in full, so one far-off cell could take all the memory."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        limits.check_unpacked(sum(member.file_size for member in archive.infolist()))
        for name in archive.namelist():
            if re.fullmatch(r"xl/worksheets/[^/]+\.xml", name):
                _check_sheet(archive, name)


def _check_sheet(archive: zipfile.ZipFile, name: str) -> None:
    """A sheet's stated size may be absent, or count cells that are only coloured."""
    with archive.open(name) as xml:
        block = xml.read(_BLOCK_BYTES)
        stated = re.search(rb'<dimension ref="\w+:([A-Z]+)(\d+)"', block)
        large = len(block) == _BLOCK_BYTES
        if large and stated and _column_number(stated[1]) * int(stated[2]) <= limits.CELLS:
            return
        rows = columns = 0
        while block:
            if used := re.findall(rb'<c r="([A-Z]{1,3})(\d+)"[^>/]*>', block):
                rows = max(rows, int(used[-1][1]))
                columns = max(columns, *map(_column_number, {letters for letters, _ in used}))
                limits.check_shape(rows - 1, columns)
            block = xml.read(_BLOCK_BYTES)


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**at for at, letter in enumerate(reversed(letters)))


def _likeliest(book: CalamineWorkbook, names: list[str], merges: bool) -> CalamineSheet:
    """The first sheet that is not dwarfed by another, as a cover sheet or a summary is."""
    sheets = [book.get_sheet_by_name(name, load_merged_cells=merges) for name in names]
    sizes = [sheet.height * (sheet.width if sheet.width > 1 else 0.1) for sheet in sheets]
    if not any(sizes):
        raise AssayError(f"The {'workbook' if len(names) != 1 else 'sheet'} is empty.")
    return next(s for s, size in zip(sheets, sizes, strict=True) if size * 3 >= max(sizes))


def _cells(sheet: CalamineSheet, merged: bool, percentages: list[tuple[int, int]]) -> Grid:
    limits.check_shape(sheet.height - 1, sheet.width)
    rows = sheet.to_python(preserve_errors=True)
    top, left = sheet.start or (0, 0)
    for row, column in percentages:
        cells_of_row: list[Any] = rows[row - top]
        cells_of_row[column - left] = as_percentage(cells_of_row[column - left])
    columns, stored = [], []
    for cells in zip(*rows, strict=True):
        text, numbers = as_text(cells)
        columns.append(text)
        stored.append(numbers)
    for row, column in percentages:
        stored[column - left][row - top] = True
    merges = tuple(
        (column - left, first + 1, last + 1)
        for (first, column), (last, _) in (merged and sheet.merged_cell_ranges) or ()
        if last > first and 0 <= column - left < len(columns)
    )
    return Grid(columns, np.arange(len(rows)) + top + 1, stored, merges=merges)


def as_text(cells: Collection[Any]) -> tuple[pa.Array, Flags]:
    """Python values as text that loses no digit, and which of them were numbers."""
    values = np.fromiter(cells, dtype=object, count=len(cells))
    numbers = np.fromiter((type(cell) in _NUMBERS for cell in values), bool, len(values))
    words = pa.array([_word(cell) for cell in values[~numbers]], pa.string())
    digits = pc.cast(pa.array(values[numbers].astype(float)), pa.string())
    order = np.argsort(np.argsort(numbers, kind="stable"), kind="stable")
    return pa.concat_arrays([trimmed(words), digits]).take(order), numbers


def _word(cell: Any) -> str:
    if isinstance(cell, str):
        return cell
    if isinstance(cell, datetime):
        return cell.isoformat(" ")
    if isinstance(cell, date):
        return cell.isoformat()
    return "" if cell is None else str(getattr(cell, "value", cell))
