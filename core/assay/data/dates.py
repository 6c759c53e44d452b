"""Dates in their usual spellings."""

import re
import warnings

import pandas as pd
from pandas.tseries.api import guess_datetime_format

_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
_TIME = r"([T ,]+\d{1,2}[:.]\d\d(:\d\d([.,]\d+)?)? ?([ap]m)? ?(Z|UTC|GMT|[+-]\d\d:?(\d\d)?)?)?"
_SHORT = r"(\d{1,2})([-/.])(\d{1,2})\2(\d{4}|\d\d)"
_DATE = re.compile(
    rf"(?:{_SHORT}|[12]\d{{3}}[-/.]\d{{1,2}}[-/.]\d{{1,2}}|(\w{{3,9}},? )?("
    rf"\d{{1,2}}(st|nd|rd|th|\.)?[- /]?{_MONTH}[- /,]*(\d{{4}}|\d\d)|"
    rf"{_MONTH} \d{{1,2}}(st|nd|rd|th)?,? \d{{4}})){_TIME}",
    re.IGNORECASE,
)
_SAMPLE = 2000


def is_date(text: str) -> bool:
    return _DATE.fullmatch(text) is not None


def puts_day_first(texts: "pd.Series[str]") -> bool | None:
    """What a column shows about 01/02/2024: None if it has such dates and nothing settles them."""
    short = [m for text in texts.iloc[:_SAMPLE] if (m := re.match(_SHORT + r"\b", text))]
    if not short or any(int(match[1]) > 12 or match[2] == "." for match in short):
        return True
    return False if any(int(match[3]) > 12 for match in short) else None


def parse_dates(texts: "pd.Series[str]", day_first: bool) -> "pd.Series[pd.Timestamp]":
    """NaT for whatever is no date. Times with a zone become UTC."""
    year_first = texts.str.match(r"\d{4}[-/.]")
    dates = pd.Series(pd.NaT, index=texts.index, dtype="datetime64[us, UTC]")
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", UserWarning)
        for part, first in ((texts[year_first], False), (texts[~year_first], day_first)):
            example = next(filter(is_date, part.iloc[:_SAMPLE]), None)
            if example is None:
                continue
            # One format reads most of a column at speed; the rest go one by one.
            for form in (guess_datetime_format(example, dayfirst=first), "mixed"):
                if form == "mixed":
                    part = part[[is_date(text) for text in part]]
                if form and len(part):
                    read = pd.to_datetime(
                        part, format=form, dayfirst=first, errors="coerce", utc=True
                    ).dropna()
                    dates[read.index] = read.dt.as_unit("us")
                    part = part.drop(read.index)
    naive: pd.Series[pd.Timestamp] = dates.dt.tz_localize(None)
    return naive
