import re

import pytest
from playwright.sync_api import expect

from assay import Experiment, evaluate, load, load_sample
from benchmarks.driving import choose, go_to, settle, slide, upload
from benchmarks.repaints import SCORES


@pytest.fixture
def iris_file(tmp_path):
    frame = load_sample("iris").frame.copy()
    frame.columns = ["sepal length", "sepal width", "petal length", "petal width", "kind"]
    frame.to_csv(tmp_path / "flowers.csv", index=False)
    return tmp_path / "flowers.csv"


def expect_scores(page, dataset, experiment):
    scores = evaluate(dataset, experiment).scores().values()
    expect(page.locator(SCORES)).to_have_text([f"{s.value:.1%}" for s in scores])


def test_upload_toggle_slide_and_switch_kernel(page, address, iris_file):
    flowers = load(iris_file)
    page.goto(f"{address}/data")
    upload(page, iris_file)
    go_to(page, "Workbench")
    expect_scores(page, flowers, Experiment())

    page.get_by_test_id("stSidebar").get_by_text("petal width").click()
    three = flowers.features[:3]
    expect_scores(page, flowers, Experiment(features=three))
    slide(page, "Neighbours (k)", 30)
    expect_scores(page, flowers, Experiment("knn", {"k": 31}, three))
    choose(page, "Model", "Support vector machine")
    page.get_by_text("Sigmoid").click()
    sigmoid = Experiment("svm", {"kernel": "sigmoid"}, three)
    expect_scores(page, flowers, sigmoid)

    go_to(page, "Explore")
    go_to(page, "Workbench")
    expect_scores(page, flowers, sigmoid)
    assert "petal" not in page.url


def test_a_copied_link_restores_the_settings_and_all_fits_one_screen(page, address):
    page.goto(f"{address}/?data=beans&k=12")
    page.get_by_test_id("stSidebar").get_by_text("Extent").click()
    page.wait_for_url("**/*feature=*")
    page.goto(page.url)
    beans = load_sample("beans")
    rest = [name for name in beans.features if name != "Extent"]
    expect_scores(page, beans, Experiment("knn", {"k": 12}, rest))
    settle(page)
    for part in (".st-key-matrix", ".st-key-boundary", "[data-testid=stExpander]"):
        box = page.locator(part).first.bounding_box()
        assert box["y"] + box["height"] <= 900


def test_clicking_a_cell_lists_its_rows(page, address):
    page.goto(address)
    settle(page)
    page.locator(".st-key-matrix .mark-rect path").nth(1).click(position={"x": 8, "y": 8})
    wrong = evaluate(load_sample("salt")).confusion[0, 1]
    expect(page.get_by_text(f"{wrong} rows of K1 predicted as K2")).to_be_visible()


def test_rows_listed_for_one_k_fade_while_the_slider_is_held_at_another(page, address):
    page.goto(f"{address}/?data=salt")
    await_foresight(page)
    page.locator(".st-key-matrix .mark-rect path").nth(1).click(position={"x": 8, "y": 8})
    page.get_by_role("tab", name="By fold").click()
    settle(page)
    grab_slider(page, 30 / 52)
    for part in (page.locator(".st-key-cell-rows"), page.get_by_role("tabpanel", name="By fold")):
        expect(part).to_have_css("opacity", "0.4")
    page.mouse.up()
    wrong = evaluate(load_sample("salt"), Experiment("knn", {"k": 31})).confusion[0, 1]
    expect(page.get_by_text(f"{wrong} rows of K1 predicted as K2")).to_be_visible()
    expect(page.locator(".st-key-cell-rows")).to_have_css("opacity", "1")


def test_the_axes_come_back_with_their_features(page, address):
    iris, titles = load_sample("iris"), page.locator(".st-key-boundary .role-axis-title")
    page.goto(f"{address}/?data=iris")
    page.get_by_role("button", name="Axes").click()
    choose(page, "Up", iris.features[0])
    expect(titles.last).to_have_text(iris.features[0])
    page.keyboard.press("Escape")
    before = titles.all_text_contents()
    for _ in ("off", "on again"):
        for name in iris.features[:3]:
            page.get_by_test_id("stSidebar").get_by_text(name).click()
            settle(page)
    expect(titles).to_have_text(before)


def test_a_hopeless_fit_leaves_the_page_alive(page, address):
    page.goto(f"{address}/?data=salt&model=svm&kernel=poly&C=1e7&gamma=100&scale=none")
    expect(page.get_by_text("No fold has finished yet")).to_be_visible()
    choose(page, "Model", "Naive Bayes")
    expect_scores(page, load_sample("salt"), Experiment("bayes", scale="none"))


def expect_matrix(page, dataset, experiment):
    counts = evaluate(dataset, experiment).confusion.ravel()
    cells = page.locator(".st-key-matrix .mark-text.role-mark text")
    expect(cells).to_have_text([f"{count:,}" for count in counts])


def await_foresight(page):
    page.wait_for_function(
        """() => window.assayFrames?.latest?.ahead?.positions.every(({rest, readings}) =>
            assayFrames.kept.has(JSON.stringify([rest, Object.values(readings)])))"""
    )


def grab_slider(page, share):
    """Press on k's track, and keep the button down."""
    track = page.get_by_test_id("stSlider").locator("[data-orientation]").last.bounding_box()
    page.mouse.move(track["x"] + share * track["width"], track["y"] + track["height"] / 2)
    page.mouse.down()
    return page.get_by_role("slider")


def test_results_follow_the_slider_before_it_is_let_go(page, address):
    salt, picture = load_sample("salt"), page.locator(".st-key-boundary .mark-image image")
    page.goto(f"{address}/?data=salt")
    await_foresight(page)
    expect(picture).to_have_attribute("href", re.compile("^data:"))
    at_five = picture.get_attribute("href")
    expect(grab_slider(page, 30 / 52)).to_have_attribute("aria-valuetext", "31")
    moved = Experiment("knn", {"k": 31})
    expect_scores(page, salt, moved)
    expect_matrix(page, salt, moved)
    expect(page.locator(".st-key-curve").get_by_text("now: 31")).to_be_visible()
    expect(picture).not_to_have_attribute("href", at_five)
    assert "k=" not in page.url

    gain = 100 * (evaluate(salt, moved).accuracy.value - evaluate(salt).accuracy.value)
    arrow = f"{'↑ +' if gain > 0 else '↓ −'}{abs(gain):.1f}"
    expect(page.locator(".change").first).to_have_text(arrow)
    page.mouse.up()
    page.wait_for_url("**/*k=31*")
    settle(page)
    expect_scores(page, salt, moved)
    expect(page.locator(".change").first).to_have_text(arrow)


def test_results_fade_while_the_slider_is_on_a_setting_not_yet_scored(page, address):
    page.goto(f"{address}/?data=salt")
    await_foresight(page)
    expect(grab_slider(page, 1 - 1e-3)).to_have_attribute("aria-valuetext", "100")
    expect(page.locator(".st-key-tiles")).to_have_css("opacity", "0.4")
    page.mouse.up()
    expect_scores(page, load_sample("salt"), Experiment("knn", {"k": 100}))
    expect(page.locator(".st-key-tiles")).to_have_css("opacity", "1")


def test_a_foreseen_toggle_needs_no_server(page, address):
    sockets, salt = [], load_sample("salt")
    page.route_web_socket(
        "**/stream", lambda ours: sockets.append((ours, ours.connect_to_server()))
    )
    page.goto(f"{address}/?data=salt")
    await_foresight(page)
    sockets[0][0].on_message(lambda _: None)  # From here on the server hears nothing.
    page.get_by_test_id("stSidebar").get_by_text("Magnesium").click()
    fewer = Experiment(features=[name for name in salt.features if "Magnesium" not in name])
    expect_scores(page, salt, fewer)
    expect_matrix(page, salt, fewer)


def test_without_foresight_every_move_is_still_answered(page, address):
    page.route("**/ahead/**", lambda route: route.abort())
    page.goto(f"{address}/?data=salt")
    settle(page)
    slide(page, "Neighbours (k)", 20)
    expect_scores(page, load_sample("salt"), Experiment("knn", {"k": 21}))
    expect_matrix(page, load_sample("salt"), Experiment("knn", {"k": 21}))


def test_a_setting_that_fails_leaves_no_score_of_the_last_one(page, address, tmp_path):
    rows = [f"{i % 7}e30,{i % 11}e30,{'ab'[i % 2]}" for i in range(60)]
    (tmp_path / "vast.csv").write_text("\n".join(["a,b,class", *rows]))
    page.goto(f"{address}/data")
    upload(page, tmp_path / "vast.csv")
    go_to(page, "Workbench")
    choose(page, "Model", "Support vector machine")
    page.get_by_text("Linear").click()
    expect_scores(page, load(tmp_path / "vast.csv"), Experiment("svm", {"kernel": "linear"}))
    page.get_by_role("radiogroup", name="Scaling").get_by_text("None").click()
    expect(page.get_by_text("cannot be fitted").first).to_be_in_viewport()
    expect(page.locator(SCORES)).to_have_text(["–"] * 6)
    expect(page.locator(".st-key-boundary .mark-image image")).to_have_count(0)


def test_a_class_name_stays_text_in_the_line_under_the_scores(page, address, tmp_path):
    name = "<img src=x> **bold**"
    rows = [f"{i % 7},{i % 11},{name if i % 3 else 'other'}" for i in range(60)]
    (tmp_path / "odd.csv").write_text("\n".join(["a,b,class", *rows]))
    page.goto(f"{address}/data")
    upload(page, tmp_path / "odd.csv")
    go_to(page, "Workbench")
    expect(page.locator(".st-key-tiles")).to_contain_text(f"Always answering {name} scores")
