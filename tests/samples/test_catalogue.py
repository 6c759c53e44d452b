import pytest

from assay.data.catalogue import SAMPLES, load_sample
from assay.data.loading import load
from assay.data.provenance import BUNDLED, FOLDER, provenance
from assay.errors import AssayError
from tests.support import open_page

SHAPES = {
    "salt": (350, 7, 4, "simulated"),
    "beans": (13_611, 16, 7, "simulated"),
    "wine": (6497, 11, 2, "simulated"),
    "students": (1737, 5, 2, "reconstructed"),
    "iris": (150, 4, 3, "real"),
    "wine-cultivars": (178, 13, 3, "real"),
    "breast-cancer": (569, 30, 2, "real"),
}


@pytest.mark.parametrize("key", SHAPES)
def test_a_sample_opens_offline_with_its_origin_and_credit(key):
    sample = load_sample(key)
    assert (len(sample), len(sample.features), len(sample.classes), sample.origin) == SHAPES[key]
    assert sample.credit
    assert load_sample(key) is sample


def test_equal_students_are_different_people_but_equal_salts_are_copies():
    assert load_sample("students").copies_by_chance
    assert not load_sample("salt").copies_by_chance


def test_the_other_samples_are_downloads_and_never_fetched_unasked():
    for key in SAMPLES.keys() - SHAPES.keys():
        with pytest.raises(AssayError, match="not been downloaded"):
            load_sample(key)


@pytest.mark.parametrize("file", BUNDLED)
def test_a_bundled_file_is_known_by_its_content(file):
    content = (FOLDER / file).read_bytes()
    assert provenance(content).origin in file
    saved_again = b"\xef\xbb\xbf" + b"\r\n".join(content.splitlines())
    assert provenance(saved_again) == provenance(content)
    assert provenance(content.swapcase()) is None


def test_a_renamed_bundled_file_is_still_labelled(tmp_path):
    (tmp_path / "mine.csv").write_bytes((FOLDER / "salt-simulated.csv").read_bytes())
    assert "simulated" in load(tmp_path / "mine.csv").caveat


@pytest.mark.parametrize(("link", "key"), [({}, "salt"), ({"data": "iris"}, "iris")])
def test_a_visitor_starts_on_the_sample_that_the_link_names(link, key):
    app = open_page("explore", **link)
    assert app.session_state["dataset"] is load_sample(key)
    assert app.query_params["data"] in (key, [key])


def test_an_own_table_takes_the_sample_out_of_the_link():
    app = open_page("explore", load(load_sample("iris").frame), data="beans")
    assert "data" not in app.query_params
    assert len(app.session_state["dataset"]) == 150


def test_a_link_to_no_sample_says_so():
    app = open_page("explore", data="slat")
    assert "slat" in app.warning[0].value
    assert app.session_state["sample"] == "salt"


def test_a_link_to_a_real_table_waits_for_it():
    app = open_page("explore", data="real-beans")
    assert "not on this computer yet" in app.info[0].value
    assert "dataset" not in app.session_state
    app.button[-1].click().run()
    assert app.session_state["sample"] == "beans"
