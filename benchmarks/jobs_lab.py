"""The lab desk: one sample in the form, a long list of records, and a large batch."""

import os
import re
import time
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from unittest.mock import patch

import numpy as np
import pandas as pd
from playwright.sync_api import Browser
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from assay.data.dataset import Dataset
from assay.data.loading import load
from assay.data.reading import read_table
from assay.evaluation.experiment import Experiment
from assay.lab import records, shelf
from assay.lab.batch import grade_table
from assay.lab.database import writing
from assay.lab.desk import desk_for
from assay.lab.entries import Sample, assess
from assay.lab.model import standard_experiment, train
from benchmarks.driving import chromium, serving, settle, slide
from benchmarks.jobs_live import K_STOPS, K
from benchmarks.repaints import new_tab, peer, repaint
from benchmarks.timing import DATA, Result, timed

ROWS = 100_000
READINGS = ("7", "0,3", "0,3", "0,5", "1,1", "86,49", "93")
PEERS = {
    "knn": KNeighborsClassifier(),
    "logistic": LogisticRegression(max_iter=1000),
    "forest": RandomForestClassifier(random_state=1),
}


def run() -> Iterator[Result]:
    with TemporaryDirectory() as home, patch.dict(os.environ, ASSAY_HOME=home):
        for table in ("salt.csv", "beans.csv"):
            yield from batches(table, Path(home))
        salt = load(DATA / "salt.csv")
        shelf.save(train(salt, standard_experiment(salt), "salt")[0])
        with chromium() as browser:
            yield one_sample(browser)
            yield many_records(browser)


def batches(table: str, folder: Path) -> Iterator[Result]:
    """Both sides start with a fitted model and end with their answers in memory."""
    dataset, file = load(DATA / table), folder / "batch.csv"
    known = dataset.frame[list(dataset.features)]
    random = np.random.RandomState(0)
    rows = known.sample(ROWS, replace=True, random_state=random)
    (rows * random.normal(1, 0.001, rows.shape)).to_csv(file, index=False, float_format="%.6g")
    return (_batch(dataset, file, model) for model in PEERS)


def _batch(dataset: Dataset, file: Path, model: str) -> Result:
    desk = desk_for(train(dataset, Experiment(model), model)[0])
    bare = make_pipeline(StandardScaler(), PEERS[model])
    bare.fit(dataset.frame[list(dataset.features)], dataset.y)
    ours, answers = timed(lambda: grade_table(desk, read_table(file)).answers(), 5)
    theirs, shares = timed(lambda: bare.predict_proba(pd.read_csv(file)), 5)
    same = float(np.mean(answers["Suggested grade"].cat.codes == shares.argmax(axis=1)))
    job, detail = f"Grade {ROWS:,} rows like {dataset.name}, {model}", f"{same:.1%} of grades equal"
    return Result(job, "read_csv and predict_proba", ours, theirs, 1 / 1.5, same > 0.98, detail)


def one_sample(browser: Browser) -> Result:
    with peer(browser, "empty_page.py") as page:
        settle(page)
        moves = (partial(slide, page, K, stop) for stop in K_STOPS)
        empty = median(repaint(page, move).whole for move in moves)
    times = []
    with serving() as (address, _), new_tab(browser, f"{address}/grade") as page:
        page.get_by_label("Note").click()
        for reading in READINGS:
            page.keyboard.press("Tab")
            page.keyboard.type(reading)
        for water in range(2, 11):
            page.get_by_label("Kadar Air").fill(f"{water},0")
            page.get_by_label(re.compile("NaCl.*wb")).fill(f"{93 * (1 - water / 100):.2f}")
            times.append(
                repaint(page, page.get_by_role("button", name="Grade", exact=True).click).whole
            )
    return Result("Grade one sample, click to repaint", "empty page", median(times), empty, 0.5)


def many_records(browser: Browser) -> Result:
    desk = desk_for(shelf.load("salt"))
    typed = dict(zip(desk.model.inputs, READINGS, strict=True))
    entry = assess(desk, Sample(typed, "", "L1", "Benchmark", "2026-01-05"))
    seconds = []
    for numbers in (range(100), range(100, ROWS)):
        with writing() as db:
            for number in numbers:
                sample = replace(entry.sample, sample_id=f"S-{number}")
                records.insert(db, replace(entry, sample=sample), str(number))
        with serving() as (address, _):
            seconds.append(median(_opening(browser, address, numbers.stop) for _ in range(5)))
    return Result(f"Open Records with {ROWS:,} rows", "with 100 rows", seconds[1], seconds[0], 0.5)


def _opening(browser: Browser, address: str, newest: int) -> float:
    start = time.perf_counter()
    with new_tab(browser, f"{address}/records") as page:
        page.get_by_text(f"Record {newest}:").wait_for()
        page.get_by_text("Grade assigned by a person").wait_for()
        return time.perf_counter() - start
