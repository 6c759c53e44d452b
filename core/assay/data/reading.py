"""The one reader: a file, pasted text or a DataFrame to a Table."""

from dataclasses import replace
from pathlib import Path

import pandas as pd

from assay.data import declared, limits
from assay.data.bulk import read_in_bulk
from assay.data.choices import Reading
from assay.data.columns import type_columns
from assay.data.delimited import guess_separator, read_delimited, to_utf8, unwrapped
from assay.data.findings import Finding, quoted
from assay.data.layout import Layout, find_layout
from assay.data.table import Table
from assay.data.workbooks import read_workbook
from assay.errors import AssayError

ENDINGS = (
    "csv",
    "tsv",
    "txt",
    "dat",
    "data",
    "xlsx",
    "xlsm",
    "xls",
    "ods",
    "parquet",
    "arff",
    "tab",
)
Source = str | Path | bytes | pd.DataFrame

_WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def read_table(source: Source, reading: Reading | None = None, *, name: str = "") -> Table:
    """Read a path, the bytes of a file, or a DataFrame. A file's content tells its format."""
    reading = reading or Reading()
    if isinstance(source, pd.DataFrame):
        return type_columns(declared.read_frame(source), reading, name or "table")
    if not isinstance(source, bytes):
        name, source = name or Path(source).name, file_content(Path(source))
    limits.check_bytes(len(source))
    return replace(_read(source, reading, name or "table"), content=source)


def pasted_content(text: str) -> bytes:
    """Cells copied from a spreadsheet, as the bytes of a file for `read_table`."""
    # The byte-order mark leaves no doubt about the encoding when the bytes are read again.
    return text.encode("utf-8-sig", errors="replace")


def file_content(path: Path) -> bytes:
    try:
        if path.is_dir():
            raise AssayError(f"'{path}' is a folder. Name a file in it.")
        limits.check_bytes(path.stat().st_size)
        with path.open("rb") as file:
            return file.read(limits.BYTES + 1) if not path.is_file() else file.read()
    except FileNotFoundError:
        raise AssayError(f"There is no file '{path}'.") from None
    except OSError as error:
        raise AssayError(f"Cannot read '{path}': {error.strerror}.") from error


def _read(content: bytes, reading: Reading, name: str) -> Table:
    if content.startswith(_WORKBOOK_SIGNATURES):
        return _read_workbook(content, reading, name)
    if content.startswith(b"PAR1") and b"\0" in content[:4096]:
        table = type_columns(declared.read_parquet(content), reading, name)
        return replace(table, format="Parquet")
    if reading.sheet is not None:
        raise AssayError(f"'{name}' is not a workbook, so it has no sheet '{reading.sheet}'.")
    text, encoding = to_utf8(content, reading.encoding)
    if not text or text.isspace():
        raise AssayError("The file is empty.")
    separator = None
    if declared.is_arff(text):
        form, layout = "ARFF", declared.read_arff(text)
    else:
        _refuse_other_text(text)
        separator = reading.separator or guess_separator(text)
        form, layout = _text_layout(text, separator, reading)
    table = type_columns(layout, reading, name)
    detected = replace(table.detected, encoding=encoding, separator=separator)
    return replace(table, format=form, detected=detected)


def _text_layout(text: bytes, separator: str, reading: Reading) -> tuple[str, Layout]:
    if layout := read_in_bulk(text, separator, reading):
        return "text", layout
    grid = read_delimited(text, separator)
    grid = grid if reading.separator else unwrapped(grid)
    overridden = reading.header_rows is not None or reading.skip
    if not overridden and (layout := declared.read_orange(grid)):
        return "Orange", layout
    return "text", find_layout(grid, reading)


def _read_workbook(content: bytes, reading: Reading, name: str) -> Table:
    grid, sheet, sheets = read_workbook(content, reading.sheet)
    table = type_columns(find_layout(unwrapped(grid), reading), reading, name)
    findings = table.findings
    if len(sheets) > 1 and reading.sheet is None:
        others = quoted(other for other in sheets if other != sheet)
        text = f"The sheet {quoted([sheet])} was read; the workbook also has {others}."
        findings = (Finding("sheet", text), *findings)
    detected = replace(table.detected, sheet=sheet)
    return replace(table, format="workbook", detected=detected, sheets=sheets, findings=findings)


def _refuse_other_text(text: bytes) -> None:
    start = text[:200].lstrip().lower()
    if start.startswith((b"<!doctype", b"<html", b"<?xml", b"<table")):
        form = "a web page or XML"
    elif b"".join(start.split()).startswith((b'{"', b'[{"', b"[[")):
        form = "JSON"
    else:
        return
    raise AssayError(f"The file is {form}, not a table. Save it as CSV or XLSX.")
