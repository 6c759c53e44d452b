"""The lessons in a real browser, and an instructor's ten minutes from start to finish."""

import re
from xml.etree import ElementTree

from PIL import Image
from playwright.sync_api import expect

from assay.data.catalogue import load_sample
from assay.evaluation.experiment import Experiment
from assay.evaluation.honesty import evaluate
from benchmarks.driving import settle
from benchmarks.repaints import SCORES


def click_at(page, chart, across, down):
    box = page.locator(chart).bounding_box()
    page.mouse.click(box["x"] + across * box["width"], box["y"] + down * box["height"])


def on_screen(page):
    """The boundary, the marker on the curves, the matrix and the score."""
    parts = (".single svg path", ".curve svg circle", ".matrix .chart", ".validation")
    return [page.locator(part).first.evaluate("part => part.outerHTML") for part in parts]


def test_an_instructor_gives_the_k_lesson_on_the_wine_and_shares_the_link(page, address):
    sent = []
    page.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(frame)))
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.goto(f"{address}/learn")
    page.get_by_role("button", name="Wine tutorial").click()
    expect(page.locator(".trio input").last).to_have_value("50")
    assert [each.input_value() for each in page.locator(".trio input").all()] == ["3", "17", "50"]
    page.get_by_text("Present", exact=True).click()
    expect(page.locator(".stage.presenting")).to_be_visible()
    page.get_by_role("button", name="One k").click()
    settle(page)
    for part in (".single", ".curve", ".matrix", ".vote", ".bar"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)

    # With the mouse held down, everything follows, and the server hears nothing.
    slider = page.get_by_role("slider", name="Neighbours (k)")
    box, before, messages = slider.bounding_box(), on_screen(page), len(sent)
    page.mouse.move(box["x"] + box["width"] / 3, box["y"] + box["height"] / 2)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] / 16, box["y"] + box["height"] / 2, steps=5)
    k = int(slider.input_value())
    expect(page.locator(".stage")).to_have_attribute("data-k", str(k))
    assert k < 6
    assert all(old != new for old, new in zip(before, on_screen(page), strict=True))
    assert len(sent) == messages
    axes = ("chlorides", "total sulfur dioxide")
    result = evaluate(load_sample("wine"), Experiment("knn", {"k": k}, axes))
    expect(page.locator(".validation")).to_have_text(f"{result.accuracy.value:.1%}")
    cells = page.locator(".matrix .chart svg").last.locator("text")
    expect(cells).to_have_text([f"{rows:,}" for rows in result.confusion.ravel()])
    page.mouse.up()

    click_at(page, ".single .chart", 0.4, 0.5)
    expect(page.locator(".distances > span:visible")).to_have_count(k)
    scaled = page.locator(".validation").inner_text()
    page.get_by_role("radio", name="None").click()
    expect(page.locator(".validation")).not_to_have_text(scaled)
    settle(page)
    shown = page.locator(".numbers").inner_text(), page.locator(".vote").inner_text()
    page.get_by_role("button", name="Copy link").click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()

    student = page.context.new_page()
    student.goto(page.evaluate("navigator.clipboard.readText()"))
    expect(student.locator(".stage")).to_have_attribute("data-k", str(k))
    assert (
        student.locator(".numbers").inner_text(),
        student.locator(".vote").inner_text(),
    ) == shown


def test_playing_editing_saving_and_opening_in_the_workbench(page, address):
    page.goto(f"{address}/learn?rows=50")
    page.get_by_role("button", name="Play").click()
    expect(page.locator(".stage")).not_to_have_attribute("data-k", "1")
    page.get_by_label("k, typed").fill("7")
    page.keyboard.press("Enter")
    expect(page).to_have_url(re.compile("k=7"))

    matrix = page.locator(".matrix .chart")
    page.get_by_role("button", name="Add", exact=True).click()
    page.get_by_label("Class to add").select_option("B")
    click_at(page, ".single .chart", 0.95, 0.05)
    expect(matrix).to_have_attribute("aria-label", re.compile(r"B: \d+ of 26"))
    page.get_by_role("button", name="Remove", exact=True).click()
    click_at(page, ".single .chart", 0.95, 0.05)
    expect(matrix).to_have_attribute("aria-label", re.compile(r"k = 7.*B: \d+ of 25"))

    assert Image.open(saved(page, "boundary as PNG")).width > 1000
    assert "var(" not in saved(page, "boundary as SVG").read_text()
    score = page.locator(".validation").inner_text()
    page.get_by_role("button", name="Open in the Workbench").click()
    expect(page.locator(SCORES).first).to_have_text(score)


def test_a_cell_of_the_heatmap_sets_c_and_gamma(page, address):
    page.goto(f"{address}/learn?lesson=svm&rows=50")
    cell = page.locator(".st-key-saveable-C-and-gamma .mark-rect path").first
    cell.wait_for()
    settle(page)
    cell.click(position={"x": 5, "y": 5})
    expect(page).to_have_url(re.compile("C=0.01&gamma=0.01"))
    settle(page)
    assert "x1" in "".join(ElementTree.parse(saved(page, "margin as SVG")).getroot().itertext())


def saved(page, name):
    with page.expect_download() as download:
        page.get_by_role("button", name=f"Download {name}").click()
    return download.value.path()
