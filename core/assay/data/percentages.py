"""Cells that an XLSX workbook stores as 0.07 and shows as 7%. Calamine reads no formats."""

import io
import re
import zipfile
from typing import Any

from assay.errors import AssayError

_STYLES = "xl/styles.xml"
_MAY_USE_ONE = re.compile(rb"""xf [^>]*numFmtId=["'](9|10)["']|formatCode="[^"]*%""")
"""Formats 9 and 10 are the built-in 0% and 0.00%."""
_LITERAL = re.compile(r'"[^"]*"|[\\_*].')
"""In a format such as 0.0"%", the sign is only a label: 7 is shown as 7.0%."""


def percentage_cells(content: bytes, sheet: str) -> list[tuple[int, int]]:
    """The row and column, from 0, of each number that is formatted as a percentage."""
    if not content.startswith(b"PK"):
        return []
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if _STYLES not in archive.namelist() or not _MAY_USE_ONE.search(archive.read(_STYLES)):
            return []
    try:
        return _find(content, sheet)
    except (LookupError, SyntaxError, TypeError, ValueError) as error:
        raise AssayError(
            "The workbook's cell formats cannot be read, so 7% could be taken for 0.07. "
            "Save it again in a spreadsheet program, or as CSV."
        ) from error


def _find(content: bytes, sheet: str) -> list[tuple[int, int]]:
    # Slow, so kept for the workbooks that need it.
    import openpyxl  # type: ignore[import-untyped, unused-ignore]

    cells: Any = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)[sheet]
    cells.reset_dimensions()  # The stated size may be wrong.
    return [
        (cell.row - 1, cell.column - 1)
        for row in cells.iter_rows()
        for cell in row
        if type(cell.value) in (int, float) and "%" in _LITERAL.sub("", cell.number_format)
    ]


def as_percentage(share: float) -> str:
    """With a spreadsheet's 15 digits, since 0.07 times 100 is not quite 7."""
    return f"{share * 100:.15g}%"
