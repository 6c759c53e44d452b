"""What a lab has been told is saved must stay saved."""

import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from assay.errors import AssayError
from assay.lab import database, records, schema, search, shelf
from assay.lab.backup import backup, restore
from assay.lab.entries import assess
from assay.lab.grading import Grader
from assay.lab.limit_sets import latest_sets
from assay.lab.model_file import import_model
from assay.lab.report import report
from assay.lab.search import Search
from tests.lab.bench import entry, saved

FORMAT_1 = Path(__file__).with_name("format_1")
# Each writer is forked from one process, so that the libraries are imported only once.
WRITERS = """
import os, random, signal, sys, time
from assay.lab.entries import Entry
from assay.lab.records import save_record

entry, writers, each, killed = Entry.from_json(sys.argv[1]), *map(int, sys.argv[2:])
chance, children = random.Random(0), []
for writer in range(writers):
    started, start = os.pipe()
    if (child := os.fork()) == 0:
        for at in range(each):
            os.write(1, f"{save_record(entry, f'{writer}-{at}').number}\\n".encode())
            os.write(start, b".")
        os._exit(0)
    os.close(start)
    children.append(child)
    if killed:
        os.read(started, 1)
        time.sleep(chance.random() / 50)
        os.kill(child, signal.SIGKILL)
statuses = [os.waitpid(child, 0)[1] for child in children]
assert killed or not any(statuses)
"""
forks = pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")


def acknowledged(result, writers, each, killed):
    command = [sys.executable, "-c", WRITERS, result.to_json(), *map(str, (writers, each, killed))]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    return [int(line) for line in done.stdout.split()]


@forks
def test_eight_writers_at_once_lose_nothing(desk, monkeypatch, tmp_path):
    result = entry(desk)
    monkeypatch.setenv("ASSAY_HOME", str(tmp_path / "new"))  # They race to create the file too.
    assert sorted(acknowledged(result, 8, 15, 0)) == list(range(1, 121))
    assert search.total(Search()) == 120


@forks
def test_killed_writers_lose_no_acknowledged_record(desk):
    result = entry(desk)
    numbers = acknowledged(result, 20, 10_000, 1)
    stored = {row["id"]: each for row, each in search.entries(Search())}
    assert len(numbers) == len(set(numbers)) >= 20
    assert all(stored[number] == result for number in numbers)
    assert len(stored) == search.total(Search())
    with database.reading() as db:
        assert db.execute("PRAGMA integrity_check").fetchone()[0] == "ok"


@pytest.mark.parametrize(
    ("pragma", "message"), [("max_page_count = 1", "disk is full"), ("query_only = 1", "read-only")]
)
def test_a_failing_disk_is_explained_and_harms_nothing(desk, monkeypatch, pragma, message):
    kept, connect = [saved(desk)], database.connect

    def failing(path):
        db = connect(path)
        db.execute(f"PRAGMA {pragma}")
        return db

    with monkeypatch.context() as patch:
        patch.setattr(database, "connect", failing)
        with pytest.raises(AssayError, match=f"Nothing was saved.*{message}"):
            for _ in range(20):  # A full disk is noticed once the file has to grow.
                kept.append(saved(desk))
    assert [records.read_record(record.number) for record in kept] == kept
    assert saved(desk).number == len(kept) + 1


def test_a_folder_that_cannot_be_made_is_explained(desk, monkeypatch, tmp_path):
    (tmp_path / "file").touch()
    monkeypatch.setenv("ASSAY_HOME", str(tmp_path / "file" / "home"))
    with pytest.raises(AssayError, match=r"Nothing was saved.*allows writing"):
        saved(desk)


def test_restoring_sets_the_present_data_aside(desk):
    first = saved(desk)
    copy = backup()
    saved(desk, "later")
    aside = restore(copy)
    assert (search.total(Search()), records.read_record(1)) == (1, first)
    restore(aside.read_bytes())
    assert records.read_record(2).entry.sample.sample_id == "later"


def test_a_damaged_file_can_be_restored_over(desk):
    saved(desk)
    copy = backup()
    database.database_path().write_bytes(b"ruined" * 1000)
    with pytest.raises(AssayError, match="damaged"):
        search.total(Search())
    assert restore(copy).read_bytes() == b"ruined" * 1000
    assert search.total(Search()) == 1


def test_only_a_sound_backup_is_restored(desk):
    saved(desk)
    copy = backup()
    with closing(sqlite3.connect(":memory:")) as db:
        db.deserialize(copy)
        db.execute("DROP TRIGGER no_delete_of_records")
        altered = db.serialize()
    for content in (b"", b"a,b\n1,2", copy[: len(copy) // 2], altered):
        with pytest.raises(AssayError, match="not an Assay backup"):
            restore(content)
    assert backup() == copy


def test_a_migration_applies_wholly_or_not_at_all(desk, monkeypatch):
    saved(desk)
    step = ["ALTER TABLE records ADD COLUMN site TEXT"]
    monkeypatch.setattr(database, "MIGRATIONS", [*schema.MIGRATIONS, [*step, "nonsense"]])
    with pytest.raises(AssayError):
        search.total(Search())
    monkeypatch.setattr(database, "MIGRATIONS", [*schema.MIGRATIONS, step])
    assert search.total(Search()) == 1
    monkeypatch.setattr(database, "MIGRATIONS", schema.MIGRATIONS)
    with pytest.raises(AssayError, match="newer Assay"):
        search.total(Search())


def test_format_1_still_opens():
    """The files were written by the first release from simulated rows. Never make them again."""
    restore((FORMAT_1 / "lab.sqlite").read_bytes())
    signed, corrected, void = map(records.read_record, (1, 2, 3))
    assert [r.status for r in (signed, corrected, void)] == ["signed off", "open", "void"]
    assert corrected.history()[-1][1] == ["Calcium (%) from 3 to <0,05"]
    assert latest_sets()["Table salt"].limits[0].value == 92.5
    desk = records.desk_of(corrected)
    assert desk.grader.drift == ""
    today = assess(desk, corrected.entry.sample)
    assert today.probabilities == pytest.approx(corrected.entry.probabilities)
    assert report(corrected).startswith(b"%PDF")
    assert saved(desk).number == 4
    imported = import_model((FORMAT_1 / "ratios.assay-model").read_bytes())
    model = shelf.load(imported.name)
    assert (model.inputs, model.dataset.group) == (
        ("Water (%)", "Calcium (%)", "Magnesium (%)", "Pond"),
        "Lot",
    )
    assert Grader(model).drift == ""
