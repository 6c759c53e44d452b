import pypdfium2
from playwright.sync_api import expect

from assay.lab.search import Search, latest
from benchmarks.driving import go_to, serving, settle

READINGS = ["0,3", "0.3 %", "<0.1", "1,1"]


class Technician:
    """Counts the clicks. Everything else is done from the keyboard."""

    def __init__(self, page):
        self.page, self.clicks = page, 0

    def click(self, name):
        self.page.locator("button").filter(has_text=name, visible=True).click()
        self.clicks += 1
        settle(self.page)

    def type(self, *texts):
        """Each text goes in the next field. None leaves a field as it is."""
        for text in texts:
            self.page.keyboard.press("Tab")
            self.page.keyboard.type(text or "")

    def tab_to(self, target):
        for _ in range(12):
            if target.evaluate("element => element === document.activeElement"):
                return
            self.page.keyboard.press("Tab")
        raise AssertionError("The Tab key does not reach it.")

    def grade(self, sample_id, water, operator=None):
        """From the Sample ID field, up to the result."""
        expect(self.page.get_by_label("Sample ID")).to_be_focused()
        self.page.keyboard.type(sample_id)
        self.type(None, operator)
        self.tab_to(self.page.get_by_label("Note"))
        self.type(f"{water},0", *READINGS, f"{93 * (1 - water / 100):.2f}", "93")
        self.page.keyboard.press("Enter")
        expect(self.page.get_by_text("Nearest past samples")).to_be_visible()
        settle(self.page)

    def assign_and_save(self, sample_id):
        self.tab_to(self.page.get_by_role("radio", name="Not yet"))
        self.page.keyboard.press("ArrowRight")
        self.tab_to(self.page.get_by_role("button", name="Save"))
        self.page.keyboard.press("Enter")
        expect(self.page.get_by_text(f"Saved {sample_id} as record")).to_contain_text("grade K1")
        settle(self.page)  # Until the run ends, the saved form is still there beside the new one.

    def correct(self, label, text):
        self.click("Correct")
        for name, words in {label: text, "Your name": "Łucja", "Reason": "Misread"}.items():
            self.page.get_by_label(name).fill(words)
        self.page.keyboard.press("Enter")
        expect(self.page.get_by_text("Corrected by Łucja")).to_be_visible()
        expect(self.page.get_by_role("dialog")).to_have_count(0)

    def report(self):
        with self.page.expect_download() as download:
            self.click("Report")
        document = pypdfium2.PdfDocument(download.value.path())
        assert len(document) == 1
        return " ".join(document[0].get_textpage().get_text_range().split())


def test_a_record_outlives_the_server(page, assay_home):
    technician = Technician(page)
    with serving() as (address, server):
        page.goto(f"{address}/grade")
        expect(page.get_by_text("Demonstration only")).to_be_visible()
        page.get_by_label("Sample ID").click()
        technician.grade("S-1", 7, operator="Tester")
        page.get_by_label("Note").fill("Damp sack")
        for tab in ("Limits", "One sample"):  # What is typed and not yet sent must survive this.
            page.get_by_role("tab", name=tab).click()
            settle(page)
        page.get_by_role("button", name="Save").dblclick()
        expect(page.get_by_text("Saved S-1 as record 1")).to_be_visible()
        settle(page)
        server.kill()
    assert latest(Search(), 9)["Sample ID"].tolist() == ["S-1"]
    with serving() as (address, _):
        page.goto(f"{address}/records")
        technician.correct("Sulfate", "1,2")
        text = technician.report()
    for words in ("Demonstration only", "Damp sack", "by Łucja", "Sulfate (%) from 1,1 to 1,2"):
        assert words in text


def test_a_technician_trains_grades_five_corrects_one_and_prints(page, shared):
    file, technician = shared("data/salt-decimal-comma.csv"), Technician(page)
    with serving() as (address, _):
        page.goto(f"{address}/grade")
        technician.click("Train on your own file")
        with page.expect_file_chooser() as chooser:
            technician.click("Upload")
        chooser.value.set_files(file)
        technician.click("Train and use it")
        expect(page.get_by_label("Kadar Air")).to_be_visible()
        expect(page.get_by_text("Demonstration only")).to_have_count(0)
        for number in range(1, 6):
            technician.grade(f"G-{number}", 4 + number, operator="Tester" if number == 1 else None)
            technician.assign_and_save(f"G-{number}")
        go_to(page, "Records")
        technician.clicks += 2
        expect(page.get_by_text("5 records")).to_be_visible()
        technician.correct("Sulfat", "1,2")
        text = technician.report()
    assert technician.clicks <= 7
    assert "G-5" in text
    assert "salt-decimal-comma, version 1" in text
    assert "Demonstration" not in text


def test_pasted_cells_are_mapped_graded_and_downloaded(page, address):
    page.goto(f"{address}/grade")
    page.get_by_role("tab", name="Many samples").click()
    cells = [
        "ID\tkadar air\tTak_larut\tCa\tMg\tS\tNaCl wb\tNaCl db",
        "=A\t7,5\t0,3\t0,3\t0,5\t1,1\t86,03\t93",
        "B\tspilt\t0,3\t0,3\t0,5\t1,1\t86,03\t93",
    ]
    page.get_by_label("Or paste cells").fill("\n".join(cells))
    page.get_by_role("button", name="Grade these cells").click()
    expect(page.get_by_text("The model also needs 'Sulfate (%)'")).to_be_visible()
    page.get_by_role("combobox", name="Sulfate").click()
    page.get_by_role("option", name="S", exact=True).click()
    expect(page.get_by_text("1 of 2 rows graded")).to_be_visible()
    with page.expect_download() as download:
        page.get_by_role("button", name="CSV").click()
    lines = download.value.path().read_text(encoding="utf-8-sig").splitlines()
    assert lines[1].startswith("'=A,7.5")
    assert "Not a number" in lines[2]


def test_a_model_saved_in_the_workbench_grades_and_any_record_can_be_opened(page):
    technician = Technician(page)
    with serving() as (address, _):
        page.goto(address)
        technician.click("Save for grading")
        page.get_by_label("Model name").fill("From the Workbench")
        technician.click("Save model")
        page.get_by_text("Grade samples with it").click()
        page.get_by_label("Sample ID").click()
        for number in (1, 2):
            technician.grade(f"W-{number}", 4 + number, operator="Tester" if number == 1 else None)
            expect(
                page.get_by_text("From the Workbench, version 1 (demonstration)")
            ).to_be_visible()
            technician.assign_and_save(f"W-{number}")
        go_to(page, "Records")
        expect(page.get_by_text("Record 2: W-2")).to_be_visible()
        second_row = {"x": 200, "y": 88}
        page.get_by_test_id("stDataFrame").click(position=second_row, delay=100)
        expect(page.get_by_text("Record 1: W-1")).to_be_visible()
