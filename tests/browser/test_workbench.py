import pytest
from playwright.sync_api import expect

from assay import Experiment, evaluate, load, load_sample
from benchmarks.driving import choose, go_to, settle, slide, upload


@pytest.fixture
def iris_file(tmp_path):
    frame = load_sample("iris").frame.copy()
    frame.columns = ["sepal length", "sepal width", "petal length", "petal width", "kind"]
    frame.to_csv(tmp_path / "flowers.csv", index=False)
    return tmp_path / "flowers.csv"


def expect_scores(page, dataset, experiment):
    scores = evaluate(dataset, experiment).scores().values()
    expect(page.get_by_test_id("stMetricValue")).to_have_text([f"{s.value:.1%}" for s in scores])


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


def test_a_hopeless_fit_leaves_the_page_alive(page, address):
    page.goto(f"{address}/?data=salt&model=svm&kernel=poly&C=1e7&gamma=100&scale=none")
    expect(page.get_by_text("No fold has finished yet")).to_be_visible()
    choose(page, "Model", "Naive Bayes")
    expect_scores(page, load_sample("salt"), Experiment("bayes", scale="none"))
