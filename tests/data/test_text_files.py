import csv
import io

import numpy as np
import pandas as pd
import pytest

from assay.data import bulk, limits
from assay.data.choices import Reading
from assay.data.numbers import AmbiguousNumber
from assay.data.reading import pasted_content, read_table
from assay.errors import AssayError
from tests.data.tables import cells, csv_lines, read, samples

HEADER, *ROWS = CLEAN = csv_lines()
SUMS = samples()[["water", "nacl"]].sum().round(2)
SAVED_AS = {
    "title": ["Salt analyses, March", "", *CLEAN],
    "padded title": ["Salt analyses,,", ",,", *CLEAN],
    "export details": ["Operator,Ann", "Batch,12", "Date:,2024-01-05", *CLEAN],
    "details as wide as the table": ["Device,XRF-1,Lab", "Date,2024-01-02,Ann", "", *CLEAN],
    "details wider than the table": ["Operator,Ann,Date,2024-01-02", *CLEAN],
    "each line in one cell": [f'"{line}"' for line in CLEAN],
    "total named last": [*CLEAN, "120.5,2244.1,Total"],
    "comments": ["# made by the balance, model 3", *CLEAN],
    "separator line": ["sep=;", *csv_lines(sep=";")],
    "groups above": ["Measured,,Outcome", *CLEAN],
    "repeated groups above": ["Measured,Measured,Outcome", *CLEAN],
    "merged down": ["Measured,,grade", "water,nacl,", *ROWS],
    "units": [HEADER, "%,g/100g,-", *ROWS],
    "one unit": [HEADER, "(%),,", *ROWS],
    "groups and units": ["Measured,,Outcome", HEADER, "%,%,", *ROWS],
    "empty rows": [HEADER, "", *ROWS[:5], ",,", "  ", *ROWS[5:], ",,"],
    "empty columns": [f",{line.replace(',', ',,', 1)},," for line in CLEAN],
    "separator ends each row": [HEADER, *(f"{row}," for row in ROWS)],
    "total": [*CLEAN, "Total,2244.1,"],
    "bare sums": [*CLEAN, f"{SUMS['water']},{SUMS['nacl']},"],
    "footnotes": [*CLEAN, "", "Checked by: Ann", "* on a dry basis, see method 4"],
    "subtotal": [HEADER, *ROWS[:9], "Subtotal,800,", *ROWS[9:]],
    "header again": [HEADER, *ROWS[:12], HEADER, *ROWS[12:], HEADER],
    "stray spaces": [f" {line.replace(',', ' , ')}\xa0" for line in CLEAN],
    "spaces before quotes": ['"' + line.replace(",", '", "') + '"' for line in CLEAN],
    "aligned": ["".join(f"{cell:>9}" for cell in line.split(",")) for line in CLEAN],
    "quoted decimal commas": csv_lines(decimal=","),
    "percent": [HEADER, *(row.replace(",", " %,") for row in ROWS)],
    "unit in each cell": [HEADER, *(row.replace(",", " mg/L,") for row in ROWS)],
    "markdown": [
        "```",
        *(f"| {line.replace(',', ' | ')} |" for line in [HEADER, "---,---,---", *ROWS]),
        "```",
    ],
}


@pytest.mark.parametrize("form", SAVED_AS)
def test_a_file_as_people_save_it_equals_the_clean_one(form):
    assert cells(read(SAVED_AS[form]).frame) == cells(samples())


@pytest.mark.parametrize("seed", range(150))
def test_random_tables_in_random_dialects_read_back(seed):
    random = np.random.default_rng(seed)

    def pick(*options):
        return options[random.integers(len(options))]

    separator, decimal = pick(",", ";", "\t", "|", " "), pick(".", ",")
    thousands = pick("", "", " ", "'", {".": ",", ",": "."}[decimal])
    words = pick(("K1", "K2"), ("très bon", "médiocre"), ('5" pipe', "a, b; c"), ("None", "Low"))
    rows, columns, written = int(random.integers(8, 60)), {}, {}
    for at in range(random.integers(1, 7)):
        digits, sign = pick(1, 2, 4), pick("", "", "%")
        values = random.normal(pick(0, 50), pick(1, 5000), rows).round(digits)
        marks = str.maketrans({",": thousands, ".": decimal})
        texts = [f"{value:,.{digits}f}".translate(marks) + sign for value in values]
        gap = random.integers(rows)
        values[gap], texts[gap] = np.nan, pick("n/a", "?", "-", "#N/A", "")
        name = pick("x", "Humidité ", "Ca, total ") + str(at)
        columns[name], written[name] = values, texts
    columns["grade"] = written["grade"] = [words[at % 2] for at in random.permutation(rows)]
    order = random.permutation(list(columns)).tolist()

    file = io.StringIO()
    quoting = pick(csv.QUOTE_MINIMAL, csv.QUOTE_ALL) if separator != " " else csv.QUOTE_ALL
    end = pick("\n", "\r\n", "\r")
    writer = csv.writer(file, delimiter=separator, lineterminator=end, quoting=quoting)
    writer.writerows(pick([], [["Résultats du mois"], []]))
    writer.writerows([order, *zip(*(written[name] for name in order), strict=True)])
    writer.writerows(pick([], [[], ["Checked by the laboratory"]]))
    table = read_table(file.getvalue().encode(pick("utf-8", "utf-8-sig", "utf-16", "cp1252")))

    frame = table.frame.reset_index(drop=True).astype({"grade": "str"})
    pd.testing.assert_frame_equal(frame, pd.DataFrame(columns)[order], check_exact=True)


@pytest.mark.parametrize(
    ("encoding", "name", "labels"),
    [
        ("cp1252", "Ca (µg/L)", ("A", "B")),
        ("cp1252", "T (°C)", ("A", "B")),
        ("cp1252", "Größe", ("süß", "bitter")),
        ("cp1251", "влажность", ("высший", "первый")),
        ("cp1250", "wilgotność", ("zła", "dobra")),
        ("cp932", "水分", ("良い", "悪い")),
        ("utf-16-le", "water", ("é", "B")),
        ("utf-8", "water", ("✅ 50 ℃", "B")),
    ],
)
def test_encodings(encoding, name, labels):
    frame = samples(classes=labels).rename(columns={"water": name})
    assert cells(read_table(frame.to_csv(index=False).encode(encoding)).frame) == cells(frame)


def test_rows_keep_their_line_in_the_file():
    table = read(["Title", "", HEADER, ROWS[0], "", *ROWS[1:]])
    assert table.frame.index[:3].tolist() == [4, 6, 7]
    assert (table.detected.skip, table.detected.header_rows) == (2, 1)


@pytest.mark.parametrize("rows", [ROWS, [f"{a},{b}" for a in "xyz" for b in "pq" * 3]])
def test_no_header(rows):
    table = read(rows)
    assert (len(table), table.frame.columns[0]) == (len(rows), "Column 1")


@pytest.mark.parametrize("names", ["400,402,404,grade", "2019,2020,2021,grade", "0,1,2,3"])
def test_numbers_can_be_names(names):
    table = read([names, *(f"{at * 0.37:.2f},{row}" for at, row in enumerate(ROWS))])
    assert (list(table.kinds), len(table)) == (names.split(","), 24)


def test_names_that_repeat_take_their_group_or_a_number():
    rows = [f"{row.rsplit(',', 1)[0]},{row}" for row in ROWS]
    grouped = read(["Salt,,Brine,,", "wet,dry,wet,dry,grade", *rows])
    assert list(grouped.kinds) == ["Salt wet", "Salt dry", "Brine wet", "Brine dry", "grade"]
    assert list(read(["x,x,x (2),x,grade", *rows]).kinds) == [
        "x",
        "x (3)",
        "x (2)",
        "x (4)",
        "grade",
    ]


def test_row_names_written_by_r():
    table = read([HEADER, *(f'"{at}",{row}' for at, row in enumerate(ROWS, start=1))])
    assert cells(table.frame.iloc[:, 1:]) == cells(samples())


@pytest.mark.parametrize(
    "lines",
    [
        [HEADER, "OK,94.1,A", *ROWS],
        [HEADER, "ND,ND,A", *ROWS],
        [HEADER, "n/a,n/a,C", *ROWS],
        [HEADER, *ROWS, "OK,n/a,A"],
        [HEADER, *ROWS, "5.5,94.1,"],
        [HEADER, *ROWS, ",,A"],
        ["water,nacl", "5.5,94.1", "6.5,93.2", "n/a,n/a"],
        ["water,nacl,lead", "5.5,94.1,0.1", "6.5,93.2,0.2", "ND,ND,ND"],
        ["water,nacl,lead", "lost,94.1,0.1"],
        ["id,water,nacl", "S1,lost,n/a", "S2,6.5,93.2"],
        ["id,water,nacl", "S1,6.5,93.2", "S2,,"],
        ["water,nacl", "5.5,94.1", "wet,dry", "6.5,93.2"],
        ["grade,x", *(f"{label},{at}.5" for at, label in enumerate(["Good", "Average"] * 6))],
        ["name,x,grade", *(f"n{at},{at}.5,{'AB'[at % 2]}" for at in range(12)), "Max,3.1,A"],
        ["name,x", *(f"n{at},{at}.5" for at in range(12)), "Min Lee,3.1"],
        ["a,b,c", "rare,odd,once", *(f"x,{b},{c}" for b in "pq" for c in "yn" * 4)],
    ],
)
def test_odd_rows_of_data_are_not_taken_for_headers_or_footers(lines):
    table = read(lines)
    assert (",".join(table.kinds), len(table)) == (lines[0], len(lines) - 1)


@pytest.mark.parametrize(
    "text", ["water\tnacl\n7,83\t<0,01", "water;nacl\r\n7,83;<0,01\r\n", "water nacl\n7.83 <0.01"]
)
def test_one_unlabelled_row(text):
    table = read_table(pasted_content(text))
    assert cells(table.frame) == [["water", "nacl"], [7.83, 0.005]]
    assert table.odd_cells.to_numpy().tolist() == [
        [2, "nacl", "<0" + text.split("<0")[1].strip(), "below", 0.01]
    ]


def test_one_column_of_decimal_commas():
    assert read(["water", "7,83", "8,1"]).frame["water"].tolist() == [7.83, 8.1]


def test_odd_cells_are_named_and_the_column_stays_numeric():
    table = read([HEADER, "<0.01,OK,A", "n/a,>99,B", *ROWS])
    assert table.frame.iloc[:2, :2].fillna(-1).to_numpy().tolist() == [[0.005, -1], [-1, 99]]
    assert table.odd_cells["status"].tolist() == ["below", "missing", "unreadable", "above"]
    assert "In 'nacl', 'OK' on line 2 cannot be read and counts as missing." in table.notes
    assert any("'<0.01' counts as 0.005" in note for note in table.notes)
    assert read([HEADER, "<0.01,1,A", *ROWS], below_limit="zero").frame.iloc[0, 0] == 0


def test_a_word_among_few_values_is_a_level_but_among_many_a_gap():
    doors = ["2", "3", "4", "5more"] * 10
    lead = [f"{at}.5" if at % 3 == 0 else "ND" for at in range(40)]
    table = read(["doors,lead", *map(",".join, zip(doors, lead, strict=True))])
    assert table.kinds == {"doors": "categorical", "lead": "numeric"}


def test_a_mark_is_settled_by_the_column_then_the_file_and_else_asked_about():
    assert read(["a;b", "1,234;x", "2,5;y"]).frame["a"].tolist() == [1.234, 2.5]
    assert read(["a;b", "1,234;0,5", "2,500;1,5"]).frame["a"].tolist() == [1.234, 2.5]
    assert read(["a;b", "1,234;0.5", "950;1.5"]).frame["a"].tolist() == [1234, 950]
    assert read(["a;b", "1.234;0,5", "950;1,5"]).frame["a"].tolist() == [1234, 950]
    with pytest.raises(AmbiguousNumber, match=r"'1\.234' on line 2"):
        read(["a;b", "1.234;x", "950;y"])
    unsettled = ["a;b", "1,234;x", "2,500;y"]
    with pytest.raises(AmbiguousNumber, match=r"'1,234' on line 2 could mean 1\.234 or 1234"):
        read(unsettled)
    assert read(unsettled, decimal=".").frame["a"].tolist() == [1234, 2500]


@pytest.mark.parametrize(
    "form",
    ["%Y-%m-%d", "%d/%m/%Y", "%m/%d/%Y", "%d.%m.%y", "%d-%b-%Y", "%B %d, %Y", "%Y-%m-%dT%H:%M:%SZ"],
)
def test_dates(form):
    days = pd.date_range("2024-01-02", periods=24, freq="4D")
    table = read(csv_lines(samples().assign(day=days.strftime(form))))
    assert table.frame["day"].tolist() == days.tolist()


def test_dates_that_could_be_either_say_so_and_can_be_turned():
    lines = ["day,x", "01/02/2024,1.5", "03/04/2024,2.5"]
    assert "day first" in read(lines).findings[0].text
    assert [read(lines, day_first=first).frame.iloc[0, 0].month for first in (None, False)] == [
        2,
        1,
    ]


def test_every_guess_can_be_overridden():
    lines = ["1:2", "a:b", "007:2,5", "008:3,5", "009:4,5"]
    options = {"separator": ":", "skip": 1, "header_rows": 1, "footer_rows": 1, "decimal": ","}
    table = read(lines, **options, encoding="latin-1", kinds={"a": "categorical"})
    assert cells(table.frame) == [["a", "b"], ["007", 2.5], ["008", 3.5]]
    assert len(read(CLEAN, header_rows=0)) == 25
    assert cells(
        read_table(table.content, Reading.from_dict(table.reading.to_dict())).frame
    ) == cells(table.frame)


def test_a_line_break_inside_quotes_is_one_cell():
    table = read(
        [f"{HEADER},note", f'{ROWS[0]},"wet, grey\nsmells, a little"', *(f"{r}," for r in ROWS)]
    )
    assert (len(table), table.frame["note"].iloc[0]) == (25, "wet, grey\nsmells, a little")


def test_a_short_line_is_kept_with_a_warning():
    table = read([HEADER, *ROWS[:3], "5.5,94.1", *ROWS[3:]])
    assert (len(table), table.findings[0].level, table.findings[0].lines) == (25, "warning", (5,))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "is empty"),
        (b"\xef\xbb\xbf\r\n", "is empty"),
        (b",,\n,,\n", "is empty"),
        (HEADER.encode(), "no rows of data"),
        (np.random.default_rng(0).bytes(3000), "binary"),
        (b"\x89PNG\r\n\x1a\n" + bytes(300), "binary"),
        (b"PK\x03\x04" + bytes(300), "damaged"),
        (b"PAR1" + bytes(300), "damaged"),
        (b"<!DOCTYPE html><p>Sign in", "web page"),
        (b'[{"water": 5}]', "JSON"),
        ("\n".join([*CLEAN[:4], "5,5,94.1,A", *ROWS]).encode(), "Line 5 has 4 cells"),
        ("\n".join([*CLEAN[:4], '5.5,94.1,"A', *ROWS]).encode(), "line 5 is not closed"),
        ("\n".join([*CLEAN[:4], '"5.5,94.1,A', *ROWS]).encode(), "line 5 is not closed"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_read_is_refused_with_its_cause(content, message):
    with pytest.raises(AssayError, match=message):
        read_table(content)


@pytest.mark.parametrize(
    ("limit", "value"), [("BYTES", 100), ("ROWS", 20), ("COLUMNS", 2), ("CELLS", 50)]
)
def test_limits(monkeypatch, limit, value):
    monkeypatch.setattr(limits, limit, value)
    with pytest.raises(AssayError, match="the limit is"):
        read(CLEAN)


@pytest.mark.parametrize("seed", range(60))
def test_damaged_text_never_gives_a_traceback(seed):
    random = np.random.default_rng(seed)
    text = list("\n".join(CLEAN[: random.integers(2, 12)]))
    for at in random.integers(len(text), size=random.integers(1, 25)):
        text[at] = random.choice([*'",;\t\n\r <%-é#|', ""])
    try:
        table = read("".join(text))
    except AssayError as error:
        assert str(error).endswith(".")
    else:
        assert len(table) and table.frame.index.is_unique


@pytest.mark.parametrize(
    ("middle", "quick"),
    [
        ("5.5,94.1,A", True),
        (',1e2," B"', True),
        ("inf,nan,A", True),
        *((row, False) for row in ("", ",,", "OK,1,A", HEADER, "5.5,94.1", '5,6,"x\ny"')),
    ],
)
def test_the_short_cut_for_large_files_changes_no_result(monkeypatch, middle, quick):
    header, *rows = csv_lines(samples(900))
    lines = ["Title", "", header, *rows[:500], middle, *rows[500:]]
    ordinary = read(lines)
    monkeypatch.setattr(bulk, "FEWEST_BYTES", 0)
    assert (
        bulk.read_in_bulk("\n".join([*lines, ""]).encode(), ",", Reading()) is not None
    ) == quick
    table = read(lines)
    pd.testing.assert_frame_equal(table.frame, ordinary.frame, check_exact=True)
    assert (table.findings, table.detected) == (ordinary.findings, ordinary.detected)
