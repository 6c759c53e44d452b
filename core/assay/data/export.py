"""A frame as a file for a spreadsheet: numbers stay numbers, and text never becomes a formula."""

import io
import math
import re
from datetime import date
from numbers import Real

import numpy as np
import pandas as pd

from assay.errors import AssayError

CSV_TYPE = "text/csv"
XLSX_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
SHEET_ROWS = 1_048_575
SHEET_COLUMNS = 16_384

_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r]")
_HARMLESS = re.compile(r"[+-](\d+([.,]\d*)?([eE][+-]?\d+)?)?")


def to_csv(frame: pd.DataFrame) -> bytes:
    """UTF-8 with the mark that Excel needs. The index is left out.

    CSV cannot say that a cell is text, so text that would run gets an apostrophe in front.
    """
    safe = pd.DataFrame({at: _defused(frame.iloc[:, at]) for at in range(frame.shape[1])})
    header = [str(_defuse(str(name))) for name in frame.columns]
    return safe.to_csv(index=False, header=header, lineterminator="\r\n").encode("utf-8-sig")


def to_xlsx(frame: pd.DataFrame, sheet: str = "Assay") -> bytes:
    """A workbook of one sheet, with every text stored as text. The index is left out."""
    import xlsxwriter

    if not fits_sheet(frame):
        raise AssayError(
            f"A worksheet holds {SHEET_ROWS:,} rows by {SHEET_COLUMNS:,} columns. Save as CSV."
        )
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"constant_memory": True, "remove_timezone": True}) as book:
        page = book.add_worksheet(sheet)
        bold = book.add_format({"bold": True})
        moment = book.add_format({"num_format": "yyyy-mm-dd hh:mm:ss"})
        page.freeze_panes(1, 0)
        for column, name in enumerate(frame.columns):
            page.set_column(column, column, min(max(len(str(name)) + 2, 19), 40))
            page.write_string(0, column, str(name), bold)
        for row, cells in enumerate(frame.itertuples(index=False, name=None), start=1):
            for column, cell in enumerate(cells):
                if pd.isna(cell) is True:
                    continue
                if isinstance(cell, bool | np.bool_):
                    page.write_boolean(row, column, bool(cell))
                elif isinstance(cell, Real) and math.isfinite(cell):
                    page.write_number(row, column, float(cell))
                elif isinstance(cell, date):
                    page.write_datetime(row, column, cell, moment)
                else:
                    page.write_string(row, column, str(cell))
    return file.getvalue()


def fits_sheet(frame: pd.DataFrame) -> bool:
    return len(frame) <= SHEET_ROWS and frame.shape[1] <= SHEET_COLUMNS


def _defused(values: "pd.Series") -> "pd.Series":
    values = values.reset_index(drop=True)
    return values if values.dtype.kind in "biufmM" else values.astype(object).map(_defuse)


def _defuse(cell: object) -> object:
    runs = isinstance(cell, str) and _FORMULA.match(cell) and not _HARMLESS.fullmatch(cell)
    return f"'{cell}" if runs else cell
