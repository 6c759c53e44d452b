"""One open server, and several visitors at once."""

import time

import psutil
import pytest

from assay.data.catalogue import SAMPLES
from assay.ui.classroom import CLASSROOM, withheld
from benchmarks.driving import serving
from benchmarks.jobs_classroom import hold_lesson
from benchmarks.protocol import tab
from tests.sharing.clients import new_browser
from tests.support import open_page

ENDLESS = "data=wine&model=svm&kernel=poly&degree=5&gamma=10&C=1000&scale=none&folds=2"


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    return tmp_path_factory.mktemp("classroom")


@pytest.fixture(scope="module")
def room(home):
    with serving("--classroom", ASSAY_HOME=str(home), ASSAY_DATA_DIR=str(home)) as started:
        yield started


def eventually(condition):
    for _ in range(600):
        if answer := condition():
            return answer
        time.sleep(0.1)
    pytest.fail("It never happened.")


@pytest.mark.parametrize("path", ["records", "grade", "compare"])
def test_other_pages_are_out_of_reach(room, home, path):
    with tab(f"{room[0]}/{path}?data=iris") as page:
        page.run()
    assert page.pages == ["Data", "Explore", "Workbench", "Learn", "Studies"]
    assert page.scores  # The Workbench stands in.
    assert not [button for button in page.elements("button") if "Pin" in button.label]
    assert not list(home.iterdir())


def test_uploads_are_small_and_nothing_is_downloaded(room):
    with tab(f"{room[0]}/data") as page:
        assert page.run().elements("file_uploader")[0].max_upload_size_mb == 20
    with tab(f"{room[0]}/?data=real-wine") as page:
        labels = [button.label for button in page.run().elements("button")]
    assert labels == ["Use the simulated table instead"]
    assert not page.elements("file_uploader")


def test_a_foreign_host_is_refused(room):
    assert new_browser().get(room[0], headers={"Host": "rebound.test"}).status_code == 403


def test_no_folder_no_saving_and_no_table_that_may_not_be_passed_on(monkeypatch, tmp_path):
    def offers():
        tabs = [each.label for each in open_page("load_data").tabs]
        saving = open_page("workbench", data="iris").get("popover")
        return "Folder" in tabs, any("Save" in each.proto.popover.label for each in saving)

    monkeypatch.setenv("ASSAY_DATA_DIR", str(tmp_path))
    assert offers() == (True, True)
    monkeypatch.setenv(CLASSROOM, "1")
    assert offers() == (False, False)
    assert [key for key, sample in SAMPLES.items() if withheld(sample.credit)] == ["real-salt"]


def test_a_small_class(room):
    lesson = hold_lesson(room[0], room[1].pid, students=2, seconds=1, pause=(0, 0.1), arrival=0)
    assert lesson.errors == []
    assert len(lesson.responses) >= 2
    assert lesson.peaks(1)[0] > 50


def test_an_endless_fit_starves_nobody_and_ends_with_its_tab(room):
    address, server = room

    def fitting():
        """Workers that have used more processor time than starting could take."""
        children = psutil.Process(server.pid).children()
        return [worker for worker in children if worker.cpu_times().user > 4]

    with tab(f"{address}/?{ENDLESS}") as heavy:
        heavy.ask()
        workers = eventually(fitting)
        with tab(f"{address}/?data=breast-cancer") as light:
            assert light.run().scores
        with pytest.raises(TimeoutError):
            heavy.wait(0.1)
    assert eventually(lambda: not any(worker.is_running() for worker in workers))
