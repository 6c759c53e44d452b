"""One column of cells to numbers, dates, categories or text."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from assay.arrays import Flags, Floats, Ints
from assay.data.choices import BelowLimit, Kind, Mark
from assay.data.dates import is_date, parse_dates, puts_day_first
from assay.data.grid import filled, flags
from assay.data.numbers import (
    LARGEST,
    NO_LABEL,
    NO_NUMBER,
    TWO_WAYS,
    decimal_mark,
    is_number,
    number_text,
    parse_number,
    shape_of,
)
from assay.errors import AssayError

_SAMPLE = 400
_FEW_LEVELS = 10
_GROUPED = re.compile(r"\d{0,3}|[1-9]\d{0,2}\.\d{3}")
_WITH_UNIT = re.compile(r"(.{0,30}\d)\s*((?:[^\W\d]|°){1,5}(?:/[^\W\d]{1,5})?)")


@dataclass(frozen=True)
class Cells:
    """A column once it is read."""

    kind: Kind
    values: Any
    odd: pd.DataFrame | None = None
    """`typed`, `status` and `limit`, indexed by position."""
    unit: str = ""
    day_first: bool | None = None
    """For dates such as 01/02/2024, the order that was assumed with nothing to go by."""


def plain_numbers(cells: pa.Array) -> Floats | None:
    """The column as numbers if it holds nothing but those that a program would write."""
    try:
        if not pa.types.is_floating(cells.type):
            # Failing is slow, so the first cells are tried alone.
            for part in (cells[:50], cells):
                gaps = pc.equal(part, "")
                part = pc.if_else(gaps, None, part) if gaps.true_count else part
                numbers = pc.cast(part, pa.float64())
            cells = numbers
    except pa.ArrowInvalid:
        return None
    values: Floats = cells.to_numpy(zero_copy_only=False)
    return None if (values >= LARGEST).any() or (values <= -LARGEST).any() else values


def as_strings(cells: pa.Array) -> pa.Array:
    if pa.types.is_string(cells.type):
        return cells
    return pc.if_else(filled(cells), pc.cast(cells, pa.string()), "")


def sample(cells: pa.Array, stored: Flags | None = None) -> list[str]:
    """Filled cells from all over the column, leaving out those stored as numbers."""
    if stored is None and len(cells) > 10 * _SAMPLE:
        spread: list[str] = cells.take(_spread(len(cells))).to_pylist()
        if all(spread):
            return spread
    at = np.flatnonzero(filled(cells) if stored is None else filled(cells) & ~stored)
    if len(at) > _SAMPLE:
        at = at[_spread(len(at))]
    texts: list[str] = cells.take(at).to_pylist()
    return texts


def _spread(size: int) -> Ints:
    """Positions at steps of the golden ratio, which fall in step with no pattern in the rows."""
    return (np.arange(_SAMPLE) * 0.6180339887 % 1 * size).astype(np.intp)


def marks_in(texts: Sequence[str]) -> set[Mark]:
    """The decimal marks that these cells prove."""
    return {mark for shape in _shapes(texts) if (mark := decimal_mark(shape))}


def may_group_by_points(cells: pa.Array) -> bool:
    """Whether the column reads like 950, 1.234, 12.500: hundreds beside what may be thousands."""
    if not pa.types.is_string(cells.type):
        return False
    if not all(_GROUPED.fullmatch(text) for text in cells[:10].to_pylist()):
        return False
    texts = sample(cells)
    hundreds = any(len(text) == 3 for text in texts)
    return hundreds and "." in "".join(texts) and all(map(_GROUPED.fullmatch, texts))


def two_way_cells(cells: pa.Array, mark: Mark, stored: Flags | None) -> Ints:
    """The positions of cells such as 1,234, whose `mark` could be read either way."""
    pattern = rf"^[^\d.,]*{TWO_WAYS.replace('[.,]', re.escape(mark))}[^\d.,eE]*$"
    found = flags(pc.match_substring_regex(cells, pattern))
    at = np.flatnonzero(found if stored is None else found & ~stored)
    return at if len(at) and is_number(cells[int(at[0])].as_py()) else at[:0]


def without_unit(cells: pa.Array, stated: bool) -> tuple[pa.Array, str]:
    """Take a unit such as mg/L off the cells, if they share one.

    Unless the column is `stated` to be numeric, a few values such as '5 kg' stay labels.
    """
    texts = {text for text in sample(cells) if text.lower() not in NO_NUMBER}
    if not stated and len(texts) <= _FEW_LEVELS:
        return cells, ""
    matches = (_WITH_UNIT.fullmatch(text) for text in texts)
    units = Counter(match[2] for match in matches if match and is_number(match[1]))
    if len(units) != 1 or units.total() < 0.8 * len(texts):
        return cells, ""
    (unit,) = units
    return pc.replace_substring_regex(cells, rf"(\d)\s*\Q{unit}\E$", r"\1"), unit


def guess_kind(cells: pa.Array) -> Kind:
    some = sample(cells)
    if _all_numbers(some):
        return "numeric"
    texts = [text for text in some if text.lower() not in NO_NUMBER]
    if not texts:
        signs = {text.lower() for text in some}
        return "categorical" if signs & {"none", "na"} and len(signs) > 1 else "numeric"
    times = Counter(texts)
    numbers = {text for text in times if is_number(text)}
    words = len(texts) - sum(times[text] for text in numbers)
    if numbers and _mostly_numbers(times, numbers, words):
        return "numeric"
    if sum(times[text] for text in times if is_date(text)) >= 0.8 * len(texts):
        return "date"
    if len(texts) == _SAMPLE and len(times) <= _FEW_LEVELS * 2:
        return "categorical"
    rows, distinct = int(filled(cells).sum()), len(cells.unique())
    prose = distinct > 20 and sum(text.count(" ") for text in times) > 5 * len(times)
    unique = (rows >= 12 and distinct > 0.9 * rows) or distinct > max(100, 0.6 * rows)
    return "text" if prose or unique else "categorical"


def _all_numbers(texts: Sequence[str]) -> bool:
    return all(is_number(shape) and shape[0] not in "<>≤≥" for shape in _shapes(texts))


def _shapes(texts: Sequence[str]) -> set[str]:
    return set(shape_of("\0".join(texts)).split("\0"))


def _mostly_numbers(times: Counter[str], numbers: set[str], words: int) -> bool:
    if len(numbers) > _FEW_LEVELS:
        # One word, such as ND, may fill much of a column. Many different ones are codes.
        different = len(times) - len(numbers)
        return different <= max(5, 0.1 * times.total()) and different < len(numbers)
    # Among few values, '5more' or '>40' is one more level, unless it is a one-off slip.
    limits = {text[0] for text in numbers if text[0] in "<>≤≥"}
    if len(limits) > 1 and all(text[0] in "<>≤≥" for text in numbers):
        return False
    recurring = any(times[text] > 2 for text in times if text not in numbers)
    return not recurring and words * 2 < times.total()


def read_numbers(
    cells: pa.Array, decimal: Mark, below_limit: BelowLimit, stored: Flags | None = None
) -> Cells:
    """The usual spellings are converted all at once, and the rest by `parse_number`."""
    bare = pc.ascii_rtrim(cells, "% ")
    mark = re.escape(decimal)
    usual = flags(pc.match_substring_regex(bare, rf"^-?\d+({mark}\d+)?([eE][+-]?\d{{1,2}})?$"))
    if stored is not None:
        usual = usual | stored
    pointed = pc.replace_substring(bare, ",", ".") if decimal == "," else bare
    values = pc.cast(pc.if_else(usual, pointed, None), pa.float64())
    values = values.to_numpy(zero_copy_only=False, writable=True)
    values[np.abs(values) >= LARGEST] = np.nan

    at = np.flatnonzero(np.isnan(values) & filled(cells))
    unit = "%" if pc.any(pc.ends_with(cells, "%")).as_py() else ""
    if not len(at):
        return Cells("numeric", values, unit=unit)
    rest = cells.take(at).dictionary_encode()
    read = pd.DataFrame(
        [(text, *_read_one(text, decimal, below_limit)) for text in rest.dictionary.to_pylist()],
        columns=["typed", "value", "status", "limit"],
    ).astype({"value": float, "limit": float})
    read = read.iloc[rest.indices.to_numpy()].set_axis(at)
    values[at] = read.pop("value").to_numpy()
    return Cells("numeric", values, read[read["status"] != ""], unit)


def _read_one(text: str, decimal: Mark, below_limit: BelowLimit) -> tuple[float, str, float | None]:
    try:
        number = parse_number(text, decimal, below_limit)
    except AssayError:
        return np.nan, "unreadable", None
    if number is None:
        return np.nan, "missing", None
    return number.value, {"": "", "<": "below", ">": "above"}[number.qualifier], number.limit


def read_dates(cells: pa.Array, day_first: bool | None) -> Cells:
    coded = cells.dictionary_encode()
    texts = pd.Series(coded.dictionary, dtype="str")
    shown = puts_day_first(texts) if day_first is None else day_first
    values = parse_dates(texts, shown is not False).to_numpy()[coded.indices.to_numpy()]
    at = np.flatnonzero(np.isnat(values) & filled(cells))
    typed = pd.Series(cells.take(at), dtype="str").set_axis(at)
    status = np.where(typed.str.lower().isin(NO_NUMBER), "missing", "unreadable")
    odd = pd.DataFrame({"typed": typed, "status": status, "limit": np.nan})
    return Cells("date", values, odd, day_first=True if shown is None else None)


def read_text(cells: pa.Array) -> Cells:
    return Cells("text", pd.array(pc.if_else(filled(cells), cells, None), dtype="str"))


def read_categories(cells: pa.Array, levels: tuple[str, ...] | None = None) -> Cells:
    """`levels` are those that the file declares. They keep their order, and all are labels."""
    if pa.types.is_floating(cells.type):
        return Cells("categorical", number_labels(cells.to_numpy(zero_copy_only=False)))
    coded = cells.dictionary_encode()
    texts = [_tidied(text) for text in coded.dictionary.to_pylist()]
    declared = list(dict.fromkeys(_tidied(level) for level in levels or () if level))
    missing = NO_LABEL if "+" in texts else NO_LABEL | {"-", "–", "—"}
    others = {text for text in texts if text.lower() not in missing}.difference(declared)
    categories = pd.Index(declared + in_natural_order(others), dtype="str")
    codes = categories.get_indexer(pd.Index(texts, dtype="str"))[coded.indices.to_numpy()]
    return Cells("categorical", pd.Categorical.from_codes(codes, categories))


def number_labels(values: Floats) -> pd.Categorical:
    """Numbers as classes, in the order of their size."""
    codes, numbers = pd.factorize(values, sort=True)
    texts: pd.Index[str] = pd.Index(list(map(number_text, numbers.tolist())), dtype="str")
    merged, labels = texts.factorize()
    return pd.Categorical.from_codes(np.append(merged, -1)[codes], pd.Index(labels))


def in_natural_order(labels: set[str]) -> list[str]:
    """Alphabetical, but with K2 before K10."""

    def key(label: str) -> tuple[list[str], str]:
        parts = re.split(r"(\d+)", label.casefold())
        return [part.zfill(20) if at % 2 else part for at, part in enumerate(parts)], label

    return sorted(labels, key=key)


def _tidied(text: str) -> str:
    # macOS stores an accent apart from its letter, which no reader can see.
    return text if text.isascii() else unicodedata.normalize("NFC", text)
