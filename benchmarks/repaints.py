"""Timing a page's answer to a control, by the browser's own clock."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, Page

from benchmarks.driving import go_to, serving, settle, upload

PEERS = Path(__file__).with_name("peers")
SCORES = "[data-testid=stMetricValue], .st-key-tiles .score"
_WATCH = """scores => {
    window.watcher?.disconnect();
    const seen = window.seen = {};
    const first = {capture: true, once: true};
    addEventListener('pointerdown', () => { seen.start = performance.now(); }, first);
    const note = name => requestAnimationFrame(() => { seen[name] = performance.now(); });
    window.watcher = new MutationObserver(changes => {
        const real = changes.filter(({attributeName: name, oldValue, target}) => !name
            || !['class', 'data-stale'].includes(name) && oldValue !== target.getAttribute(name));
        const nodes = real.map(({target}) => target.closest ? target : target.parentElement);
        const unseen = '[data-testid=stElementToolbar], .st-key-feed';
        const within = part => nodes.some(node => node?.closest(part) && !node.closest(unseen));
        const element = '[data-testid=stElementContainer]';
        if (within(element)) note('whole');
        if (within(`${element}:not(.st-key-curve *)`)) note('main');
        if (within(scores)) note('numbers');
        if (within('.mark-image') && !seen.picture) note('picture');
    });
    window.watcher.observe(document.querySelector('[data-testid=stMain]'),
        {subtree: true, childList: true, characterData: true, attributeOldValue: true});
}"""


@dataclass(frozen=True)
class Repaint:
    """Seconds from a click on a control."""

    picture: float
    """To the first new boundary."""
    numbers: float
    """To the final scores."""
    main: float
    """To the last change in the scores, the matrix or the boundary."""
    whole: float
    """To the last change in any result."""


@contextmanager
def new_tab(browser: Browser, address: str) -> Iterator[Page]:
    with browser.new_context(viewport={"width": 1440, "height": 900}) as context:
        context.set_default_timeout(90_000)
        page = context.new_page()
        page.goto(address)
        yield page


@contextmanager
def peer(browser: Browser, script: str, table: Path | None = None) -> Iterator[Page]:
    options = ("--server.headless=true", "--server.address=127.0.0.1")
    command = (sys.executable, "-m", "streamlit", "run", str(PEERS / script), *options)
    with (
        serving(command=command, port_option="--server.port", TABLE=str(table)) as (address, _),
        new_tab(browser, address) as page,
    ):
        yield page


@contextmanager
def assay(browser: Browser, table: Path | None = None) -> Iterator[Page]:
    """The Workbench, on an uploaded file or else on the first sample."""
    with (
        TemporaryDirectory() as home,
        serving(ASSAY_HOME=home) as (address, _),
        new_tab(browser, f"{address}/data" if table else address) as page,
    ):
        if table:
            upload(page, table)
            go_to(page, "Workbench")
        yield page


def repaint(page: Page, act: Callable[[], object]) -> Repaint:
    page.evaluate(_WATCH, SCORES)
    act()
    page.wait_for_function("() => seen.whole")
    settle(page)
    page.wait_for_function("() => performance.now() - seen.whole > 700", polling=100)
    seen = page.evaluate("seen")
    moments = (seen.get(name, seen["whole"]) for name in ("picture", "numbers", "main", "whole"))
    return Repaint(*((moment - seen["start"]) / 1000 for moment in moments))
