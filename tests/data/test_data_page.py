import pytest

from assay.data.folder import tables_in
from assay.data.loading import load
from tests.data.tables import cells, csv_lines, samples, workbook
from tests.support import SHARED, open_page


def data_page(dataset):
    # AppTest knows a page's address only after a first run.
    return open_page("load_data", dataset)


@pytest.fixture
def app():
    return data_page(load(samples().assign(n=range(24)), name="first"))


def upload(app, content, name="new.csv"):
    content = content if isinstance(content, bytes) else "\n".join(content).encode()
    app.file_uploader(key="data-upload").set_value((name, content, "text/csv")).run()
    assert not app.exception
    return app.session_state["dataset"]


def click(app, label):
    next(button for button in app.button if label in button.label).click().run()
    assert not app.exception
    return app.session_state["dataset"]


def error(app):
    return app.error[0].value.replace("\\", "")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "is empty"),
        (b"\x89PNG\r\n\x1a\n" + bytes(300), "binary"),
        (csv_lines(samples(classes=["A"])), "only one class"),
        (csv_lines(samples().assign(water=1, nacl=2)), "no usable feature"),
    ],
    ids=["empty", "binary", "one class", "no feature"],
)
def test_a_bad_file_is_explained_and_the_loaded_table_stays(app, content, message):
    before = app.session_state["dataset"]
    assert upload(app, content) is before
    assert message in error(app) and "--" not in error(app)
    assert click(app, "Discard") is before and not app.error


def test_ignoring_and_insisting(app):
    ignored = app.multiselect(key="data-ignored")
    assert ignored.value == ["n"]
    ignored.set_value(["water"]).run()
    assert app.session_state["dataset"].features == ("nacl", "n")
    app.multiselect(key="data-ignored").set_value(["water", "nacl", "n"]).run()
    assert "no usable feature" in error(app)
    assert app.session_state["dataset"].features == ("nacl", "n")
    app.multiselect(key="data-ignored").set_value(["n"]).run()
    assert app.session_state["dataset"].features == ("water", "nacl")


def test_a_continuous_target_is_binned_on_a_click(app):
    app.selectbox(key="data-target").set_value("nacl").run()
    dataset = click(app, "Cut it into 3 ranges")
    assert (len(dataset.classes), dataset.features, dataset.name) == (
        3,
        ("water", "grade"),
        "first",
    )
    app.selectbox(key="data-bins").set_value(2).run()
    assert len(app.session_state["dataset"].classes) == 2


def test_an_ambiguous_comma_is_asked_about(app):
    upload(app, ["mass;grade", *(f"1,{at * 37 % 900 + 100};{'AB'[at % 2]}" for at in range(12))])
    assert "could mean 1.1 or 1100" in error(app)
    assert click(app, "Decimal point").frame["mass"].iloc[0] == 1100


def test_reading_can_be_changed_and_guessed_again(app):
    upload(app, workbook(March=cells(samples()), April=cells(samples(14))), "lab.xlsx")
    app.selectbox(key="data-sheet").set_value("April").run()
    app.number_input(key="data-footer_rows").set_value(2).run()
    assert len(app.session_state["dataset"]) == 12
    assert len(click(app, "Guess all again")) == 24


def test_a_fix_is_one_click(app):
    frame = samples(60)
    assert "twice" in upload(app, csv_lines(frame.assign(twice=frame["water"] * 2))).features
    assert click(app, "Ignore it").features == ("water", "nacl")


def test_a_sample_stays_simulated_when_its_roles_change():
    app = data_page(None)
    app.multiselect(key="data-ignored").select("Water (%)").run()
    dataset = app.session_state["dataset"]
    assert (dataset.origin, dataset.name, len(dataset.features)) == (
        "simulated",
        "Salt (simulated)",
        6,
    )


def test_the_page_and_the_api_agree_on_inputs_that_trip_other_tools(app, shared):
    shared("inputs/README.md")
    for path in [*SHARED.glob("inputs/*.csv"), *SHARED.glob("inputs/*.xlsx")]:
        assert upload(app, path.read_bytes(), path.name).digest == load(path).digest


def test_the_folder_offers_only_its_own_tables(tmp_path):
    folder = tmp_path / "data"
    for name in ["data/b.CSV", "data/2024/a.xlsx", "data/.git/c.csv", "data/d.pdf", "outside.csv"]:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch()
    (folder / "link.csv").symlink_to(tmp_path / "outside.csv")
    assert tables_in(folder.resolve()) == ["2024/a.xlsx", "b.CSV"]
