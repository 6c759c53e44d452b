import re

from playwright.sync_api import expect

from assay.data.catalogue import load_sample
from benchmarks.driving import settle


def test_a_lasso_lists_every_row_inside_it_drawn_or_not(page, address):
    page.goto(f"{address}/explore?data=beans")
    expect(page.get_by_text("The points are a sample")).to_be_visible()
    panel = page.locator(".draglayer .xy2 .nsewdrag")
    expect(panel).to_be_attached()
    settle(page)
    box = panel.bounding_box()
    corners = [(0.5, 0.01), (0.999, 0.01), (0.999, 0.99), (0.5, 0.99), (0.5, 0.05)]
    for index, (x, y) in enumerate(corners):
        page.mouse.move(box["x"] + x * box["width"], box["y"] + y * box["height"], steps=3)
        if index == 0:
            page.mouse.down()
    page.mouse.up()
    said = page.get_by_text("rows selected").inner_text()
    across = page.locator(".js-plotly-plot").evaluate("plot => plot.data[0].dimensions[0].label")
    values = load_sample("beans").frame[across]
    right_half = (values > (values.min() + values.max()) / 2).sum()
    assert abs(int(re.sub(r"\D", "", said)) - right_half) < 0.1 * right_half
    expect(page.get_by_test_id("stDataFrame")).to_be_visible()


def test_a_sketch_stands_in_until_the_plot_has_loaded(page, address):
    held = []
    page.route("**/PlotlyChart*.js", lambda route: held.append(route))
    with page.expect_request("**/PlotlyChart*.js"):
        page.goto(f"{address}/explore?data=iris")
    sketch = page.locator(".sketch img")
    expect(sketch).to_be_visible()
    assert sketch.evaluate("image => image.decode().then(() => image.height)") > 400
    held[0].continue_()
    expect(page.locator(".main-svg").first).to_be_visible()
    expect(sketch).to_be_hidden()


def test_clicking_a_cell_shows_that_pair(page, address):
    page.goto(f"{address}/explore?data=iris")
    page.get_by_role("tab", name="Correlations").click()
    expect(page.locator(".ytitle")).to_contain_text("petal")
    # Only the sepal's length and width have this correlation.
    page.get_by_text("−.12", exact=True).first.click(force=True)
    expect(page.locator(".ytitle")).to_have_text([re.compile("sepal")])
    expect(page.locator(".xtitle")).to_have_text([re.compile("sepal")])
    assert "data=iris" in page.url
