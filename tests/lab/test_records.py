from dataclasses import replace
from datetime import date

import numpy as np
import pandas as pd
import pypdfium2
import pytest

from assay.data.loading import load
from assay.errors import AssayError
from assay.evaluation.experiment import Experiment
from assay.lab import records, search, shelf
from assay.lab.database import writing
from assay.lab.desk import desk_for
from assay.lab.entries import Sample, assess
from assay.lab.fields import BadEntries
from assay.lab.limit_sets import PRESETS
from assay.lab.model import RECORD_COLUMN, train
from assay.lab.report import report
from assay.lab.retraining import retrain
from assay.lab.search import Search
from assay.lab.trends import trends
from tests.lab.bench import entry, saved


def found(**filters):
    return search.latest(Search(**filters), 100)["Sample ID"].tolist()


def page_text(record):
    document = pypdfium2.PdfDocument(report(record))
    assert len(document) == 1
    return " ".join(document[0].get_textpage().get_text_range().split())


def test_a_record_is_frozen_and_saved_once(desk):
    result = entry(desk, water="7,0 %", calcium="<0.01")
    numbers = [records.save_record(result, "one form").number for _ in range(2)]
    assert (numbers, search.total(Search())) == ([1, 1], 1)
    assert records.read_record(1).entry == result


def test_a_record_needs_its_details_and_a_known_grade(desk):
    with pytest.raises(BadEntries) as bad:
        saved(desk, " ", operator="", tested_on="2999-01-01")
    assert list(bad.value.reasons) == ["Sample ID", "Operator", "Test date"]
    with pytest.raises(AssayError, match="must be one of"):
        saved(desk, assigned="K9")


def test_a_correction_keeps_the_original_and_takes_away_the_sign_off(desk):
    original = records.sign_off(saved(desk), "Checker")
    fixed = entry(desk, water="7.01")
    for who, why, message in (("", "typo", "your name"), ("Fixer", " ", "reason")):
        with pytest.raises(AssayError, match=message):
            records.correct(original, fixed, who, why)
    for _ in range(2):
        records.correct(original, fixed, "Fixer", "typo")
    record = records.read_record(1)
    assert [(e.action, e.who) for e in record.events] == [
        ("saved", "Tester"),
        ("signed off", "Checker"),
        ("corrected", "Fixer"),
    ]
    assert (record.events[0].entry, record.entry, record.status) == (original.entry, fixed, "open")
    assert record.history()[-1][1] == ["Water (%) from 7 to 7.01"]
    for author in (" tester", "FIXER"):
        with pytest.raises(AssayError, match="second person"):
            records.sign_off(record, author)


def test_nobody_signs_off_what_they_have_not_seen(desk):
    seen = saved(desk)
    records.correct(seen, entry(desk, water="8"), "Fixer", "typo")
    with pytest.raises(AssayError, match="Fixer has just corrected"):
        records.sign_off(seen, "Checker")


def test_records_are_voided_and_cannot_be_deleted(desk):
    record = records.void(saved(desk), "Tester", "wrong jar")
    assert found(show="Void") == ["S-1"]
    assert records.with_repeat_flag(entry(desk)).flags == ()
    with pytest.raises(AssayError, match="void"):
        records.sign_off(record, "Checker")
    for statement in ("DELETE FROM records", "DELETE FROM events", "UPDATE events SET who = ''"):
        with pytest.raises(AssayError, match="kept for good"), writing() as db:
            db.execute(statement)


def test_search_filters_export_agreement_and_trends(desk):
    suggested = entry(desk).suggested
    saved(desk, "A", suggested, note="50% ÉTÉ")
    saved(desk, "B", "K4", tested_on="2026-02-01")
    saved(desk, "C", calcium="<0.01")
    records.void(saved(desk, "D", "K4"), "Tester", "spilt")
    assert found(words="été l1") == found(words="%") == ["A"]
    assert found(words="' OR 1=1 --") == []
    assert found(first_day=date(2026, 2, 1)) == found(show="Model and person disagree") == ["B"]
    assert found(show="No grade assigned") == ["C"]
    assert all(search.total(Search(show=show)) <= 4 for show in search.SHOWS)
    table = search.export(Search())
    assert table["Calcium (%)"].tolist() == [0.3, 0.3, "<0.01", 0.3]
    assert table["Warning"].str.contains("Demonstration").all()
    counts = search.agreement(Search())
    assert (np.trace(counts), counts.loc["K4", suggested], counts.to_numpy().sum()) == (1, 1, 2)
    standing = [each for _, each in search.entries(Search(standing=True))]
    trend = trends(replace(desk, limits=PRESETS[2]), standing)["Insoluble matter, dry basis"]
    assert trend.points["value"].tolist() == pytest.approx([0.3 / 0.93] * 3)
    assert [limit.value for limit in trend.limits] == [0.5]


def test_the_report_shows_any_script_and_all_three_answers(desk):
    names = "Łódź Жанна Ωμέγα Việt 王芳 한국 **bold** <b>"
    record = saved(desk, "S-9", "K4", note=f"{names} 🧂", calcium="<0.1")
    text = page_text(records.void(record, "Checker", "wrong jar"))
    expected = [names, "[U+1F9C2]", "Demonstration only", "VOID: wrong jar", "<0.1", "not assessed"]
    expected += ["not a statement of compliance", "salt, version 1", "assigned by a person K4"]
    assert [words for words in expected if words not in text] == []


def test_a_crowded_report_is_still_one_page():
    frame = np.random.RandomState(0).rand(30, 90)
    table = pd.DataFrame(frame).add_prefix("a long name for a reading ").assign(c=["x", "y"] * 15)
    desk = desk_for(train(load(table, target="c"), Experiment(), "wide")[0])
    typed = dict.fromkeys(desk.model.inputs, "5")
    result = assess(desk, Sample(typed, "S" * 80, "L", "Tester", "2026-01-05", "W" * 500))
    assert "more do not fit this page" in page_text(records.save_record(result, "wide"))


def unusual(desk, at, assigned):
    """Salt that is wetter than any in training."""
    return saved(desk, f"N{at}", assigned, water=f"{30 + at / 10}", wet="65", dry="93")


def test_only_confirmed_grades_are_learned(desk):
    unusual(desk, 0, None)
    records.void(unusual(desk, 1, "K4"), "Tester", "spilt")
    with pytest.raises(AssayError, match="nothing new"):
        retrain(desk.model)
    kept = unusual(desk, 2, "K4")
    trial = retrain(desk.model)
    added = trial.new.dataset.frame.dropna(subset=RECORD_COLUMN)
    assert (added.index.tolist(), added["Grade"].tolist()) == ([-kept.number], ["K4"])
    assert shelf.load("salt").version == 1
    second = shelf.load("salt", shelf.save(trial.new).version)
    with pytest.raises(AssayError, match="nothing new"):
        retrain(second)
    records.void(kept, "Tester", "wrong jar")
    assert len(retrain(second).new.dataset) == len(desk.model.dataset)


def test_both_versions_are_tested_on_the_same_unseen_samples(desk):
    wrong = next(g for g in ("K3", "K4") if g != unusual(desk, 0, None).entry.suggested)
    new = [unusual(desk, at, wrong) for at in range(1, 21)]
    known = desk.model.dataset.frame.iloc[0]
    typed = {name: str(known[name]) for name in desk.model.inputs}
    saved(desk, "a copy of a training row", "K1", typed=typed)
    trial = retrain(desk.model)
    assert (trial.confirmed, trial.held_out, trial.new_right) == (21, 20, 20)
    assert trial.old_right == sum(record.entry.suggested == wrong for record in new)
    assert "clearly better" in trial.verdict
