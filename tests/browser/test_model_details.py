import re

from playwright.sync_api import expect

from benchmarks.driving import settle


def test_a_tree_zooms_and_a_click_shows_the_gains_at_a_node(page, address):
    page.goto(f"{address}/?data=students&model=id3&max_depth=2")
    page.get_by_role("tab", name="Tree").click()
    box = page.locator("svg text", has_text="Average = Enough")
    expect(box).to_be_visible()
    settle(page)
    box.click()
    expect(page.get_by_text("Node 2 (Average = Enough): 1,114 rows")).to_be_visible()
    settle(page)
    size = box.get_attribute("font-size")
    box.hover()
    page.mouse.wheel(0, -200)
    expect(box).not_to_have_attribute("font-size", size)


def test_the_networks_curves_grow_while_it_trains(page, address):
    page.goto(f"{address}/?data=salt&model=network&epochs=500&holdout=0.2")
    page.get_by_role("tab", name="Training").click()
    expect(page.get_by_text(re.compile(r"Epoch (?!500)\d+ of 500"))).to_be_visible()
    expect(page.get_by_text("Epoch 500 of 500")).to_be_visible()
    expect(page.locator("svg text", has_text="Validation")).to_have_count(2)
