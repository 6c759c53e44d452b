"""Reading a large clean CSV, with roles and every check, beside `pandas.read_csv` alone."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.csv

from assay.data.checks import check
from assay.data.dataset import Dataset
from assay.data.loading import load
from benchmarks.timing import Result, timed

ROWS, COLUMNS = 1_000_000, 20


def run() -> Iterator[Result]:
    with TemporaryDirectory() as folder:
        path = Path(folder, "simulated.csv")
        _write_table(path)
        ours, dataset = timed(lambda: _load_and_check(path), repeats=3)
        theirs, frame = timed(lambda: pd.read_csv(path), repeats=3)
    numbers = list(frame.columns[:-1])
    same = np.allclose(dataset.matrix(numbers), frame[numbers], rtol=1e-14, atol=0)
    yield Result(
        f"Read and check a {ROWS:,} x {COLUMNS} CSV (simulated)",
        "pandas.read_csv, with no checks",
        ours,
        theirs,
        target=0.5,
        agree=same and dataset.frame["class"].tolist() == frame["class"].tolist(),
        detail="every number equal to 14 digits, and every label",
    )


def _write_table(path: Path) -> None:
    random = np.random.default_rng(0)
    y = random.integers(0, 5, ROWS)
    columns = {f"x{at}": (random.normal(50, 10, ROWS) + y).round(4) for at in range(COLUMNS - 1)}
    table = pa.table({**columns, "class": np.array(list("ABCDE"))[y]})
    pyarrow.csv.write_csv(table, path, pyarrow.csv.WriteOptions(quoting_style="none"))


def _load_and_check(path: Path) -> Dataset:
    dataset = load(path)
    check(dataset)
    return dataset
