"""Which of the first rows name the columns, and what the names are."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from assay.data.dates import is_date
from assay.data.numbers import NO_NUMBER, is_number

Row = tuple[str, ...]

_MOST_TITLES = 60
_MOST_HEADER_ROWS = 3
_UNIT = re.compile(
    r"(?i)[(\[].*[)\]]|.{0,8}[%°‰].{0,8}|\w{1,5} ?/ ?\w{1,7}|[-–]|units?|ppm|ppb|ppt|pcs|px|"
    r"[kcmdµμun]?(g|m|l|s|mol|pa|v|w|hz|j)[²³23]?|min|h|days?|years?|bar|deg ?[cf]?|ntu|"
    r"kcal|lbs?|in|ft|eur|usd|gbp|[$€£]|count|ratio|text|number"
)


class Profile:
    """What the columns hold, judged from the later rows of a sample, which are surely data."""

    def __init__(self, rows: Sequence[Row]) -> None:
        later = rows[min(len(rows) // 2, _MOST_TITLES) :]
        # Footnotes fill little of a row, and in a short file they can outnumber the data.
        fullest = max(map(_size, later))
        later = [row for row in later if _size(row) * 2 > fullest]
        self.used: list[int] = []
        self.valued: set[int] = set()
        """Columns of numbers or dates."""
        self.labels: dict[int, Counter[str]] = {}
        """Columns of words that recur."""
        self.names: set[int] = set()
        """Columns of words that do not."""
        for at, cells in enumerate(zip(*later, strict=True)):
            if not any(cells):
                continue
            self.used.append(at)
            present = [cell for cell in cells if cell.lower() not in NO_NUMBER]
            if sum(map(_is_value, present[:15])) * 2 > len(present[:15]):
                self.valued.add(at)
                continue
            seen = Counter(row[at].casefold() for row in rows if row[at])
            if len({cell.casefold() for cell in cells}) <= 0.7 * len(cells):
                self.labels[at] = seen
            else:
                self.names.add(at)
        self._times = Counter(rows)
        self._rows = rows

    def is_known(self, at: int, cell: str) -> bool:
        return at in self.labels and self.labels[at][cell.casefold()] > 1

    def evidence(self, row: Row) -> tuple[int, int]:
        """How many cells are out of place in their column, and how many are at home."""
        strange = usual = 0
        # A header comes again where files were joined, but rows of words alone have real copies.
        times = self._times[row] if self.valued else 1
        for at, cell in enumerate(row):
            if not (_is_word(cell) or _is_value(cell)):
                continue
            if at in self.valued:
                at_home = _is_value(cell)
            elif at in self.labels:
                at_home = self.labels[at][cell.casefold()] > times
            else:
                continue
            strange, usual = strange + (not at_home), usual + at_home
        return strange, usual

    def is_header(self, row: Row, first: bool = False) -> bool:
        """`first` says that no row above could be the header, which lowers the bar."""
        strange, usual = self.evidence(row)
        words = [at for at in self.valued if _is_word(row[at])]
        if not first:
            return strange > 2 * usual and (bool(words) or not self.valued)
        if not self.valued:
            return strange * 2 >= usual
        if len(words) * 2 > len(self.valued) and strange > usual:
            return True
        # Numbers can be names: years, wavelengths, or the 0, 1, 2 that pandas writes.
        if any(self.is_known(at, cell) for at, cell in enumerate(row) if self._times[row] == 1):
            return False
        return (strange > 1 and bool(words)) or self._counts_along(row)

    def _counts_along(self, row: Row) -> bool:
        if len(row) > 2 and row == tuple(map(str, range(len(row)))) and self._times[row] == 1:
            return True
        numbers = self._numbers(row)
        steps = [b - a for a, b in pairwise(numbers)]
        if not steps or not (min(steps) > 0 or max(steps) < 0):
            return False
        even = max(steps) - min(steps) <= abs(steps[0]) * 0.01
        years = even and all(1900 <= number <= 2100 and number % 1 == 0 for number in numbers)
        if any(self._numbers(other)[:1] == numbers[:1] for other in self._rows if other != row):
            return False
        labelled = any(row[at] for at in self.labels)
        if even and (len(numbers) > 4 or (labelled and (years or len(numbers) > 2))):
            return True
        rising = sum(_ordered(self._numbers(other)) for other in self._rows[-5:])
        return len(numbers) > 7 and not rising

    def _numbers(self, row: Row) -> list[float]:
        cells = (row[at].replace(",", ".") for at in sorted(self.valued))
        return [float(cell) for cell in cells if re.fullmatch(r"-?\d+(\.\d+)?", cell)]


def find_header(rows: Sequence[Row], lines: Sequence[int], profile: Profile) -> tuple[int, int]:
    """The positions of the first row of the header and of the first row of data."""
    width = len(profile.used)
    sizes = [sum(bool(row[at]) for at in profile.used) for row in rows]
    best = None
    for at, row in enumerate(rows[:_MOST_TITLES]):
        wide = sizes[at] * 2 > width or sizes[at] > 2
        if _is_remark(row, sizes[at], width) or (sizes[at] < 2 and not wide):
            continue
        strange, usual = profile.evidence(row)
        if profile.is_header(row, first=best is None or sizes[best] < sizes[at]):
            if best is None or sizes[at] > sizes[best]:
                best = at
            elif sizes[at] == sizes[best] and lines[at] > lines[at - 1] + 1 and profile.valued:
                best = at  # Details of the export, an empty line, then the real header.
            if not profile.valued and sizes[best] >= width - 1 and width != 3:
                break
        elif best is not None and strange > usual and profile.valued:
            continue  # More details of the export, or a heading within the table.
        elif sizes[at] >= width or (wide and best is not None and sizes[best] >= width - 1 > 2):
            break
    if best is None:
        start = next((at for at, row in enumerate(rows) if _starts_data(row, profile)), 0)
        return start, start

    top, bottom = best, best + 1
    while bottom < min(len(rows) - 1, best + _MOST_HEADER_ROWS) and _continues(
        rows[bottom], rows[bottom - 1], profile
    ):
        bottom += 1
    above = rows[top - 1] if top and lines[top - 1] == lines[top] - 1 else ()
    if _size(above) > 1 and (_is_partial(rows[top], profile) or _size(above) * 2 >= width):
        gap = top == 1 or lines[top - 2] < lines[top - 1] - 1 or _size(rows[top - 2]) == 1
        if gap and profile.is_header(above) and not _is_remark(above, _size(above), width):
            top -= 1
    return top, bottom


def names_and_units(header: Sequence[Row], width: int) -> tuple[list[str], dict[int, str]]:
    """Each column's lowest name, led by the group above it where it would not be unique."""
    rows = [[" ".join(cell.split()) for cell in row] for row in header]
    units: dict[int, str] = {}
    if len(rows) > 1 and _are_units(rows[-1]):
        found = (cell.strip("()[] ") for cell in rows.pop())
        units = {at: unit for at, unit in enumerate(found) if unit.strip("-–")}
    names = [""] * width
    for row in reversed(rows):
        times, group = Counter(names), ""
        for at, cell in enumerate(row):
            group = cell or group
            if not names[at]:
                names[at] = cell
            elif times[names[at]] > 1:
                names[at] = f"{group} {names[at]}".strip()
    if names:
        names[0] = re.sub(r"^# +(?=\w)", "", names[0])  # NumPy writes its header as a comment.
    return names, units


def _continues(row: Row, above: Row, profile: Profile) -> bool:
    """Whether the row below the header is more header, and not data with words in it."""
    strange, usual = profile.evidence(row)
    if row == above or usual > 0:
        return False
    if _are_units(row):
        return bool(profile.valued) or strange > 1
    if not profile.is_header(row):
        return False
    cells = [cell for cell in row if cell]
    distinct = len(set(cells)) == len(cells)
    return (_is_partial(above, profile) and len(cells) > 1) or (
        distinct and strange > 2 and bool(profile.valued)
    )


def _are_units(row: Sequence[str]) -> bool:
    cells = [cell for cell in row if cell and cell not in "-–"]
    units = sum(bool(_UNIT.fullmatch(cell)) and _is_word(cell) for cell in cells)
    return units * 2 > len(cells)


def _is_partial(row: Row, profile: Profile) -> bool:
    cells = [row[at] for at in profile.used]
    return "" in cells[1:] or len(set(cells)) < len(cells)


def _is_remark(row: Row, size: int, width: int) -> bool:
    """'Operator:, Ann', or a comment that happens to hold the separator."""
    first = next(cell for cell in row if cell)
    return (first.endswith(":") and size <= 2) or (first.startswith("#") and size < width)


def _starts_data(row: Row, profile: Profile) -> bool:
    return not _is_remark(row, _size(row), len(profile.used)) and profile.evidence(row)[1] > 0


def _ordered(numbers: list[float]) -> bool:
    return numbers in (sorted(numbers), sorted(numbers, reverse=True))


def _size(row: Row) -> int:
    return len(row) - row.count("")


def _is_value(cell: str) -> bool:
    return is_number(cell) or is_date(cell)


def _is_word(cell: str) -> bool:
    # 'Na' is sodium, where 'NA' and 'na' are missing values.
    return cell == "Na" or (cell.lower() not in NO_NUMBER and not _is_value(cell))
