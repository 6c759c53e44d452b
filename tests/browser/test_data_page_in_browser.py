from playwright.sync_api import expect

from benchmarks.driving import serving, settle
from tests.data.tables import csv_lines, samples


def test_upload_paste_and_folder(page, tmp_path):
    (tmp_path / "march.csv").write_text("\n".join(csv_lines(samples(30))))
    with serving(ASSAY_HOME=str(tmp_path / "home"), ASSAY_DATA_DIR=str(tmp_path)) as (url, _):
        page.goto(f"{url}/data")
        header, *rows = csv_lines(samples(classes=["**b**", "![x](pixel.png)"]), sep=";")
        content = "\n".join([header, "OK;94,1;**b**", *rows]).encode("utf-16")
        upload = page.locator("input[type=file]")
        upload.set_input_files({"name": "lab.csv", "mimeType": "text/csv", "buffer": content})
        expect(page.get_by_text("2 classes: ![x](pixel.png) (12) and **b** (13)")).to_be_visible()
        expect(page.get_by_text("'OK' on line 2 cannot be read")).to_be_visible()
        settle(page)
        page.get_by_role("button", name="Show 1 row").first.click()
        with page.expect_download() as saved:
            page.get_by_test_id("stDownloadButton").get_by_text("CSV").click()
        assert saved.value.path().read_text("utf-8-sig").splitlines()[1] == "2,OK,94.1,**b**"
        page.keyboard.press("Escape")
        settle(page)

        page.get_by_role("tab", name="Paste").click()
        page.get_by_role("textbox", name="Cells copied").fill("water\tgrade\n7,8\tA\n6,1\tA")
        page.get_by_role("button", name="Read these cells").click()
        expect(page.get_by_text("has only one class")).to_be_visible()
        expect(page.get_by_text("The other pages still use lab.csv")).to_be_visible()

        page.get_by_role("tab", name="Folder").click()
        page.get_by_role("button", name="Read this file").click()
        expect(page.get_by_text("30 rows · 2 features")).to_be_visible()
