"""Text with separators to a grid of cells."""

import csv
import io
import re
from collections import Counter
from dataclasses import replace
from itertools import islice

import chardet
import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from assay.data import limits
from assay.data.grid import Grid, flags, grid_of, trimmed
from assay.data.numbers import is_number
from assay.errors import AssayError

ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256", "cp932", "gb18030"),
)
_SAMPLE_BYTES = 2**20
_SAMPLE_LINES = 120
_SAMPLE_CELLS = 2000
_BLOCK_BYTES = 2**24
_UNTIDY = re.compile(r'[\t|]|[,;](?! [^\W\d])|^\s*"|"$|" "|\d%? +[-\d]')
"""Signs that a cell is really several. A comma before a space and a word is only prose."""
_BLANK_SEPARATED = re.compile(r'"((?:[^"]|"")*)"|([^ \t]+)')


def to_utf8(content: bytes, encoding: str | None) -> tuple[bytes, str]:
    """The text of a file, and the encoding that it was in."""
    ascii_only = content.isascii()
    if encoding is None:
        encoding = chardet.detect(
            content,
            max_bytes=_SAMPLE_BYTES if ascii_only else len(content),
            include_encodings=ENCODINGS,
            compat_names=False,
        )["encoding"]
    if encoding is None:
        raise AssayError(
            "The file is not a table: it holds binary data. "
            "Assay reads CSV, TSV, XLSX, XLS, ODS, Parquet, ARFF and Orange's .tab."
        )
    if ascii_only and encoding == "ascii":
        return content, encoding  # Spares a large file two copies.
    try:
        return content.decode(encoding).removeprefix("\ufeff").encode(), encoding
    except (LookupError, ValueError) as error:
        raise AssayError(
            f"The file cannot be read as '{encoding}'. Choose another encoding, such as utf-8."
        ) from error


def guess_separator(text: bytes) -> str:
    """The separator that gives the most even rows of the tidiest cells."""
    lines = [line for line in _head(text) if line.strip()]
    if lines and (stated := re.fullmatch(r'"?sep=([,;|\t ])"?[,;\t]*', lines[0])):
        return stated[1]
    # Every separator that never occurs gives the same single column, so one of them is enough.
    sample = "".join(lines)
    absent = [separator for separator in "\t;|," if separator not in sample]
    tried = (separator for separator in "\t;|, " if separator not in absent[1:])
    fits = {separator: _fit(_split(lines, separator)) for separator in tried}
    # Blanks occur in names and titles too, so they must fit clearly better. Of equals, the
    # first wins.
    fits[" "] = (fits[" "][0] * 0.8, fits[" "][1])
    return max(fits, key=fits.__getitem__)


def read_delimited(text: bytes, separator: str) -> Grid:
    head = _head(text)
    widths = Counter(len(row) for row in _split([line for line in head if line], separator))
    width = max(widths, key=lambda size: (widths[size], size), default=1)
    limits.check_shape(0, width)
    limits.check_shape(count_lines(text) - 1, width)
    # Arrow is many times faster than the csv module, but has no blanks between its cells.
    if separator == " " or any(f'{separator} "' in line for line in head):
        rows = _split(list(io.StringIO(text.decode(), newline=None)), separator)
        grid = _ragged(rows)
    else:
        grid = _by_arrow(text, separator, width)
    if b'"' in text:
        _refuse_open_quote(grid, separator, width)
    return grid


def unwrapped(grid: Grid) -> Grid:
    """A spreadsheet set to another separator puts each whole line of a CSV file in one cell."""
    if len(grid.columns) != 1 or len(grid) < 2:
        return grid
    lines = [" ".join(line.splitlines()) for line in grid.columns[0].to_pylist()]
    text = "\n".join([*lines, ""]).encode()
    separator = guess_separator(text)
    first = next(filter(None, lines), "")
    if separator == " " or separator not in first or is_number(first):
        return grid
    inner = read_delimited(text, separator)
    return replace(inner, lines=grid.lines[inner.lines - 1])


def count_lines(text: bytes) -> int:
    data = np.frombuffer(text, dtype=np.uint8)
    end = ord("\n" if b"\n" in text else "\r")
    blocks = range(0, len(data), _SAMPLE_BYTES)
    return sum(int(np.count_nonzero(data[at : at + _SAMPLE_BYTES] == end)) for at in blocks)


def _head(text: bytes) -> list[str]:
    lines = text[:_SAMPLE_BYTES].splitlines()
    whole = lines[:-1] if len(text) > _SAMPLE_BYTES and len(lines) > 1 else lines
    used = (line.decode(errors="ignore") for line in whole if line.strip())
    return list(islice(used, _SAMPLE_LINES))


def _split(lines: list[str], separator: str) -> list[list[str]]:
    if separator == " ":
        found = (_BLANK_SEPARATED.findall(line.rstrip("\n")) for line in lines)
        return [[bare or inside.replace('""', '"') for inside, bare in row] for row in found]
    csv.field_size_limit(limits.BYTES)
    return list(csv.reader(lines, delimiter=separator, skipinitialspace=True))


def _fit(rows: list[list[str]]) -> tuple[float, int]:
    widths = Counter(map(len, rows))
    width = max(widths, key=lambda size: (widths[size], size), default=0)
    if not width:
        return 0, 0
    cells = [cell for row in rows if len(row) == width for cell in row]
    cells = [cell[:100] for cell in cells[:: len(cells) // _SAMPLE_CELLS + 1]]
    untidy = sum(len(cell) for cell in cells if _UNTIDY.search(cell) and not is_number(cell))
    share = 1 - untidy / max(sum(map(len, cells)), 1)
    if width == 1:
        # Any separator that never occurs gives one even column, which proves little.
        return (1.0 if share == 1 and any(map(is_number, cells)) else 0.1), 1
    even = sum(count for size, count in widths.items() if size > 1) + widths[width]
    return round(even / (2 * len(rows)) * (0.25 + 0.75 * share), 3), width


def _ragged(rows: list[list[str]]) -> Grid:
    widths = np.array([len(row) for row in rows], dtype=np.intp)
    limits.check_shape(len(rows) - 1, int(widths.max(initial=0)))
    grid = grid_of(rows)
    return Grid(grid.columns, grid.lines, widths=widths)


def _by_arrow(text: bytes, separator: str, width: int) -> Grid:
    """Arrow reads the rows of the usual width. Titles and footers are then put back."""
    uneven: dict[int, str] = {}

    def set_aside(row: pyarrow.csv.InvalidRow) -> str:
        uneven[row.number] = row.text
        return "skip"

    names = [str(at) for at in range(width)]
    try:
        table = pyarrow.csv.read_csv(
            pa.BufferReader(text),
            # With threads, Arrow cannot tell the number of an uneven row.
            pyarrow.csv.ReadOptions(use_threads=False, block_size=_BLOCK_BYTES, column_names=names),
            pyarrow.csv.ParseOptions(
                delimiter=separator,
                newlines_in_values=b'"' in text,
                ignore_empty_lines=False,
                invalid_row_handler=set_aside,
            ),
            pyarrow.csv.ConvertOptions(
                column_types=dict.fromkeys(names, pa.string()), check_utf8=False
            ),
        )
    except pa.ArrowInvalid as error:
        raise AssayError(
            "A line of the file never ends. Look for a quotation mark that is not closed."
        ) from error
    columns = [trimmed(column.combine_chunks()) for column in table.columns]
    total = table.num_rows + len(uneven)
    widths = np.full(total, width)
    if uneven:
        extra = _ragged([_split([line], separator)[0] for line in uneven.values()])
        limits.check_shape(total - 1, len(extra.columns))
        at = np.fromiter(uneven, dtype=np.intp) - 1
        order = np.argsort(np.concatenate([np.delete(np.arange(total), at), at]), kind="stable")
        size = max(width, len(extra.columns))
        pairs = zip(
            _padded(columns, size, table.num_rows),
            _padded(extra.columns, size, len(extra)),
            strict=True,
        )
        columns = [pa.concat_arrays(pair).take(order) for pair in pairs]
        widths[at] = extra.widths
    return Grid(columns, np.arange(1, total + 1), widths=widths)


def _padded(columns: list[pa.Array], width: int, rows: int) -> list[pa.Array]:
    return columns + [pa.repeat("", rows)] * (width - len(columns))


def _refuse_open_quote(grid: Grid, separator: str, width: int) -> None:
    """An unclosed quotation mark swallows the rows after it without any parser minding."""
    if width < 2:
        return
    mark = f"\\x{ord(separator):02x}"
    cell = f"[^{mark}\\r\\n]*"
    row = f"({cell}{mark}){{{min(width - 1, 50)}}}"
    for column in grid.columns:
        data = np.frombuffer(column.buffers()[2] or b"", dtype=np.int8)
        if len(data) and data.min() <= ord("\r"):
            # A remark may hold line ends and commas too, but seldom whole rows with digits.
            whole = pc.match_substring_regex(column, f"[\\r\\n]{row}")
            tight = pc.match_substring_regex(column, f"[\\r\\n].*(\\d{mark}\\S|\\S{mark}\\d)")
            swallowed = np.flatnonzero(flags(whole) & flags(tight))
            if len(swallowed):
                raise AssayError(
                    f"A quotation mark on line {grid.lines[swallowed[0]]} is not closed, so the "
                    "rows after it run into one cell. Close it or remove it."
                )
