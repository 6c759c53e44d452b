import csv
import io

import numpy as np
import openpyxl
import pandas as pd
import pytest

from assay.commands.destinations import save
from assay.data.export import to_csv, to_xlsx
from assay.errors import AssayError

TEXTS = ["=1+1", "@SUM(A1)", "-2+3", " =1", "{=1+1}", "http://example.org", "007", "-1.5"]
FRAME = pd.DataFrame({"=name": pd.Categorical(TEXTS), "value": [-1.5, np.nan, *range(6)]})


def test_a_workbook_holds_text_as_text_and_numbers_as_numbers():
    sheet = openpyxl.load_workbook(io.BytesIO(to_xlsx(FRAME))).active
    assert [(cell.value, cell.data_type) for cell in sheet["A"]] == [
        (text, "s") for text in ["=name", *TEXTS]
    ]
    assert [cell.value for cell in sheet["B"]] == ["value", -1.5, None, *range(6)]


def test_csv_defuses_only_what_would_run():
    names, values = zip(*csv.reader(io.StringIO(to_csv(FRAME).decode("utf-8-sig"))), strict=True)
    assert names == ("'=name", "'=1+1", "'@SUM(A1)", "'-2+3", "' =1", *TEXTS[4:])
    assert values[:3] == ("value", "-1.5", "")


def test_saving_follows_the_ending(tmp_path):
    save(FRAME, tmp_path / "out.XLSX")
    assert openpyxl.load_workbook(tmp_path / "out.XLSX").active["B2"].value == -1.5
    with pytest.raises(AssayError, match="Cannot write"):
        save(FRAME, tmp_path / "nowhere" / "out.csv")
