"""Small made-up tables for the tests of reading."""

import io

import numpy as np
import pandas as pd
import xlsxwriter

from assay.data.choices import Reading
from assay.data.reading import read_table


def samples(rows=24, seed=0, classes=("A", "B")):
    random = np.random.default_rng(seed)
    y = random.permutation(np.arange(rows) % len(classes))
    return pd.DataFrame(
        {
            "water": (random.normal(5, 1, rows) + y).round(2),
            "nacl": (random.normal(94, 1, rows) - y).round(2),
            "grade": np.array(classes)[y],
        }
    )


def csv_lines(frame=None, **options):
    return (samples() if frame is None else frame).to_csv(index=False, **options).splitlines()


def read(lines, **options):
    text = lines if isinstance(lines, str) else "\n".join(lines) + "\n"
    return read_table(text.encode(), Reading(**options))


def workbook(**sheets):
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"default_date_format": "dd/mm/yyyy"}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for at, row in enumerate(rows):
                sheet.write_row(at, 0, row)
    return file.getvalue()


def cells(frame):
    return [list(frame.columns), *frame.astype(object).to_numpy().tolist()]


def said(findings, topic):
    (finding,) = (finding for finding in findings if finding.topic == topic)
    return finding
