import re
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest

from assay.charts.pair_sketch import SIDE, pair_sketch
from assay.charts.pairs import column_of, pair_plot
from assay.charts.style import class_colours
from assay.data import exploration
from assay.data.catalogue import load_sample
from assay.data.loading import load


def noise(rows, columns, seed=0):
    random = np.random.default_rng(seed)
    frame = pd.DataFrame(random.normal(size=(rows, columns))).add_prefix("x")
    return frame.assign(grade=random.choice(["a", "b"], rows))


def test_a_sample_of_rows_keeps_rare_classes_in_sight():
    dataset = load(noise(20_000, 2).assign(grade=["rare"] * 12 + ["a"] * 4988 + ["b"] * 15_000))
    rows = exploration.rows_to_draw(dataset, 1000)
    assert len(set(rows)) == len(rows)
    assert dataset.frame["grade"].iloc[rows].value_counts().to_dict() == {
        "b": 750,
        "a": 249,
        "rare": 12,
    }


def test_an_outline_holds_what_geometry_says():
    x, y = np.random.default_rng(0).uniform(-1, 3, (2, 2000))
    x[0] = np.nan
    notched = [(0, 0), (2, 0), (2, 2), (1, 1), (0, 2)]
    expected = (x > 0) & (x < 2) & (y > 0) & (y < 1 + abs(x - 1))
    np.testing.assert_array_equal(exploration.inside(x, y, notched), expected)


def test_the_first_columns_tell_the_class_and_are_not_copies():
    frame = noise(400, 30)
    frame["x7"] += 4 * (frame["grade"] == "a")
    frame["x8"] = 2 * frame["x7"]
    frame["x20"] += 2 * (frame["grade"] == "a")
    assert exploration.first_columns(load(frame), 2) == ["x7", "x20"]


def test_a_wide_table_shows_its_strongest_pairs():
    frame = noise(100, 300)
    frame["x250"] = -frame["x3"] + frame["x250"] / 10
    found = exploration.relations(load(frame), "spearman", 10)
    expected = frame["x3"].corr(frame["x250"], method="spearman")
    assert found.strongest[0] == ("x3", "x250", pytest.approx(expected))
    assert abs(found.names.index("x3") - found.names.index("x250")) == 1
    assert found.matrix[found.names.index("x3"), found.names.index("x250")] == found.strongest[0][2]
    assert found.notes == ("Of 300 features, the 10 in the strongest pairs are drawn.",)


@pytest.mark.parametrize("statistic", ["mean", "std", "median", "min", "max"])
def test_class_summaries_equal_pandas(statistic):
    frame = noise(60, 3)
    frame.iloc[::7, 1] = np.nan
    summary = exploration.class_summary(load(frame), statistic)
    np.testing.assert_allclose(summary, frame.groupby("grade").agg(statistic).T)
    assert exploration.class_summary(load(frame), "missing").sum(axis=1).tolist() == [0, 9, 0]


def test_category_shares_are_the_published_counts():
    shares = exploration.category_shares(load_sample("students"), 10)
    assert shares.loc["Maths: D"].tolist() == [248 / 327, 362 / 1410]


def test_the_pair_plot_draws_each_row_in_its_class_colour():
    iris = load_sample("iris")
    names = iris.features[:3]
    figure = pair_plot(iris, names, np.arange(150))
    points = {trace.name: trace for trace in figure.data if trace.type == "splom"}
    assert [points[label].marker.color for label in iris.classes] == class_colours(iris.classes)
    np.testing.assert_array_equal(
        points["virginica"].dimensions[2].values, iris.frame[names[2]].iloc[100:]
    )
    curves = [trace for trace in figure.data if trace.type == "scatter"]
    assert [sum(curve.y) for curve in curves] == pytest.approx([1] * 9)
    assert [column_of(axis, names) for axis in ("x", "y3", "y4")] == [names[0], names[2], None]


def test_the_sketch_puts_each_known_point_where_the_plot_will():
    frame = noise(60, 2)
    frame.loc[5, "x1"] = np.nan
    table, names, rows = load(frame), ["x0", "x1"], np.arange(60)
    layout = pair_plot(table, names, rows).layout
    paths = ElementTree.fromstring(pair_sketch(table, names, rows))
    drawn = {path.get("stroke"): re.findall(r"M(\d+) (\d+)", path.get("d")) for path in paths}
    for label, colour in zip(table.classes, class_colours(table.classes), strict=True):
        own = frame[frame.grade == label].dropna()
        x = np.interp(own.x0, layout.xaxis.range, layout.xaxis.domain)
        y = np.interp(own.x1, layout.yaxis2.range, layout.yaxis2.domain)
        np.testing.assert_allclose(np.array(drawn[colour], int), SIDE * np.c_[x, 1 - y], atol=0.51)
