import numpy as np
import openpyxl
import pandas as pd
import pytest

from assay.data.reading import pasted_content, read_table
from assay.errors import AssayError
from assay.lab.batch import grade_table
from tests.lab.bench import COLUMNS, USUAL, entry

HEADER = ";".join(["ID", *COLUMNS.values()])


def row(name, **changed):
    return ";".join([name, *(USUAL | changed).values()])


@pytest.fixture
def file(tmp_path):
    def write(*lines):
        (tmp_path / "samples.csv").write_text("\n".join(lines), encoding="utf-8")
        return tmp_path / "samples.csv"

    return write


def test_a_batch_agrees_with_the_form_row_by_row(desk):
    chance = np.random.RandomState(0)
    odd = ["<0.1", "", "0,45", "0.05 %", ">0.06", "150", "2.5"]
    changes = [{chance.choice(list(COLUMNS)): chance.choice(odd)} for _ in range(40)]
    lines = [row(f"S{at}", **changed) for at, changed in enumerate(changes)]
    batch = grade_table(desk, read_table(pasted_content("\n".join([HEADER, *lines]))))
    for changed, found, (_, cells) in zip(
        changes, batch.predictions(), batch.answers().iterrows(), strict=True
    ):
        alone = entry(desk, **changed)
        assert found["probabilities"] == pytest.approx(alone.probabilities)
        assert (found["label"], found["flags"]) == (alone.suggested, alone.flag_texts)
        assert cells["Flags"] == " ".join(alone.flag_texts)
        assert cells["Plausible grades"] == ", ".join(sorted(alone.plausible))
        assert [cells[a.title] for a, _ in alone.assessed] == [b.outcome for b in alone.verdicts]


@pytest.mark.parametrize("bad", ["oops", "1e200"])
@pytest.mark.parametrize("place", [0, 1, 2])
def test_a_bad_row_is_flagged_and_the_others_graded(desk, run, file, bad, place):
    lines = [row("A"), row("B")]
    lines.insert(place, row("C", calcium=bad))
    found = run("predict", "salt", file(HEADER, *lines))["predictions"]
    failed = found.pop(place)
    assert (failed["label"], failed["plausible"]) == (None, [])
    assert failed["flags"] == ["Calcium (%): Not a number, so the row was not graded."]
    assert [each["label"] for each in found] == [entry(desk).suggested] * 2


def test_columns_match_in_any_order_case_or_spacing(desk, run, file):
    names = ";".join(name.upper().replace(" ", "_") for name in reversed(COLUMNS.values()))
    found = run("predict", "salt", file(names, ";".join(reversed(USUAL.values()))))
    assert found["predictions"][0]["probabilities"] == pytest.approx(entry(desk).probabilities)
    assert "Demonstration only" in found["notes"][0]


def test_what_is_missing_is_named_and_can_be_mapped(desk, run, refused, file):
    path = file(HEADER.replace("Sulfate (%)", "S04"), row("A"))
    assert "needs 'Sulfate (%)'" in refused("predict", "salt", path)
    assert "two of the model's" in refused(
        "predict", "salt", path, "--map", "Sulfate (%)=Water (%)", "--map", "Water (%)=Water (%)"
    )
    found = run("predict", "salt", path, "--map", "sulfate (%)=s04")["predictions"]
    assert found[0]["probabilities"] == pytest.approx(entry(desk).probabilities)


def test_text_never_becomes_a_formula_and_the_input_is_kept(desk, run, refused, file, tmp_path):
    path = file(HEADER, row("=1+1", calcium="<0.01"), row("B"))
    for name in ("out.csv", "out.xlsx"):
        run("predict", "salt", path, "-o", tmp_path / name)
    cell = openpyxl.load_workbook(tmp_path / "out.xlsx").active["A2"]
    assert (cell.value, cell.data_type) == ("=1+1", "s")
    first = pd.read_csv(tmp_path / "out.csv").iloc[0]
    assert (first["ID"], first["Calcium (%)"]) == ("'=1+1", "<0.01")
    assert "Demonstration only" in first["Warning"]
    assert "the table being read" in refused("predict", "salt", path, "-o", path)
    again = grade_table(desk, read_table(tmp_path / "out.xlsx")).frame()
    assert again["Suggested grade"].tolist() == again["Suggested grade (file)"].tolist()


def test_the_three_spellings_of_the_real_salt_get_the_same_grades(run, shared):
    run("train", shared("data/salt.csv"), "--name", "real", "--model", "logistic")
    labels = [
        [each["label"] for each in run("predict", "real", shared(f"data/{name}"))["predictions"]]
        for name in ("salt.csv", "salt-unlabelled.csv", "salt-decimal-comma.csv")
    ]
    assert len(labels[0]) == 350
    assert labels[0] == labels[1] == labels[2]


def with_commas(*lines):
    return [line.replace(";", ",") for line in lines]


@pytest.mark.parametrize(
    ("others", "place"), [(0, 0), (1, 0), (1, 1), (2, 1), (9, 0), (9, 5), (9, 9)]
)
def test_a_line_with_too_many_cells_is_flagged_in_its_place(
    desk, run, file, tmp_path, others, place
):
    lines = [row(f"S{at}") for at in range(others)]
    lines.insert(place, row("Slip", water="7,83"))
    path = file(*with_commas(HEADER, *lines))
    found = run("predict", "salt", path, "-o", tmp_path / "out.csv")["predictions"]
    assert [each["line"] for each in found] == list(range(2, others + 3))
    failed = found.pop(place)
    assert failed["label"] is None
    assert ["too many cells" in flag for flag in failed["flags"]] == [True]
    for each in found:
        assert each["probabilities"] == pytest.approx(entry(desk).probabilities)
    written = pd.read_csv(tmp_path / "out.csv").iloc[place]
    assert (written["ID"], written["Line as typed"]) == ("Slip", *with_commas(lines[place]))
    assert {written[limit.title] for limit in desk.limits.limits} == {"not assessed"}


def test_a_slip_is_seen_though_the_last_column_is_empty(desk, run, file):
    lines = HEADER + ";Note", row("A") + ";", row("B", water="7,83") + ";", row("C") + ";damp"
    found = run("predict", "salt", file(*with_commas(*lines)))["predictions"]
    assert [each["label"] is None for each in found] == [False, True, False]


def test_a_training_file_with_too_many_cells_is_refused(refused, file):
    lines = [row(f"S{at}", water="7,83" if at == 4 else "7") + ";K1" for at in range(9)]
    path = file(*with_commas(HEADER + ";Grade", *lines))
    assert "Line 6 has 10 cells" in refused("train", path, "--name", "slip")


def test_blank_rows_and_per_cent_signs(desk, run, file):
    signs = row("A", **{short: f"{value} %" for short, value in USUAL.items()})
    found = run("predict", "salt", file(HEADER, signs, ";" * 7, "B" + ";" * 7, row("C")))
    first, blank, last = found["predictions"]
    assert (blank["line"], blank["label"]) == (4, None)
    assert first["probabilities"] == last["probabilities"]
    assert first["probabilities"] == pytest.approx(entry(desk).probabilities)


@pytest.mark.parametrize("rows", [1, 3])
def test_cells_without_a_header_are_refused_for_that_reason(desk, rows):
    with pytest.raises(AssayError, match="no header"):
        grade_table(
            desk, read_table(pasted_content("\n".join(row(f"S{at}") for at in range(rows))))
        )


@pytest.mark.parametrize(("style", "per"), [("0%", 100), ("0.000%", 100), ('0.0"%"', 1)])
def test_cells_formatted_as_percentages_are_graded_as_shown(desk, tmp_path, style, per):
    book = openpyxl.Workbook()
    for column, (short, name) in enumerate(COLUMNS.items(), start=2):
        book.active.cell(3, column, name)
        book.active.cell(4, column, float(USUAL[short]) / per).number_format = style
    book.save(tmp_path / "shown.xlsx")
    batch = grade_table(desk, read_table(tmp_path / "shown.xlsx"))
    assert batch.readings.frame.iloc[0].tolist() == list(map(float, USUAL.values()))


def test_fractions_are_not_graded_as_per_cent(desk, refused, file):
    shares = row("A", **{short: f"{float(value) / 100:f}" for short, value in USUAL.items()})
    assert "0.8649, but the model needs per cent" in refused(
        "predict", "salt", file(HEADER, shares)
    )


def test_numbers_stay_numbers_beside_a_reading_below_a_limit(desk):
    table = read_table(pasted_content("\n".join([HEADER, row("A", calcium="<0.01"), row("B")])))
    assert grade_table(desk, table).frame()["Calcium (%)"].tolist() == ["<0.01", 0.3]
