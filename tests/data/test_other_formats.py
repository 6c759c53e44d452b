import io
import zipfile
from datetime import date
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pytest

from assay.data import limits
from assay.data.choices import Reading
from assay.data.loading import load
from assay.data.reading import read_table
from assay.errors import AssayError
from tests.data.tables import cells, read, samples, workbook

WEKA = Path("/usr/share/doc/weka/examples")
CLEAN = cells(samples())


def test_the_sheet_with_the_table_is_chosen_and_another_can_be():
    content = workbook(Notes=[["See the next sheet"]], March=CLEAN, April=CLEAN[:13])
    table = read_table(content)
    assert (cells(table.frame), table.sheets) == (CLEAN, ("Notes", "March", "April"))
    assert len(read_table(content, Reading(sheet="april"))) == 12
    with pytest.raises(AssayError, match="Choose from: Notes, March, April"):
        read_table(content, Reading(sheet="May"))


def test_a_sheet_with_a_title_a_merged_header_and_a_total():
    rows = [[], ["Results"], [], ["Measured", None, "Outcome"], *CLEAN, ["Total", 2244.5]]
    table = read_table(workbook(Data=[[None, *row] for row in rows]))
    assert (cells(table.frame), table.frame.index[0]) == (CLEAN, 6)


def test_stored_numbers_keep_their_point_beside_typed_commas():
    rows = [["x", "day"], [1.234, date(2024, 2, 1)], ["7,83", date(2024, 2, 3)], [0.1 + 0.2, None]]
    frame = read_table(workbook(Data=rows)).frame
    assert frame["x"].tolist() == pytest.approx([1.234, 7.83, 0.3], abs=1e-15)
    assert frame["day"].iloc[0] == pd.Timestamp("2024-02-01")


def test_a_spreadsheet_error_is_missing():
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in [*CLEAN, ["#DIV/0!", 94.0, "A"]]:
        book.active.append(row)
    book.save(file)
    assert read_table(file.getvalue()).odd_cells["status"].tolist() == ["missing"]


def test_a_label_merged_over_several_rows_belongs_to_each():
    book, file = openpyxl.Workbook(), io.BytesIO()
    expected = cells(samples().sort_values("grade"))
    for row in expected:
        book.active.append(row)
    for merged in ("C2:C13", "C14:C25"):
        book.active.merge_cells(merged)
    book.save(file)
    assert cells(read_table(file.getvalue()).frame) == expected


def test_ods():
    def cell(value):
        kind = "string" if isinstance(value, str) else "float"
        stored = f' office:value="{value}"' * (kind == "float")
        text = f"<text:p>{value}</text:p>"
        return f'<table:table-cell office:value-type="{kind}"{stored}>{text}</table:table-cell>'

    rows = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in CLEAN)
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr(
            "content.xml",
            '<office:document-content><table:table table:name="S">'
            f"{rows}</table:table></office:document-content>",
        )
    assert cells(read_table(file.getvalue()).frame) == CLEAN


def test_xls():
    assert cells(read_table(Path(__file__).with_name("made-up.xls")).frame) == CLEAN


def test_a_workbook_too_large_to_unpack_is_refused_unread(monkeypatch):
    far_corner = io.BytesIO()
    book = openpyxl.Workbook()
    book.active["A1"], book.active["XFD1000000"] = "a", "b"
    book.save(far_corner)
    with pytest.raises(AssayError, match="cells, and the limit"):
        read_table(far_corner.getvalue())
    monkeypatch.setattr(limits, "UNPACKED_BYTES", 1000)
    with pytest.raises(AssayError, match="unpacks to"):
        read_table(workbook(Data=CLEAN))


def test_a_far_cell_that_is_only_coloured_does_not_count():
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in CLEAN:
        book.active.append(row)
    book.active["XFD1000000"].font = openpyxl.styles.Font(bold=True)
    book.save(file)
    assert cells(read_table(file.getvalue()).frame) == CLEAN


def test_parquet_and_frames_of_every_type():
    frame = samples(4).assign(
        count=pd.array([1, None, 3, 4], dtype="Int64"),
        level=pd.Categorical(["low", None, "high", "low"], ["low", "high"]),
        fine=[True, False, True, True],
        day=pd.date_range("2024-01-01", periods=4),
        typed=["7,83", "8,1", None, "<0,5"],
        ratio=[1.5, np.inf, np.nan, 2.5],
    )
    for table in (read_table(frame), read_table(frame.to_parquet())):
        assert "".join(kind[0] for kind in table.kinds.values()) == "nncnccdnn"
        assert table.frame["level"].cat.categories.tolist() == ["low", "high"]
        assert table.frame["typed"].fillna(-1).tolist() == [7.83, 8.1, -1, 0.25]
        assert table.frame.isna().sum().tolist() == [0, 0, 0, 1, 1, 0, 0, 1, 2]


def test_changing_a_frame_afterwards_does_not_change_its_dataset():
    frame = samples()
    dataset = load(frame)
    frame.iloc[0, 0] = -1
    assert dataset.frame.iloc[0, 0] == samples().iloc[0, 0]


def test_arff():
    table = read(
        """% A comment
        @RELATION made-up
        @attribute 'water content' REAL % in per cent
        @attribute note string
        @attribute size {3, 1, 'extra large'}
        @data
        1.5, 'it\\'s 5%, or so', 1
        ?,plain,'extra large'
        {1 sparse}
        """
    )
    assert cells(table.frame.fillna({"water content": -1})) == [
        ["water content", "note", "size"],
        [1.5, "it's 5%, or so", "1"],
        [-1, "plain", "extra large"],
        [0, "sparse", "3"],
    ]
    assert table.frame["size"].cat.categories.tolist() == ["3", "1", "extra large"]
    with pytest.raises(AssayError, match="Line 4 has 2 values for 1"):
        read("@relation r\n@attribute a real\n@data\n1,2")


@pytest.mark.skipif(not WEKA.exists(), reason="needs Debian's weka package")
def test_wekas_examples(run):
    rows = {"vote": 435, "soybean": 683, "labor": 57, "credit-g": 1000, "ReutersCorn-test": 604}
    for path in WEKA.glob("*.arff"):
        found = run("inspect", path)
        assert found["rows"] == rows.get(path.stem, found["rows"])
        # The first two are for regression. Reuters holds only text.
        assert (found["problem"] is not None) == path.stem.startswith(("cpu", "Reuters"))


@pytest.mark.parametrize(
    "header",
    [
        ["kind\twater\tnacl\twho", "d\tc\tcontinuous\ts", "class\t\t\tmeta"],
        ["cD#kind\twater\tC#nacl\tmS#who"],
    ],
)
def test_orange(header):
    rows = [f"{at % 2}\t{water}\t{nacl}\tAnn" for at, (water, nacl, _) in enumerate(CLEAN[1:])]
    dataset = load("\n".join([*header, *rows]).encode())
    assert (dataset.target, dataset.features, len(dataset)) == ("kind", ("water", "nacl"), 24)
