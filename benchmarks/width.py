"""Every page and command on tables of other sizes and shapes: `python -m benchmarks.width`."""

import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
import psutil
from playwright.sync_api import Page
from playwright.sync_api import TimeoutError as Impatient

from assay import load
from assay.words import duration
from benchmarks.driving import ASSAY, chromium, menu_link, serving, settle, upload
from benchmarks.repaints import new_tab
from benchmarks.timing import DATA

PAGES = ("Workbench", "Explore", "Compare", "Features", "Numbers and anomalies", "Learn")
COMMANDS = (
    "inspect",
    "evaluate --model logistic --holdout 0.2",
    "evaluate --model boosting --holdout 0.2",
    "evaluate --model knn",
    "sweep --param k=1:50",
    "tree --model c45",
    "reduce --select correlation:0.9",
)
PATIENCE_SECONDS = 60
LARGEST = "1,007,214 rows"
"""Only the commands that grow with the rows, and no faster, are tried on it."""
_RESULT = ", ".join(
    f"[data-testid=stElementContainer]:not([data-stale=true]) {part}"
    for part in (
        "[data-testid=stMetric]",
        ".score:has-text('%')",
        "svg.marks",
        ".main-svg",
        "canvas",
        ".stage[data-k]",
    )
)


def jittered_beans(times: int) -> pd.DataFrame:
    """Simulated: the beans over and over, each value moved by a tenth of its column's spread."""
    beans = load(DATA / "beans.csv")
    frame = pd.concat([beans.frame] * times, ignore_index=True)
    numbers = frame[list(beans.features)]
    noise = np.random.default_rng(0).normal(size=numbers.shape) * numbers.std().to_numpy() / 10
    return (numbers + noise).assign(Class=frame[beans.target])


def wide() -> pd.DataFrame:
    """Simulated: 500 rows of 2,000 columns, of which 20 tell three classes apart."""
    rng = np.random.default_rng(0)
    label, X = rng.integers(0, 3, 500), rng.normal(size=(500, 2000))
    X[:, :20] += rng.normal(size=(3, 20))[label]
    return pd.DataFrame(X).add_prefix("gene ").assign(label=np.array(list("abc"))[label])


def categorical() -> pd.DataFrame:
    """Simulated: 30,000 rows of 20 categorical and two numeric columns."""
    rng = np.random.default_rng(0)
    codes = rng.integers(0, rng.integers(2, 12, 20), (30_000, 20))
    frame = pd.DataFrame(np.array(list("abcdefghijkl"))[codes]).add_prefix("question ")
    age, income = rng.normal(size=(2, len(frame)))
    score = (codes[:, :4] % 2).sum(axis=1) + age + rng.normal(size=len(frame))
    return frame.assign(age=age, income=income, label=np.where(score > 2, "yes", "no"))


TABLES: dict[str, Callable[[], pd.DataFrame]] = {
    "salt": lambda: load(DATA / "salt.csv").frame,
    "beans": lambda: load(DATA / "beans.csv").frame,
    "136,110 rows": lambda: jittered_beans(10),
    "2,000 columns": wide,
    "categorical": categorical,
    LARGEST: lambda: jittered_beans(74),
}


def time_commands(table: Path, commands: Sequence[str]) -> dict[str, str]:
    times = {}
    for command in commands:
        name, *options = command.split()
        start = time.perf_counter()
        try:
            words = [*ASSAY, name, str(table), *options]
            subprocess.run(words, capture_output=True, check=True, timeout=PATIENCE_SECONDS)
            times[f"`{command}`"] = duration(time.perf_counter() - start)
        except subprocess.TimeoutExpired:
            times[f"`{command}`"] = f"over {PATIENCE_SECONDS} s"
    return times


def time_pages(table: Path) -> dict[str, str]:
    with (
        serving(ASSAY_HOME=str(table.parent)) as (address, server),
        chromium() as browser,
        new_tab(browser, f"{address}/data") as page,
    ):
        settle(page)
        start = time.perf_counter()
        upload(page, table)
        times = {"Data: upload and check": duration(time.perf_counter() - start)}
        family, memory = psutil.Process(server.pid), 0
        for title in PAGES:
            times[title] = _first_result(page, title)
            memory = max(memory, sum(map(_own_bytes, [family, *family.children()])))
    return times | {"Server and workers, memory": f"{memory / 2**30:.1f} GB"}


def _first_result(page: Page, title: str) -> str:
    link = menu_link(page, title)
    page.locator(_RESULT).evaluate_all("old => old.forEach(node => node.dataset.old = true)")
    start = time.perf_counter()
    link.click()
    try:
        fresh = page.locator(_RESULT).and_(page.locator(":not([data-old])"))
        fresh.first.wait_for(timeout=1000 * PATIENCE_SECONDS)
    except Impatient:
        return f"over {PATIENCE_SECONDS} s"
    seconds = time.perf_counter() - start
    page.wait_for_timeout(4000)  # The page's other work gets under way, and takes its memory.
    if page.get_by_test_id("stException").count():
        raise RuntimeError(f"{title} shows an exception.")
    return duration(seconds)


def _own_bytes(process: psutil.Process) -> int:
    try:
        memory = process.memory_full_info()
    except psutil.Error:
        return 0
    return int(getattr(memory, "pss", memory.uss))


def main(wanted: list[str]) -> None:
    columns = {}
    for name in wanted or TABLES:
        with TemporaryDirectory() as folder:
            table = Path(folder, "table.csv")
            TABLES[name]().to_csv(table, index=False, float_format="%.7g")
            commands = COMMANDS[:3] if name == LARGEST else COMMANDS
            columns[name] = time_pages(table) | time_commands(table, commands)
    print("| |", " | ".join(columns), "|\n|---|" + "--:|" * len(columns))
    for job, cells in pd.DataFrame(columns).fillna("").iterrows():
        print(f"| {job} |", " | ".join(cells), "|")


if __name__ == "__main__":
    main(sys.argv[1:])
