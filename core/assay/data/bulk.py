"""The short cut for large, clean text files.

Titles, headers and footers are at the two ends, so only those are read cell by cell. Between
them Arrow parses numbers directly, on every core. Any surprise there ends the attempt, and the
file is read in the ordinary way, with the same result.
"""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from assay.data import limits
from assay.data.cells import may_group_by_points, plain_numbers
from assay.data.choices import Reading
from assay.data.declared import read_orange
from assay.data.delimited import count_lines, read_delimited
from assay.data.grid import Grid, filled, trimmed
from assay.data.layout import HEAD_ROWS, TAIL_ROWS, TOTAL, Layout, find_layout

FEWEST_BYTES = 2**22


def read_in_bulk(text: bytes, separator: str, reading: Reading) -> Layout | None:
    rest = replace(reading, encoding=None, separator=None, below_limit="half", keep_long_rows=False)
    if len(text) < FEWEST_BYTES or separator == " " or rest != Reading():
        return None
    start, stop = 0, len(text)
    for _ in range(2 * HEAD_ROWS):
        start = text.find(b"\n", start) + 1 or len(text)
    for _ in range(2 * TAIL_ROWS):
        stop = max(text.rfind(b"\n", 0, max(stop - 1, 0)) + 1, 0)
    head, tail = text[:start], text[stop:]
    if start >= stop or head.count(b'"') % 2 or tail.count(b'"') % 2:
        return None
    rows = count_lines(text) - head.count(b"\n") - tail.count(b"\n")

    ends = read_delimited(head + tail, separator)
    limits.check_shape(rows + len(ends) - 2, len(ends.columns))
    if len(ends) != len((head + tail).splitlines()) or read_orange(ends):
        return None
    cut = len(head.splitlines())
    layout = find_layout(replace(ends, lines=ends.lines + rows * (ends.lines > cut)), reading)
    body = layout.body
    above = int(np.count_nonzero(body.lines <= cut))
    numbers = [plain_numbers(cells) for cells in body.columns]
    # Where any column has commas in its numbers, a point elsewhere may group thousands.
    commas = any(_holds(cells, r"^\W*\d[\d. ]*,\d") for cells in body.columns)
    commas = commas or any(map(may_group_by_points, body.columns))
    if layout.footer_rows or above < HEAD_ROWS or commas or len(body) - above < TAIL_ROWS:
        return None
    numeric = [
        n is not None and bool(filled(c).any()) for n, c in zip(numbers, body.columns, strict=True)
    ]
    # A header that comes again is no number, so a numeric column is sure to trip over it.
    middle = _parse(text, start, stop, separator, numeric) if any(numeric) else None
    if middle is None or middle.num_rows != rows:
        return None

    def joined(at: int) -> pa.Array:
        outer = pa.array(numbers[at]) if numeric[at] else body.columns[at]
        cells = pa.concat_arrays([outer[:above], *middle.column(at).chunks, outer[above:]])
        return cells if numeric[at] else trimmed(cells)

    with ThreadPoolExecutor() as pool:
        columns = list(pool.map(joined, range(len(numeric))))
    lines = np.concatenate([body.lines[:above], np.arange(cut, cut + rows) + 1, body.lines[above:]])
    whole = Grid(columns, lines)
    return replace(layout, body=whole) if _all_data(whole) else None


def _parse(
    text: bytes, start: int, stop: int, separator: str, numeric: list[bool]
) -> pa.Table | None:
    types = {str(at): pa.float64() if flag else pa.string() for at, flag in enumerate(numeric)}
    try:
        return pyarrow.csv.read_csv(
            pa.BufferReader(pa.py_buffer(text)[start:stop]),
            pyarrow.csv.ReadOptions(column_names=list(types)),
            pyarrow.csv.ParseOptions(
                delimiter=separator, newlines_in_values=text.find(b'"', start) >= 0
            ),
            pyarrow.csv.ConvertOptions(column_types=types, null_values=[""], check_utf8=False),
        )
    except pa.ArrowInvalid:
        return None


def _all_data(grid: Grid) -> bool:
    """Whether no row is empty or a subtotal."""
    first = grid.columns[0]
    totals = pa.types.is_string(first.type) and _holds(first.unique(), TOTAL)
    return not totals and len(grid.without_empty_rows()) == len(grid)


def _holds(cells: pa.Array, pattern: str) -> bool:
    return bool(pc.any(pc.match_substring_regex(cells, pattern)).as_py())
