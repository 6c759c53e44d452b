import re
from pathlib import Path

from playwright.sync_api import expect

from benchmarks.driving import settle
from benchmarks.repaints import SCORES


def test_stopping_keeps_the_finished_rows_which_download_and_open(page, address):
    page.goto(f"{address}/compare?data=beans")
    expect(page.get_by_text("scores highest")).to_be_visible()
    page.get_by_test_id("stMain").get_by_role("button", name="Stop").click()
    expect(page.get_by_role("button", name="Carry on")).to_be_visible()
    settle(page)
    best = re.search(r"scores highest, ([\d.]+%)", page.get_by_text("scores highest").inner_text())

    page.get_by_role("tab", name="Downloads").click()
    with page.expect_download() as saved:
        page.get_by_role("button", name="Report (HTML)").click()
    report = Path(saved.value.path()).read_text("utf-8")
    assert best[0] in report and "was stopped" in report and "simulated" in report

    # The table is drawn on a canvas, so its first Open button can only be found by position.
    table, button = page.get_by_test_id("stDataFrame").first, {"x": 310, "y": 50}
    table.hover(position=button)
    table.click(position=button, delay=100)
    expect(page.locator(SCORES).first).to_contain_text(best[1])
