"""The k lesson on the wine: how fast it follows a drag, and every k against scikit-learn."""

from collections.abc import Iterator
from shutil import which
from tempfile import TemporaryDirectory

import numpy as np
from playwright.sync_api import Page
from sklearn.model_selection import GridSearchCV
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import StandardScaler

from assay.arrays import Floats, Ints
from assay.data.choices import Roles
from assay.data.dataset import Dataset
from assay.data.loading import load
from assay.data.reading import read_table
from assay.evaluation.experiment import Experiment
from assay.evaluation.folds import folds_for
from assay.evaluation.neighbours.numeric_target import numeric_dataset
from assay.evaluation.neighbours.regression import regress
from assay.evaluation.running.cache import forget
from assay.learn.choosing_k import choosing_k
from benchmarks.driving import chromium, serving
from benchmarks.timing import DATA, Result, timed

AXES = ("chlorides", "total sulfur dioxide")
WANTED_UPDATES = 30
"""In a second."""
_DRAG = """async slider => {
    const root = slider.closest(".stage"), frame = () => new Promise(requestAnimationFrame)
    const up = Array.from({ length: slider.max - 1 }, (_, index) => index + 2)
    const ks = [...up, ...up.map(k => k - 1).reverse()], start = performance.now()
    let shown = 0
    for (const k of ks) {
        slider.value = k
        slider.dispatchEvent(new Event("input"))
        await frame()
        shown += root.dataset.k === String(k)
    }
    await frame()
    return [(performance.now() - start) / 1000 / ks.length, shown === ks.length]
}"""


def run() -> Iterator[Result]:
    yield _every_k()
    yield _regression()
    if which("chromium"):
        yield from _dragging()


def _dragging() -> Iterator[Result]:
    with TemporaryDirectory() as home, serving(ASSAY_HOME=home) as (url, _), chromium() as browser:
        page = browser.new_page(viewport={"width": 1440, "height": 900})
        link = f"{url}/learn?data=wine&across={AXES[0]}&up={AXES[1]}"
        yield _drag(page, link, "one picture")
        yield _drag(page, f"{link}&view=three&point=0.06_80", "three pictures and a new point")


def _drag(page: Page, link: str, showing: str) -> Result:
    """One k a frame, up and back, starting with no outline traced yet."""
    page.goto(link)
    page.locator(".stage[data-k]").wait_for(timeout=120_000)
    seconds, followed = page.get_by_role("slider", name="Neighbours (k)").evaluate(_DRAG)
    return Result(
        f"One update while dragging k over 6,497 simulated wines, with {showing}",
        f"{WANTED_UPDATES} updates a second",
        seconds,
        1 / WANTED_UPDATES,
        target=1,
        agree=followed,
        detail=f"{1 / seconds:.0f} updates a second, each drawn in its own frame",
    )


def _every_k() -> Result:
    wine, experiment = load(DATA / "wine.csv"), Experiment("knn", {"k": 50})

    def ours() -> list[float]:
        forget()
        return [score.value for score in choosing_k(wine, experiment, AXES).scores.validation]

    seconds, curve = timed(ours, 3)
    peer_seconds, theirs = timed(lambda: _grid(wine, AXES, wine.y, KNeighborsClassifier(), None))
    gap = np.abs(curve - theirs).max()
    return Result(
        "The k lesson on the wine: scores and boundaries for k = 1 to 50",
        "GridSearchCV on 2 cores, scores only",
        seconds,
        peer_seconds,
        target=2,
        agree=bool(gap < 0.005),
        detail=f"accuracies within {100 * gap:.2f} points; tied distances go in another order",
    )


def _regression() -> Result:
    wine = numeric_dataset(read_table(DATA / "wine.csv"), Roles(target="alcohol", drop=("colour",)))

    def ours() -> list[float]:
        forget()
        return regress(wine).curve

    seconds, curve = timed(ours, 3)
    job = wine, wine.features, wine.frame["alcohol"].to_numpy(), KNeighborsRegressor()
    peer_seconds, theirs = timed(lambda: _grid(*job, "neg_mean_squared_error"))
    gap = np.abs(curve / np.sqrt(-theirs) - 1).max()
    return Result(
        "kNN regression of the wine's alcohol for k = 1 to 50",
        "GridSearchCV on 2 cores",
        seconds,
        peer_seconds,
        target=2,
        agree=bool(gap < 0.005),
        detail=f"RMSE within {gap:.2%} at every k",
    )


def _grid(
    dataset: Dataset, names: tuple[str, ...], y: Floats | Ints, model: object, scoring: str | None
) -> Floats:
    search = GridSearchCV(
        Pipeline([("scale", StandardScaler()), ("knn", model)]),
        {"knn__n_neighbors": range(1, 51)},
        scoring=scoring,
        cv=folds_for(dataset, Experiment()).splits(),
        n_jobs=2,
        refit=False,
    )
    return np.asarray(search.fit(dataset.matrix(names), y).cv_results_["mean_test_score"])
