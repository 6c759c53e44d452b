import re

import pandas as pd
from playwright.sync_api import expect

from benchmarks.driving import choose, menu_link, settle


def tile(page, label):
    metric = page.get_by_test_id("stMetric").filter(has_text=re.compile(f"^{label}"))
    return metric.get_by_test_id("stMetricValue")


def downloaded(page, button):
    with page.expect_download(timeout=180_000) as download:
        button.click()
    return download.value.path()


def test_moving_the_cut_off_and_applying_the_result(page, address):
    page.goto(f"{address}/features?data=salt")
    expect(tile(page, "Features")).to_have_text("7")
    page.get_by_role("tab", name="Reasons").click()
    settle(page)
    slider = page.get_by_role("slider", name="Correlation cut-off")
    for _ in range(30):
        slider.press("ArrowLeft")
    expect(page.get_by_test_id("stSlider")).to_contain_text("0.60")
    expect(tile(page, "Features")).not_to_have_text("7")
    page.wait_for_timeout(500)
    settle(page)
    size, accuracy = (tile(page, label).inner_text() for label in ("Features", "Accuracy"))

    reduced = pd.read_csv(downloaded(page, page.get_by_role("button", name="CSV").first))
    features = reduced.drop(columns=["Sample", "Grade"])
    assert features.pop("note").str.contains("simulated").any()
    assert features.shape == (350, int(size))
    assert (features.corr().abs() > 0.6).to_numpy().sum() == int(size)

    page.get_by_role("button", name="Send to Workbench").click()
    expect(page).to_have_url(re.compile(r"select=correlation(:|%3A)0\.6($|&)"))
    expect(page.locator(".st-key-tiles .score").first).to_have_text(accuracy)


def test_a_slow_search_shows_progress_and_stops(page, address):
    page.goto(f"{address}/features?data=wine-cultivars")
    page.get_by_role("tab", name="Reasons").click()
    expect(page.get_by_text("Log of reasons")).to_be_visible()
    settle(page)
    choose(page, "Method", "Backward elimination")
    settle(page)
    page.get_by_text("Quick search").click()
    settle(page)
    choose(page, "Model", "Random forest")
    settle(page)
    main = page.get_by_test_id("stMain")
    main.get_by_role("button", name="Run").click()
    expect(main.get_by_text("Choosing features: 0 of 11")).to_be_visible()
    main.get_by_role("button", name="Stop").click()
    expect(main.get_by_text("was stopped")).to_be_visible()


def test_an_analyst_takes_the_beans_to_the_fewest_features_and_a_report(page, address, shared):
    """Five clicks from the Data page: the file, two in the menu, the set and the report."""
    page.goto(f"{address}/data")
    page.locator("input[type=file]").first.set_input_files(shared("data/beans.xlsx"))
    expect(page.get_by_text("13,611 rows").first).to_be_visible()
    settle(page)
    menu_link(page, "Features").click()
    expect(tile(page, "Features")).to_have_text("8")

    offer = page.get_by_role("button", name="Use these")
    expect(offer).to_be_visible(timeout=180_000)
    fewest = offer.inner_text().split()[-1]
    offer.click()
    expect(tile(page, "Features")).to_have_text(fewest)
    expect(page.get_by_test_id("stMetric").nth(1)).to_contain_text("optimistic")
    settle(page)
    assert int(fewest) < 8
    assert float(tile(page, "Change").inner_text().split()[0]) > -0.5

    report = downloaded(page, page.get_by_role("button", name="Report")).read_text("utf-8")
    assert f"leaves {fewest} in place of 16 features" in report
    assert f"{tile(page, 'Accuracy').inner_text()} accuracy" in report
    assert "Support vector machine" in report
