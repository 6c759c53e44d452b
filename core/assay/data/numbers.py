"""One number as a person types it. Files and forms follow the same rules."""

import math
import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from assay.data.choices import BelowLimit, Mark
from assay.errors import AssayError

SPREADSHEET_ERRORS = frozenset(
    {"#n/a", "#div/0!", "#value!", "#ref!", "#name?", "#num!", "#null!", "#spill!", "#calc!"}
    | {"#nv", "#wert!", "#zahl!", "#bezug!", "#valeur!", "#n/d", "#¡valor!", "#¡div/0!"}
)
NO_LABEL = SPREADSHEET_ERRORS | {"", "?", "n/a", "nan"}
"""Cells that are missing in any column, in lower case."""
NO_NUMBER = NO_LABEL | {"-", "--", "---", "–", "—", ".", "na", "n.a.", "none", "null", "missing"}
"""Cells that are missing among numbers."""

LARGEST = 1e37
"""Beyond this lie only instruments' signs for overload, and numbers that models overflow on."""

TWO_WAYS = r"[1-9]\d{0,2}[.,]\d{3}"
"""Digits whose mark could be a decimal mark or a thousands mark."""

_SHARE_OF_LIMIT = {"half": 0.5, "limit": 1.0, "zero": 0.0}
_SHAPE = str.maketrans("23456789", "11111111")
_SIGNS = str.maketrans({"−": "-", "–": "-", "≤": "<", "≥": ">", "’": "'", "٫": "."})
_NUMBER = re.compile(
    r"(?:(?P<qualifier>[<>])=?\ ?)?(?P<sign>[+-]?)(?:[$€£¥]|Rp\.?)?\ ?(?P<late_sign>-?)"
    r"(?P<digits>[.,]?\d(?:[\d.,' ]*[\d.,])?)(?P<power>[eE][+-]?\d+)?\ ?[%$€£]?"
)
_ACCOUNTANTS = re.compile(r"\(([^-+]+)\)|([\d.,' ]+)-")
_WHOLE = re.compile(r"\d*|[1-9]\d{0,2}([.,' ])\d{3}(\1\d{3})*|[1-9]\d?(,\d\d)+,\d{3}")


class AmbiguousNumber(AssayError):
    """A number such as 1,234, with nothing beside it to show what the comma means."""


@dataclass(frozen=True)
class Number:
    value: float
    """The number to compute with."""
    qualifier: Literal["", "<", ">"] = ""
    limit: float | None = None
    """The number after the qualifier."""


def parse_number(
    text: str, decimal: Mark | None = None, below_limit: BelowLimit = "half"
) -> Number | None:
    """Read `7,83`, `7.83 %`, `1 234,5` or `<0.01`. None means missing: empty, `n/a`, `-`.

    `decimal` settles only what could be read two ways. Without it `1.234` has a decimal point
    and `1,234` is refused. Anything that is no number raises AssayError.
    """
    typed = text.strip()
    if typed.lower() in NO_NUMBER:
        return None
    match = _match(typed) if len(typed) < 400 else None
    value = math.nan
    if match:
        digits = match["digits"]
        if decimal is None and "," in digits and not match["power"] and _two_ways(digits):
            raise AmbiguousNumber(
                f"'{typed}' could mean {digits.replace(',', '.')} or {digits.replace(',', '')}. "
                "Type it in one of those ways."
            )
        value = _value(match, decimal or ".")
    if not match or not abs(value) < LARGEST:
        raise AssayError(f"'{typed}' is not a number. Type it like 7.83, 7,83 or <0.01.")
    if match["qualifier"] == "<":
        return Number(value * _SHARE_OF_LIMIT[below_limit] if value > 0 else value, "<", value)
    return Number(value, ">", value) if match["qualifier"] else Number(value)


def is_number(text: str) -> bool:
    return len(text) < 400 and _has_number_shape(shape_of(text))


def shape_of(text: str) -> str:
    """Digits other than 0 all behave alike, so the cells of a column have few shapes."""
    return text.translate(_SHAPE)


@lru_cache(maxsize=4096)
def _has_number_shape(shape: str) -> bool:
    match = _match(shape.strip())
    return match is not None and math.isfinite(_value(match, "."))


@lru_cache(maxsize=4096)
def decimal_mark(text: str) -> Mark | None:
    """The decimal mark that this cell proves its writer to use, if it proves one."""
    match = _match(text.strip())
    if not match or _two_ways(match["digits"]) or math.isnan(_value(match, ".")):
        return None
    marks = re.findall("[.,]", match["digits"])
    if not marks:
        return None
    groups_thousands = marks.count(marks[-1]) > 1
    return "." if (marks[-1] == ".") != groups_thousands else ","


def number_text(value: float) -> str:
    """A number as a label: 5, not 5.0."""
    return f"{value + 0.0:.15g}"


def _match(text: str) -> re.Match[str] | None:
    if not text.isascii():
        if re.search("[²³¹⁰-⁹]", text):  # Normalising would turn 10³ into 103.
            return None
        text = unicodedata.normalize("NFKC", text).translate(_SIGNS)
    if negative := _ACCOUNTANTS.fullmatch(text):
        text = f"-{negative[1] or negative[2]}"
    return _NUMBER.fullmatch(text.removeprefix("'"))


def _two_ways(digits: str) -> bool:
    return re.fullmatch(TWO_WAYS, digits) is not None


def _value(match: re.Match[str], decimal: Mark) -> float:
    """NaN if the marks make no sense, as in a date."""
    digits, power = match["digits"], match["power"] or ""
    last = max(digits.rfind("."), digits.rfind(","))
    whole, fraction = digits, ""
    if last >= 0 and digits.count(digits[last]) == 1:
        thousands = digits[last] != decimal and not power and _two_ways(digits)
        if not thousands:
            whole, fraction = digits[:last], digits[last + 1 :]
    if not _WHOLE.fullmatch(whole) or not (fraction + "0").isdigit():
        return math.nan
    sign = "-" if "-" in (match["sign"], match["late_sign"]) else ""
    return float(f"{sign}0{re.sub('[., ]', '', whole.replace(chr(39), ''))}.{fraction}{power}")
