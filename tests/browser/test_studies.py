import re

from playwright.sync_api import expect

from benchmarks.repaints import SCORES


def test_a_figure_opens_in_the_workbench_with_the_same_score(page, address):
    page.goto(f"{address}/studies")
    expect(page.get_by_role("button", name="Download")).to_be_visible()
    page.get_by_role("tab", name="Students").click()
    figure = page.get_by_role("button", name=re.compile(r"\d% \(")).first
    score = figure.inner_text().split()[0]
    figure.click()
    expect(page.locator(SCORES).first).to_contain_text(score)
    expect(page).to_have_url(re.compile("data=students.*model=c45"))
