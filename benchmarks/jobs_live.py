"""The Workbench in a browser, beside a plainly written dashboard and an empty page."""

import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from functools import partial
from statistics import median

from playwright.sync_api import Page

from assay.words import duration
from benchmarks.driving import choose, chromium, settle, slide
from benchmarks.repaints import SCORES, Repaint, assay, peer, repaint
from benchmarks.timing import DATA, Result

K, C = "Neighbours (k)", "Cost of a mistake (C)"
K_STOPS = (20, 8, 33, 14, 41, 26, 3)
C_STOPS = (6, 2, 8)
"""C = 10, 0.1 and 100."""
TOGGLED = (
    ("Extent", "Perimeter", "ShapeFactor4", "roundness", "Eccentricity"),
    ("Solidity", "ShapeFactor2", "EquivDiameter", "Compactness", "MinorAxisLength"),
)
WHEN = "2 s after the last", "before it is foreseen"
"""Assay scores likely next moves while idle. For the second set, the browser may not fetch them."""
PLAIN, EMPTY = "plain dashboard", "empty page"


def run() -> Iterator[Result]:
    salt, beans = DATA / "salt.csv", DATA / "beans.csv"
    with chromium() as browser:
        with peer(browser, "empty_page.py") as page:
            empty = _moves(page, K, K_STOPS).whole
        with assay(browser, salt) as page:
            ours = _moves(page, K, K_STOPS).whole
        with peer(browser, "plain_dashboard.py", salt) as page:
            plain = _moves(page, K, K_STOPS).whole
        yield Result("Slider to repaint, kNN, salt", PLAIN, ours, plain, 2)
        yield Result("Slider to repaint, kNN, salt", EMPTY, ours, empty, 0.5)

        with assay(browser, beans) as page:
            # The open tuning curve would score each C ahead of time, and none would be new.
            k, toggles, new_c = _on_beans(
                page, lambda: page.get_by_role("tab", name="ROC curves").click()
            )
            page.get_by_role("tab", name="Tuning curve").click()
            again = _moves(page, C, C_STOPS * 2).whole
        with peer(browser, "plain_dashboard.py", beans) as page:
            plain_k, plain_toggles, plain_c = _on_beans(page, lambda: None)
        yield Result("Slider to repaint, kNN", PLAIN, k.whole, plain_k.whole, 4)
        for when, ours_now, theirs in zip(WHEN, toggles, plain_toggles, strict=True):
            curve = f"the tuning curve, which the peer lacks, at {duration(ours_now.whole)}"
            job = f"Feature toggle, kNN, {when}"
            yield Result(job, PLAIN, ours_now.main, theirs.whole, 2, detail=curve)
        yield Result("New C, SVM: first picture", PLAIN, new_c.picture, plain_c.whole, 10)
        yield Result("New C, SVM: final numbers", PLAIN, new_c.numbers, plain_c.numbers, 2.5)
        yield Result("New C, SVM: all redrawn", PLAIN, new_c.whole, plain_c.whole, 2.5)
        yield Result("Back to a C seen before", EMPTY, again, empty, 0.5)

        ours = _cold_start(lambda: assay(browser))
        plain = _cold_start(lambda: peer(browser, "plain_dashboard.py", salt))
        yield Result("Cold start to first result, salt", PLAIN, ours, plain, 1)


def _moves(page: Page, label: str, stops: tuple[int, ...]) -> Repaint:
    settle(page)
    page.wait_for_timeout(5000)  # Work in the background ends.
    return _middle([repaint(page, partial(slide, page, label, stop)) for stop in stops])


def _middle(repaints: list[Repaint]) -> Repaint:
    return Repaint(*map(median, zip(*(vars(each).values() for each in repaints), strict=True)))


def _on_beans(
    page: Page, before_svm: Callable[[], object]
) -> tuple[Repaint, list[Repaint], Repaint]:
    k = _moves(page, K, K_STOPS)
    sidebar = page.get_by_test_id("stSidebar")

    def toggle(name: str) -> Repaint:
        page.wait_for_timeout(1000)  # Timing a move takes the other second.
        return repaint(page, sidebar.get_by_text(name).click)

    def off_in_turn(names: tuple[str, ...]) -> Repaint:
        found = _middle(list(map(toggle, names))[1:])  # The first has had longer to be foreseen.
        for name in reversed(names):
            sidebar.get_by_text(name).click()
            settle(page)
        return found

    foreseen = off_in_turn(TOGGLED[0])
    page.route("**/ahead/**", lambda route: route.abort())
    toggles = [foreseen, off_in_turn(TOGGLED[1])]
    page.unroute("**/ahead/**")
    before_svm()
    settle(page)
    choose(page, "Model", "Support vector machine")
    return k, toggles, _moves(page, C, C_STOPS)


def _cold_start(start: Callable[[], AbstractContextManager[Page]]) -> float:
    times = []
    for _ in range(3):
        began = time.perf_counter()
        with start() as page:
            page.locator(SCORES).filter(has_text="%").first.wait_for()
            times.append(time.perf_counter() - began)
    return median(times)
