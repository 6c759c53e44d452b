"""Starting the dashboard and driving it in Chromium, for benchmarks and browser tests."""

import os
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from shutil import which

from playwright.sync_api import Browser, Locator, Page, sync_playwright

ROOT = Path(__file__).parents[1]
ASSAY = (sys.executable, "-m", "assay")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


@contextmanager
def serving(
    *options: str,
    command: Sequence[str] = (*ASSAY, "--no-browser"),
    port_option: str = "--port",
    folder: Path = ROOT,
    **environment: str,
) -> Iterator[tuple[str, subprocess.Popen[bytes]]]:
    """Run a server on a free loopback port, and give its address and process."""
    port = free_port()
    server = subprocess.Popen(
        [*command, *options, port_option, str(port)],
        cwd=folder,
        env=os.environ | environment,
        stdout=subprocess.DEVNULL,
    )
    try:
        _await_port(port, server)
        yield f"http://127.0.0.1:{port}", server
    finally:
        server.terminate()
        try:
            server.wait(10)
        except subprocess.TimeoutExpired:
            server.kill()
            server.wait()


def _await_port(port: int, server: subprocess.Popen[bytes]) -> None:
    deadline = time.monotonic() + 120
    while server.poll() is None and time.monotonic() < deadline:
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.02)
    raise RuntimeError("The server did not start.")


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=which("chromium"), args=QUIET)


def settle(page: Page) -> None:
    """Wait until the page's script has finished and its elements are drawn."""
    page.wait_for_timeout(300)
    page.wait_for_function(
        """() => document.querySelector('[data-testid=stApp][data-test-script-state=notRunning]')
            && document.querySelector('[data-testid=stElementContainer]')
            && !document.querySelector('[data-testid=stSkeleton], [data-stale=true]')""",
        timeout=120_000,
    )


def upload(page: Page, table: Path) -> None:
    """On the Data page, make this file the visitor's table."""
    settle(page)
    page.locator("input[type=file]").first.set_input_files(table)
    page.get_by_role("heading", name=table.name).wait_for()
    settle(page)


def go_to(page: Page, title: str) -> None:
    """Follow the menu at the top, which keeps the session."""
    menu_link(page, title).click()
    settle(page)


def menu_link(page: Page, title: str) -> Locator:
    """A page's link, with its part of the menu opened."""
    links = page.locator("[data-testid=stTopNavLink], [data-testid=stTopNavDropdownLink]")
    link = links.filter(has_text=title, visible=True)
    sections = page.get_by_test_id("stTopNavSection").filter(visible=True).all()
    while not link.count():
        page.keyboard.press("Escape")
        sections.pop().click()
        page.get_by_test_id("stTopNavDropdownLink").first.wait_for()
    return link.first


def choose(page: Page, label: str, option: str) -> None:
    page.get_by_test_id("stSelectbox").filter(has_text=label).get_by_role("combobox").first.click()
    page.get_by_role("option", name=option).first.click()


def slide(page: Page, label: str, stop: int) -> None:
    """Click a slider's track at one of its stops, counted from 0."""
    slider = page.get_by_test_id("stSlider").filter(has_text=label).first
    x, y = slider.evaluate(
        """(slider, stop) => {
            const input = slider.querySelector('input[type=range]');
            const track = input.closest('[data-orientation]').getBoundingClientRect();
            const share = (stop - input.min) / (input.max - input.min);
            const along = Math.min(share * track.width, track.width - 1);
            return [track.x + along, track.y + track.height / 2];
        }""",
        stop,
    )
    page.mouse.click(x, y)
