import numpy as np
import pandas as pd
import pytest

from assay.data.catalogue import load_sample
from assay.data.checks import check
from assay.data.loading import build_dataset, load
from tests.data.tables import said, samples


def letters(rows, columns, seed=0):
    random = np.random.default_rng(seed)
    frame = pd.DataFrame(random.choice(list("ABCD"), (rows, columns))).add_prefix("mark")
    return frame.assign(result=random.choice(["pass", "fail"], rows))


@pytest.mark.parametrize("seed", range(10))
def test_copies_are_the_groups_that_pandas_finds(seed):
    random = np.random.default_rng(seed)
    frame = pd.DataFrame(random.choice([0.0, -0.0, 0.1, -0.1, 2.5, np.nan], (300, 3))).add_prefix(
        "x"
    )
    frame["site"] = random.choice(["north", "south", None], 300)
    expected = (frame.iloc[:, :3] + 0.0).assign(site=frame["site"])
    groups = expected.groupby(list(expected), dropna=False, sort=False).ngroup()
    dataset = load(frame.assign(id=range(300), grade=["A", "B"] * 150), drop=["x0"])
    assert dataset.copies.tolist() == pd.factorize(groups)[0].tolist()


def test_copies_and_their_conflicts_list_their_rows():
    frame = samples()
    other = "AB".replace(frame["grade"][3], "")
    findings = check(load(pd.concat([frame, frame[:1], frame[3:4].assign(grade=other)])))
    assert "24 distinct rows of 26" in said(findings, "copies").text
    assert said(findings, "copies").lines == (2, 26, 5, 27)
    assert said(findings, "conflicts").lines == (5, 27)


@pytest.mark.parametrize(
    ("frame", "by_chance"),
    [
        (letters(1737, 5), True),
        (letters(60, 2), True),
        (letters(400, 4).replace(dict(zip("ABCD", range(4), strict=True))), True),
        (pd.concat([letters(80, 10)] * 3), False),
        (pd.concat([letters(500, 5)] * 2), False),
        (pd.concat([letters(300, 12), letters(300, 12)[:15]]), False),
        (pd.concat([samples()] * 3), False),
    ],
)
def test_equal_rows_by_chance_or_not(frame, by_chance):
    dataset = load(frame)
    assert dataset.distinct_rows < len(dataset)
    assert dataset.copies_by_chance == by_chance


def test_the_students_are_different_people():
    assert load_sample("students").copies_by_chance


@pytest.mark.parametrize("kind", ["number", "word"])
def test_a_column_that_gives_the_target_away_is_noted_with_every_score(kind):
    frame, noise = samples(100), np.random.default_rng(0).random(100)
    price = (frame["grade"] == "A") * 2 + noise
    dataset = load(
        frame.assign(price=price if kind == "number" else "p" + price.round().astype(str))
    )
    finding = said(dataset.findings, "giveaway")
    assert finding.text in dataset.notes
    assert build_dataset(dataset.table, finding.fix.roles).features == ("water", "nacl")


@pytest.mark.parametrize(
    ("formula", "sources"),
    [
        ("water * 10 + 3", "'water'"),
        ("1 / water", "'water'"),
        ("nacl / (1 - water / 100)", "'water' and 'nacl'"),
        ("100 - water - nacl - rest", "'water', 'nacl' and 'rest'"),
    ],
)
def test_derived_columns(formula, sources):
    frame = samples(100).assign(rest=np.random.default_rng(5).random(100))
    frame["made"] = frame.eval(formula).round(5)
    assert f"'made' can be worked out from {sources}," in said(check(load(frame)), "derived").text


def test_gaps_extremes_and_uneven_classes():
    frame = samples(100, classes=["A"] * 19 + ["B"])
    frame.loc[7, "nacl"] = 9410
    frame["lead"] = frame["water"].where(frame.index % 5 == 0) ** 0.5
    findings = check(load(frame))
    assert "9410 in 'nacl' on line 9" in said(findings, "extremes").text
    assert said(findings, "mostly empty").fix.roles.drop == ("lead",)
    assert len(said(findings, "missing").lines) == 80
    assert "'B' (5 rows)" in said(findings, "rare").text
    assert "from 95 rows of 'A' to 5 of 'B'" in said(findings, "imbalance").text


@pytest.mark.parametrize("seed", range(15))
def test_clean_data_has_no_findings(seed):
    random = np.random.default_rng(seed)
    rows, columns = random.choice([24, 60, 500]), random.choice([2, 8, 30, 300])
    frame = pd.DataFrame(random.normal(size=(rows, columns))).add_prefix("x")
    assert check(load(frame.assign(grade=np.arange(rows) % 3))) == []
