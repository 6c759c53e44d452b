import pytest

from assay.data.numbers import AmbiguousNumber, Number, parse_number
from assay.errors import AssayError
from tests.data.tables import read

SPELLINGS = {
    "7,83": 7.83,
    "7.83 %": 7.83,
    " 7,83% ": 7.83,
    "-,5": -0.5,
    "−0.5": -0.5,
    "+3": 3,
    "0,125": 0.125,
    "1234,567": 1234.567,
    "1.234,5": 1234.5,
    "1,234.5": 1234.5,
    "1\xa0234,5": 1234.5,
    "1'234.5": 1234.5,
    "1,234,567": 1234567,
    "1.234.567": 1234567,
    "12,34,567.5": 1234567.5,
    "1,5E-03": 0.0015,
    "1,234e2": 123.4,
    "７．８３": 7.83,
    "(2.5)": -2.5,
    "2.5-": -2.5,
    "$1,200.50": 1200.5,
    "12,5 €": 12.5,
}


@pytest.mark.parametrize(("typed", "value"), SPELLINGS.items())
def test_a_typed_number(typed, value):
    assert parse_number(typed) == Number(value)


def test_a_column_follows_the_same_rules_as_a_form():
    table = read(["x\tgrade", *(f"{typed}\tA" for typed in SPELLINGS)])
    assert table.frame["x"].tolist() == list(SPELLINGS.values())


@pytest.mark.parametrize("typed", ["", " ", "n/a", "N/A", "-", "?", "#DIV/0!", "NaN", "None"])
def test_signs_for_no_value(typed):
    assert parse_number(typed) is None


@pytest.mark.parametrize(
    "typed", ["OK", "7..8", "1,2,3", "7 8", "1.2.2024", "1e999", "inf", "10³", "3-5", "1_000", "<"]
)
def test_anything_else_is_refused_by_name(typed):
    with pytest.raises(AssayError, match="is not a number"):
        parse_number(typed)


def test_a_limit_is_kept_beside_the_number_used():
    assert parse_number("<0.01") == Number(0.005, "<", 0.01)
    assert parse_number("≤ 0,01 %", below_limit="limit") == Number(0.01, "<", 0.01)
    assert parse_number("<0.01", below_limit="zero") == Number(0, "<", 0.01)
    assert parse_number(">99.5") == Number(99.5, ">", 99.5)


def test_a_comma_that_could_mean_two_things_is_asked_about():
    with pytest.raises(AmbiguousNumber, match=r"1\.234 or 1234"):
        parse_number("1,234")
    assert [parse_number("1,234", mark).value for mark in ",."] == [1.234, 1234]
    assert [parse_number("1.234", mark).value for mark in (None, ",")] == [1.234, 1234]
