import json
from io import StringIO

import numpy as np
import pandas as pd
import pytest
from numpy.random import RandomState
from scipy.stats import entropy
from sklearn.model_selection import GroupKFold, KFold, cross_val_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from assay.data.provenance import BUNDLED, FOLDER
from sample_data import make, summarise
from sample_data.students import published_counts, students


def bundled(table):
    return pd.read_csv(next(FOLDER.glob(f"{table}-*.csv")))


def test_every_made_file_is_known_and_every_known_file_made():
    assert set(make.MAKERS) == set(BUNDLED) == {path.name for path in FOLDER.glob("*.csv")}


@pytest.mark.parametrize("table", ["salt", "beans", "wine"])
def test_the_script_makes_the_committed_rows(table):
    made = pd.read_csv(StringIO(make.csv_text(f"{table}-simulated.csv")))
    pd.testing.assert_frame_equal(made, bundled(table), rtol=1e-4)


def test_the_salt_keeps_its_mass_balance():
    salt = bundled("salt")
    dry_matter = 1 - salt["Water (%)"] / 100
    np.testing.assert_allclose(salt["NaCl wet (%)"], salt["NaCl dry (%)"] * dry_matter, atol=0.006)
    assert salt.iloc[:, 1:7].sum(axis=1).max() <= 100
    assert salt["Grade"].value_counts().sort_index().tolist() == [127, 139, 48, 36]


def test_the_salt_is_about_as_hard_as_the_real_salt_and_flatters_as_much():
    salt = bundled("salt")
    x, y = salt.iloc[:, 1:-1], salt["Grade"]
    model = make_pipeline(StandardScaler(), KNeighborsClassifier(weights="distance"))
    copies = x.groupby(list(x)).ngroup()
    honest = cross_val_score(model, x, y, groups=copies, cv=GroupKFold(10)).mean()
    assert honest == pytest.approx(0.527, abs=0.05)
    assert cross_val_score(model, x, y, cv=KFold(10)).mean() == pytest.approx(0.878, abs=0.05)


def test_the_beans_keep_their_geometry():
    beans = bundled("beans")
    for formula, column in {
        "MajorAxisLength / MinorAxisLength": "AspectRation",
        "Area / ConvexArea": "Solidity",
        "4 * 3.14159265 * Area / Perimeter**2": "roundness",
        "Compactness**2": "ShapeFactor3",
    }.items():
        np.testing.assert_allclose(beans.eval(formula), beans[column], rtol=1e-4)


@pytest.mark.parametrize(("table", "separator"), [("beans", ";"), ("wine", ",")])
def test_simulated_tables_resemble_the_real_ones_and_share_no_row(table, separator, shared):
    real, made = pd.read_csv(shared(f"data/{table}.csv"), sep=separator), bundled(table)
    assert list(made) == list(real)
    assert made.iloc[:, -1].value_counts().equals(real.iloc[:, -1].value_counts())
    assert made.duplicated().sum() == pytest.approx(real.duplicated().sum(), abs=2)
    real, made = real.iloc[:, :-1].astype(float), made.iloc[:, :-1].astype(float)
    assert real.merge(made).empty
    assert (abs(made.mean() - real.mean()) < 0.1 * real.std()).all()
    assert abs(made.corr("spearman") - real.corr("spearman")).max(axis=None) < 0.15
    assert (made.skew()[real.skew() > 1] > 0.8).all()


def test_the_summaries_are_those_of_the_real_files(shared, tmp_path, monkeypatch):
    committed = json.loads(summarise.SUMMARIES.read_text())
    monkeypatch.setattr(summarise, "SUMMARIES", tmp_path / "summaries.json")
    summarise.main(shared("data"))
    assert json.loads(summarise.SUMMARIES.read_text()) == committed


@pytest.mark.parametrize("rows", [lambda: bundled("students"), lambda: students(RandomState(5))])
def test_the_students_meet_every_published_count(rows):
    table = rows()
    assert table["Result"].value_counts().to_dict() == {"Pass": 1410, "Fail": 327}
    for values, number in published_counts():
        assert (table[list(values)] == list(values.values())).all(axis=1).sum() == number, values


def test_the_students_give_the_published_gains():
    table = bundled("students")
    whole = entropy(table["Result"].value_counts(), base=2)
    gains = {}
    for name in table.columns[:-1]:
        counts = pd.crosstab(table[name], table["Result"])
        left = np.average(entropy(counts, base=2, axis=1), weights=counts.sum(axis=1))
        gains[name] = whole - left
    assert whole == pytest.approx(0.6978, abs=1e-4)
    assert gains == pytest.approx(
        {
            "Average": 0.3529,
            "Maths": 0.1203,
            "Science": 0.0838,
            "English": 0.0763,
            "Indonesian": 0.031,
        },
        abs=1e-4,
    )
