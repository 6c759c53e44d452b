"""Finding the table in a grid: below its titles and header, above its totals and footnotes."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np
import pyarrow.compute as pc

from assay.arrays import Flags, Ints
from assay.data.choices import Kind, Reading
from assay.data.findings import Finding, Level, on_lines
from assay.data.grid import Grid, filled, flags
from assay.data.header import Profile, Row, find_header, names_and_units
from assay.data.numbers import NO_NUMBER, is_number, parse_number
from assay.errors import AssayError
from assay.words import count

HEAD_ROWS = 160
_HEAD_CELLS = 40_000
TAIL_ROWS = 30
TOTAL = r"(?i)^(grand |sub[- ]?)?(totals?|totaal|totale|sum|summe|gesamt|jumlah|итого)\b"
_SUMMARY = re.compile(
    TOTAL + r"|^(mean|average|avg|median|min(imum)?|max(imum)?|count|n|sd|std\.? ?(dev\w*)?|"
    r"st\.? ?dev\w*|standard deviation|rata-rata|moyenne|mittelwert|media|promedio)\W*$"
)


@dataclass(frozen=True)
class Layout:
    """The rows of data, and what the file says about its columns."""

    names: list[str]
    body: Grid
    units: dict[int, str] = field(default_factory=dict)
    kinds: dict[int, Kind] = field(default_factory=dict)
    levels: dict[int, tuple[str, ...]] = field(default_factory=dict)
    roles: dict[int, str] = field(default_factory=dict)
    findings: list[Finding] = field(default_factory=list)
    skip: int | None = None
    header_rows: int | None = None
    footer_rows: int | None = None
    long_rows: dict[int, Row] = field(default_factory=dict)


def find_layout(grid: Grid, reading: Reading) -> Layout:
    grid = grid.without_empty_rows()
    if not len(grid):
        raise AssayError("The file is empty: it has no cells with anything in them.")
    if reading.skip:
        last = grid.lines[-1]
        grid = grid.keep(grid.lines > reading.skip)
        if not len(grid):
            raise AssayError(f"Skipping {reading.skip:,} lines leaves none: the file has {last:,}.")
    grid = _without_rules(grid)
    head = grid.rows(0, max(min(HEAD_ROWS, _HEAD_CELLS // len(grid.columns)), 20))
    profile = Profile(head)
    top, bottom = find_header(head, grid.lines[: len(head)].tolist(), profile)
    if reading.skip is not None and top:
        top, bottom = 0, 1 if profile.is_header(head[0], first=True) else 0
    if reading.header_rows is not None:
        bottom = top + reading.header_rows
    if bottom >= len(grid):
        raise AssayError("The file has a header but no rows of data below it.")

    header = grid.rows(top, bottom)
    names, units = names_and_units(header, len(grid.columns))
    for at in set(range(len(names))).difference(profile.used) if len(header) > 1 else ():
        # A title can be wider than the table below it.
        if not any(row[at] for row in header[1:]) and not filled(grid.columns[at][bottom:]).any():
            names[at] = ""
    body = grid.keep(np.arange(len(grid)) >= bottom)
    footer = _footer_size(body, profile) if reading.footer_rows is None else reading.footer_rows
    if footer >= len(body):
        raise AssayError(f"Leaving out the last {count(footer, 'row')} leaves no data.")
    repeats, totals = _repeats(body, header), _subtotals(body, profile)
    totals[len(body) - footer :] = True
    findings = [
        *_left_out(grid.lines[:top], "above the table", "detail"),
        *_left_out(body.lines[repeats], "as repeating the header", "detail"),
        *_left_out(body.lines[totals & ~repeats], "as totals or footnotes", "note"),
    ]
    if not header:
        text = "The file has no header, so its columns are numbered."
        findings.append(Finding("layout", text))
    body = body.keep(~(repeats | totals)).with_merges_filled()
    if not len(body):
        raise AssayError("The file has a header but no rows of data below it.")
    long_rows: dict[int, Row] = {}
    if body.widths is not None and grid.widths is not None:
        width = int(grid.widths[top:bottom].max()) if header else int(np.median(body.widths))
        one_over = bool((body.widths == width + 1).all())
        if reading.keep_long_rows:
            # Not taken for R's row names: a decimal comma in a batch of one looks just the same.
            body, long_rows = _with_long_rows_emptied(body, width)
        elif width > 1 and one_over and filled(body.columns[width]).all():
            names, units, width = _shifted_past_row_names(body, names, units, width)
        findings += _check_widths(body, names, width)
    skip = int(grid.lines[top]) - 1
    return Layout(names, body, units, {}, {}, {}, findings, skip, bottom - top, footer, long_rows)


def _left_out(lines: Ints, why: str, level: Level) -> list[Finding]:
    numbers = tuple(lines.tolist())
    text = f"Left out {on_lines(numbers)} {why}." if numbers else ""
    return [Finding("layout", text, level, numbers)] if numbers else []


def _without_rules(grid: Grid) -> Grid:
    """Drop the lines of dashes and the code fences that come with a table pasted from a page."""
    ends = {*range(min(len(grid), 6)), *range(max(len(grid) - 2, 0), len(grid))}
    keep = np.ones(len(grid), dtype=bool)
    for at in ends:
        cells = [cell for cell in grid.rows(at, at + 1)[0] if cell]
        keep[at] = not all(re.fullmatch(r"[-=:+_]{3,}|```\w*", cell) for cell in cells)
    return grid.keep(keep) if keep.any() and not keep.all() else grid


def _repeats(body: Grid, header: Sequence[Row]) -> Flags:
    """Rows that are the header again, as where files were joined or pages begin."""
    repeats = np.zeros(len(body), dtype=bool)
    for row in header:
        if len(row) > 1 and not all(map(is_number, filter(None, row))):
            first = next(at for at, cell in enumerate(row) if cell)
            at = np.flatnonzero(flags(pc.equal(body.columns[first], row[first])))
            for column, cell in zip(body.columns, row, strict=True):
                if len(at):
                    at = at[flags(pc.equal(column.take(at), cell))]
            repeats[at] = True
    return repeats


def _subtotals(body: Grid, profile: Profile) -> Flags:
    """Rows headed 'Total' in a column of numbers, or with no label where the others have one."""
    first = profile.used[0]
    totals = flags(pc.match_substring_regex(body.columns[first], TOTAL)).copy()
    if totals.any() and first not in profile.valued:
        others = [at for at in profile.labels if at != first]
        for at in others:
            totals &= ~filled(body.columns[at])
        if not others and first in profile.labels:
            totals[:] = False
    return totals


def _footer_size(body: Grid, profile: Profile) -> int:
    tail = body.rows(max(len(body) - TAIL_ROWS, 1), len(body))
    size = 0
    for row in reversed(tail):
        if not (_is_footer(row, body, profile) or _is_sum(row, body, size, profile)):
            break
        size += 1
    return size


def _is_footer(row: Row, body: Grid, profile: Profile) -> bool:
    cells = {at: cell for at, cell in enumerate(row) if cell}
    at, first = next(iter(cells.items()))
    if len(profile.used) < 2:
        return False
    if is_number(first):
        totals = [other for other, cell in cells.items() if re.fullmatch(TOTAL + ":?", cell)]
        return any(_times(body, other, cells[other]) == 1 for other in totals)
    if first.lower() in NO_NUMBER or _times(body, at, first) > 1:
        return False  # A class may well be called 'Average'.
    if _SUMMARY.search(first) and len(first) > 1:
        labelled = any(profile.is_known(other, cell) for other, cell in cells.items())
        return at in profile.valued or not labelled
    if len(cells) == 1:
        # A lone word in a column of names is a sample that nobody measured.
        return at in profile.valued or " " in first or first[0] in "*#(" or at not in profile.names
    if any(profile.is_known(other, cell) for other, cell in cells.items()):
        return False
    if len(cells) >= len(profile.used) > 2 or any(c.lower() in NO_NUMBER for c in cells.values()):
        return False
    numbers = sum(map(is_number, cells.values()))
    sparse = len(cells) * 2 <= len(profile.used)
    return first.endswith(":") or (not numbers and (at in profile.valued or sparse))


def _times(body: Grid, at: int, cell: str) -> int:
    return int(pc.equal(body.columns[at], cell).true_count)


def _is_sum(row: Row, body: Grid, below: int, profile: Profile) -> bool:
    """Whether a row without a word in it holds the sums of the columns above."""
    cells = {at: cell for at, cell in enumerate(row) if cell}
    if len(body) - below < 5 or len(cells) >= len(profile.used) or len(body) > 50_000:
        return False
    try:
        for at, cell in list(cells.items())[:3]:
            above = Counter(body.columns[at][: len(body) - below - 1].to_pylist())
            total = sum(_value(text) * times for text, times in above.items())
            if not total or abs(_value(cell) - total) > abs(total) * 1e-3 or cell in above:
                return False
    except AssayError:
        return False
    return True


def _value(text: str) -> float:
    number = parse_number(text)
    return number.value if number else 0.0


def _shifted_past_row_names(
    body: Grid, names: list[str], units: dict[int, str], width: int
) -> tuple[list[str], dict[int, str], int]:
    """R writes no header cell above its row names."""
    first = body.columns[0]
    serial = not is_number(first[0].as_py()) or first[0].as_py() in ("0", "1")
    if not serial or len(first.unique()) < len(first):
        return names, units, width
    return ["Row", *names[:-1]], {at + 1: unit for at, unit in units.items()}, width + 1


def _spilt(body: Grid, width: int) -> Flags:
    """The rows with something in a cell beyond the table's last column."""
    spilt = np.zeros(len(body), dtype=bool)
    for column in body.columns[width:]:
        spilt |= filled(column)
    return spilt


def _with_long_rows_emptied(body: Grid, width: int) -> tuple[Grid, dict[int, Row]]:
    """A line with too many cells keeps only its first, and only if that may be its name."""
    assert body.widths is not None
    # The cell pushed over the edge may be an empty one, such as a remark that nobody made.
    pushed = (body.widths > max(width, body.widths.min())) & filled(body.columns[width - 1])
    long = _spilt(body, width) | pushed
    if not long.any():
        return body, {}
    rows = body.keep(long)
    found = zip(rows.lines.tolist(), rows.rows(0, len(rows)), body.widths[long], strict=True)
    emptied = [pc.if_else(long, "", column) for column in body.columns]
    if not is_number(rows.columns[0][0].as_py()):  # 7 may be half of 7,83.
        emptied[0] = body.columns[0]
    cells = {line: row[:size] for line, row, size in found}
    return replace(body, columns=emptied), cells


def _check_widths(body: Grid, names: list[str], width: int) -> list[Finding]:
    """A line with too many cells has some under the wrong names, and nothing says which."""
    assert body.widths is not None
    if (spilt := _spilt(body, width)).any():
        at = int(spilt.argmax())
        raise AssayError(
            f"Line {body.lines[at]} has {body.widths[at]} cells, but the table has "
            f"{count(width, 'column')}. Put quotes around any value that holds the separator, "
            "such as a number with a decimal comma, or choose another separator."
        )
    named = max((at + 1 for at, name in enumerate(names) if name), default=width)
    short = body.lines[body.widths < named].tolist()
    if not short:
        return []
    text = f"Cells are lacking on {on_lines(short)}; the last columns there count as missing."
    return [Finding("layout", text, "warning", tuple(short))]
