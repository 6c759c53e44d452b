from playwright.sync_api import expect

from benchmarks.driving import go_to, settle, slide, upload
from benchmarks.repaints import SCORES
from tests.support import ROOT

K = "Neighbours (k)"


def scores(page):
    page.locator(SCORES).filter(has_text="%").first.wait_for()
    settle(page)
    return page.locator(SCORES).all_inner_texts()


def test_work_survives_a_refresh_and_a_project_file_but_no_copied_link(
    page, browser, address, tmp_path
):
    table = tmp_path / "private.csv"
    lines = (ROOT / "sample_data" / "salt-simulated.csv").read_text().splitlines()
    table.write_text("\n".join(lines[:200]))
    page.goto(f"{address}/data")
    upload(page, table)
    go_to(page, "Workbench")
    slide(page, K, 20)
    settle(page)
    page.get_by_role("button", name="Pin to Compare").click()
    expect(page.get_by_role("button", name="Unpin")).to_be_visible()
    before = scores(page)

    page.reload()
    assert scores(page) == before
    expect(page.get_by_text("private.csv")).to_be_visible()
    expect(page.get_by_role("button", name="Unpin")).to_be_visible()

    with browser.new_context(viewport=page.viewport_size) as elsewhere:
        other = elsewhere.new_page()
        other.goto(page.url)
        assert scores(other) != before
        assert other.get_by_text("private.csv").count() == 0

        go_to(page, "Data")
        with page.expect_download() as saved:
            page.get_by_role("button", name="Save project").click()
        project = tmp_path / saved.value.suggested_filename
        saved.value.save_as(project)
        go_to(other, "Data")
        other.locator("input[type=file]").set_input_files(project)
        expect(other.get_by_text("Opened the project")).to_be_visible()
        go_to(other, "Workbench")
        assert scores(other) == before
        expect(other.get_by_role("button", name="Unpin")).to_be_visible()

    page.goto(f"{address}/?data=iris")
    expect(page.get_by_text("150 rows").first).to_be_visible()
