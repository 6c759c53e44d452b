"""Pages, commands and calls on tables of other sizes and shapes: `python -m benchmarks.width`."""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
import psutil
from playwright.sync_api import Locator, Page
from playwright.sync_api import TimeoutError as Impatient

from assay import Experiment, compare, evaluate, fit, load, sweep
from assay.models.estimators.search import load_compiled
from assay.ui.lessons.frame import LESSONS
from assay.words import duration
from benchmarks.driving import ASSAY, choose, chromium, go_to, menu_link, serving, settle, upload
from benchmarks.repaints import new_tab
from benchmarks.timing import DATA, afresh, timed

PAGES = (
    *("Workbench", "Explore", "Compare", "Features", "Numbers and anomalies"),
    *("Grade", "Records", "Studies", "Learn"),
)
MODELS = ("Logistic", "Random forest", "Gradient boosting", "Support vector")
"""Chosen in turn at the end, without waiting for their scores."""
COMMANDS = (
    "inspect FILE",
    "evaluate FILE --model logistic --holdout 0.2",
    "evaluate FILE --model boosting --holdout 0.2",
    "evaluate FILE --model knn",
    "sweep FILE --param k=1:50",
    "tree FILE --model c45",
    "reduce FILE --select correlation:0.9",
    "regress FILE",
    "anomalies FILE",
    "compare FILE",
    "train FILE --model knn --name width",
    "predict width FILE",
)
PATIENCE_SECONDS = 120
LARGEST = "1,007,214 rows"
"""Only the commands that grow with the rows, and no faster, are tried on it."""
_CONTROL = "[data-testid=stElementContainer] :is(input, button)"
_RESULT = "[data-testid=stMetric], .score, .main-svg, .marks, canvas, .sketch, .stage[data-k]"
_RESULTS = {
    "Grade": "[data-testid=stTextInput], [data-testid=stAlert]",
    "Records": "[data-testid=stAlert]",
    "Studies": "[data-testid=stButton]",
}
"""Pages that open on something other than a score or a chart."""
_LASSO = ".draglayer"
_WATCH = """parts => {
    const seen = window.seen = {};
    const all = selector => [...document.querySelectorAll('[data-testid=stMain], .stSidebar')]
        .flatMap(area => [area, ...[...area.querySelectorAll('div')].map(each => each.shadowRoot)])
        .flatMap(root => [...root?.querySelectorAll(selector) ?? []]);
    let old;
    const fresh = node => !old.has(node) && node.textContent !== '…';
    const look = () => {
        for (const [name, selector] of Object.entries(parts))
            if (!seen[name] && all(selector).some(fresh)) seen[name] = performance.now();
        seen.page ??= seen.result;
        seen.all = Object.keys(parts).every(name => seen[name]);
        if (!seen.all) requestAnimationFrame(look);
    };
    addEventListener('pointerdown', () => {
        seen.start = performance.now();
        old = new Set(Object.values(parts).flatMap(all));
        look();
    }, {capture: true, once: true});
}"""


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
    times, home = {}, os.environ | {"ASSAY_HOME": str(table.parent)}
    for command in commands:
        words = [*ASSAY, *(str(table) if word == "FILE" else word for word in command.split())]
        start = time.perf_counter()
        try:
            subprocess.run(
                words, capture_output=True, check=True, timeout=PATIENCE_SECONDS, env=home
            )
            took = duration(time.perf_counter() - start)
        except subprocess.TimeoutExpired:
            took = f"over {PATIENCE_SECONDS} s"
        times[f"`{command.replace(' FILE', '')}`"] = took
    return times


def time_calls(table: Path, only_linear: bool) -> dict[str, str]:
    """In a process that has its libraries loaded, with an empty cache."""
    seconds, dataset = timed(lambda: load(table))
    model = Experiment("logistic" if only_linear else "knn")
    calls: dict[str, Callable[[], object]] = {
        "`evaluate`": lambda: evaluate(dataset, model),
        "`sweep`": lambda: sweep(dataset, model, "k", range(1, 51)),
        "`fit` and `predict_proba`": lambda: fit(dataset, model).predict_proba(dataset.frame),
        "`compare`": lambda: compare(dataset, [Experiment(name) for name in ("bayes", "c45")]),
    }
    if only_linear:
        del calls["`sweep`"], calls["`compare`"]
    times = {"`load`": seconds} | {name: afresh(call)[0] for name, call in calls.items()}
    return {f"Python: {name}": duration(took) for name, took in times.items()}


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
        page.wait_for_timeout(2000)  # The visitor reads the checks.
        family, memory = psutil.Process(server.pid), 0.0
        for title, link in _visits(page):
            times[title] = _first_result(page, title, link)
            memory = max(memory, _peak_gigabytes(family, 4))  # The page's other work goes on.
            if page.get_by_test_id("stException").count():
                raise RuntimeError(f"{title} shows an exception.")
        go_to(page, "Workbench")
        for model in MODELS:
            choose(page, "Model", model)
            memory = max(memory, _peak_gigabytes(family, 4))
    return times | {"Server and workers, peak memory": f"{memory:.1f} GB"}


def _visits(page: Page) -> Iterator[tuple[str, Locator]]:
    for title in PAGES:
        yield title, menu_link(page, title)
    for title, _ in list(LESSONS.values())[1:]:
        yield f"Learn: {title}", page.locator(".st-key-lesson").get_by_text(title, exact=True)


def _first_result(page: Page, title: str, link: Locator) -> str:
    """From the click to the new page's first control, its first result and any lasso."""
    parts = {"page": _CONTROL, "result": _RESULTS.get(title, _RESULT)}
    if title == "Explore":
        parts["lasso"] = _LASSO
    page.evaluate(_WATCH, parts)
    link.click()
    try:
        page.wait_for_function("() => seen.all", timeout=1000 * PATIENCE_SECONDS, polling=200)
    except Impatient:
        return f"over {PATIENCE_SECONDS} s"
    seen = page.evaluate("seen")
    return " / ".join(duration((seen[name] - seen["start"]) / 1000) for name in parts)


def _peak_gigabytes(server: psutil.Process, seconds: float) -> float:
    end, peak = time.monotonic() + seconds, 0
    while time.monotonic() < end:
        peak = max(peak, sum(map(_own_bytes, [server, *server.children()])))
        time.sleep(0.3)
    return peak / 2**30


def _own_bytes(process: psutil.Process) -> int:
    try:
        memory = process.memory_full_info()
    except psutil.Error:
        return 0
    return int(getattr(memory, "pss", memory.uss))


def main(wanted: list[str]) -> None:
    columns = {}
    load_compiled()
    for name in wanted or TABLES:
        with TemporaryDirectory() as folder:
            table = Path(folder, "table.csv")
            TABLES[name]().to_csv(table, index=False, float_format="%.7g")
            commands = COMMANDS[:3] if name == LARGEST else COMMANDS
            by_command = time_commands(table, commands)  # Grade opens on the model that they save.
            columns[name] = time_pages(table) | by_command
            columns[name] |= time_calls(table, only_linear=name == LARGEST)
    print("| |", " | ".join(columns), "|\n|---|" + "--:|" * len(columns))
    for job, cells in pd.DataFrame(columns).fillna("").iterrows():
        print(f"| {job} |", " | ".join(cells), "|")


if __name__ == "__main__":
    main(sys.argv[1:])
