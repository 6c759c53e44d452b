from dataclasses import replace
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from scipy.spatial.distance import cdist

from assay.data.catalogue import load_sample
from assay.data.loading import load
from assay.errors import AssayError
from assay.evaluation.experiment import Experiment
from assay.lab import salt
from assay.lab.desk import desk_for, use_limits, use_salt_columns
from assay.lab.entries import Sample, assess, offered_dry
from assay.lab.fields import BadEntries
from assay.lab.limit_sets import PRESETS, all_versions, save_limits
from assay.lab.limits import Limit, LimitSet
from assay.lab.model import train
from assay.lab.records import read_record, with_repeat_flag
from tests.lab.bench import COLUMNS, entry, saved


def held(desk, limit, **readings):
    return entry(replace(desk, limits=LimitSet("own", 1, (limit,))), **readings).verdicts[0]


@pytest.mark.parametrize(
    ("typed", "value"),
    [("7,83", 7.83), ("7.83", 7.83), (" 7.83 %", 7.83), ("7,831", 7.831), ("<0.01", 0.005)],
)
def test_numbers_are_read_as_people_type_them(desk, typed, value):
    assert entry(desk, water=typed).values["Water (%)"] == value


def test_every_bad_entry_is_named(desk):
    with pytest.raises(BadEntries) as bad:
        entry(desk, water="7..8", calcium="low", sulfate="1e300")
    assert list(bad.value.reasons) == ["Water (%)", "Calcium (%)", "Sulfate (%)"]
    with pytest.raises(BadEntries, match="Type the readings"):
        assess(desk, Sample({}))


def test_an_ordinary_sample_has_no_flags(desk):
    result = entry(desk)
    assert result.flags == ()
    assert result.plausible[0] == result.suggested
    assert result.needs_review == (len(result.plausible) > 1)


@pytest.mark.parametrize(
    ("readings", "flag"),
    [
        ({"calcium": "120"}, "Calcium (%): Impossible"),
        ({"calcium": "-0.1"}, "Calcium (%): Impossible"),
        ({"dry": "95"}, "NaCl dry (%): Disagrees"),
        ({"sulfate": "9"}, "Sulfate (%): Outside the training range"),
        ({"sulfate": ""}, "Sulfate (%): Blank"),
        ({"sulfate": "9"}, "Unlike any sample"),
    ],
)
def test_doubtful_readings_are_flagged(desk, readings, flag):
    result = entry(desk, **readings)
    assert any(text.startswith(flag) for text in result.flag_texts)
    assert result.needs_review


def test_the_computed_dry_value_is_offered_and_never_rounds_over_a_limit(desk):
    assert offered_dry(desk, entry(desk)) is None
    assert offered_dry(desk, entry(desk, dry="95")) == "93"
    assert offered_dry(desk, entry(desk, water="0", wet="96.99996", dry="")) == "96.9999"


def test_repeated_readings_are_flagged_however_they_are_typed(desk):
    saved(desk, "first")
    assert "record 1 (first)" in with_repeat_flag(entry(desk, water="7,0 %")).flag_texts[0]
    assert with_repeat_flag(entry(desk, water="7.01")).flags == ()


def test_categories_in_another_case_are_known_and_new_ones_flagged():
    desk = desk_for(train(load_sample("students"), Experiment("c45"), "students")[0])
    typed = dict.fromkeys(desk.model.inputs, "C") | {"Average": "enough"}
    assert desk.limits is None
    assert assess(desk, Sample(typed)).flags == ()
    assert "Maths: Never seen" in assess(desk, Sample(typed | {"Maths": "F"})).flag_texts[0]


def test_nearness_agrees_with_a_plain_search(desk):
    past, known = desk.grader.past, desk.model.dataset.frame[list(desk.model.inputs)]
    distinct = known.drop_duplicates()
    centre, spread = distinct.mean(), distinct.std(ddof=0)
    new = centre.to_numpy() + spread.to_numpy() * np.random.RandomState(0).normal(0, 1.5, (9000, 7))
    new = pd.DataFrame(new, columns=known.columns)
    distances = cdist((new - centre) / spread, (distinct - centre) / spread)
    unlike = distances.min(axis=1) > past.reach
    assert 0.01 < unlike.mean() < 0.99
    assert (past.unlike_any(new) == unlike).all()
    shown = [[float(cell) for cell in each.readings] for each in past.nearest(new)]
    np.testing.assert_allclose(shown, distinct.iloc[distances[0].argsort()[:5]], rtol=1e-3)


@pytest.mark.parametrize(
    ("typed", "outcome"),
    [
        ("0.06", "met"),
        ("0.0600001", "not met"),
        ("<0.01", "met"),
        ("<0.06", "met"),
        ("<0.1", "not assessed"),
        (">0.06", "not met"),
        ("≥0.06", "not assessed"),
        (">0.01", "not assessed"),
        ("", "not assessed"),
        ("-1", "not assessed"),
    ],
)
def test_a_maximum(desk, typed, outcome):
    assert held(desk, PRESETS[0].limits[1], calcium=typed).outcome == outcome


@pytest.mark.parametrize(
    ("wet", "dry", "outcome", "found"),
    [
        ("90.21", "97", "met", "97%"),
        ("90.21", "96.99996", "not met", "96.99996%"),
        ("90.21", "", "met", "97%"),
        ("86.49", "98", "not assessed", "93 to 98%"),
        ("96.6", "103.9", "not assessed", "no usable reading"),
    ],
)
def test_a_minimum_on_the_dry_basis(desk, wet, dry, outcome, found):
    verdict = held(desk, PRESETS[0].limits[0], wet=wet, dry=dry)
    assert (verdict.outcome, verdict.found) == (outcome, found)


def test_conversion_to_the_dry_basis_agrees_with_exact_arithmetic(desk):
    limit = PRESETS[2].limits[2]
    for water in range(1, 13):
        on_the_limit = Fraction(1, 2) * (100 - water) / 100
        for step, outcome in ((0, "met"), (Fraction(1, 10**7), "not met")):
            typed = f"{float(on_the_limit + step):.7f}"
            assert held(desk, limit, water=str(water), insoluble=typed).outcome == outcome
    assert held(desk, limit, water="").outcome == "not assessed"


def test_limits_are_versioned_and_records_keep_theirs(desk):
    record, name = saved(desk), PRESETS[0].name
    looser = [Limit("NaCl", "at least", 90, "dry", "A customer's order")]
    assert [save_limits(name, looser, "Tester").version for _ in range(2)] == [2, 2]
    assert [each.version for each in all_versions() if each.name == name] == [1, 2]
    assert entry(desk_for(desk.model)).limits_summary == "1 met"
    assert read_record(record.number).entry.limits == PRESETS[0]
    use_limits(desk.model, None)
    assert entry(desk_for(desk.model)).verdicts == ()
    with pytest.raises(AssayError, match="comes from"):
        Limit("NaCl", "at least", 90, "dry", " ")


def test_salt_columns_are_recognised_or_mapped(desk):
    names = ["Kadar Air ", "Tak_larut", "Klasium", "MAGNESIUM", "Sulfat", "NaCl(wb)", "NaCl_db"]
    assert list(salt.recognise(names).values()) == names
    assert salt.recognise(["Calcium (ppm)", "NaCl", "Ca", "Kalsium"]) == {}
    frame = desk.model.dataset.frame.rename(columns={COLUMNS["dry"]: "Purity"})
    model = train(load(frame, target="Grade"), Experiment(), "renamed")[0]
    assert "NaCl dry" not in desk_for(model).salt
    use_salt_columns(model, {"NaCl dry": "Purity"})
    result = assess(desk_for(model), Sample({"Purity": "98"}))
    assert result.limits_summary == "1 met, 2 not assessed"
