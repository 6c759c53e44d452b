"""The three views of the Explore page."""

from base64 import b64encode
from collections.abc import Callable, Sequence
from typing import Any, ParamSpec, TypeVar, cast

import numpy as np
import pandas as pd
import streamlit as st

from assay.arrays import Ints
from assay.charts.balance import class_balance
from assay.charts.heatmap import CELL, MOST_WITH_VALUES, correlation_heatmap
from assay.charts.pair_sketch import pair_sketch
from assay.charts.pairs import MARGINS, column_of, pair_height, pair_plot, pair_scatter
from assay.data import exploration
from assay.data.dataset import Dataset
from assay.data.exploration import Measure, Statistic, coordinates, inside
from assay.ui.switches import switch
from assay.ui.text import plain, show_notes
from assay.words import count, listing

MOST_POINTS = 5000
MOST_LISTED_CELLS = 200_000
MEASURES: dict[Measure, str] = {
    "pearson": "Pearson",
    "spearman": "Spearman",
    "kendall": "Kendall",
    "cramer": "Cramér's V",
}
MEANINGS: dict[Measure, str] = {
    "pearson": "How closely two columns follow a straight line, from −1 to 1.",
    "spearman": "How closely two columns rise or fall together, straight or curved, from −1 to 1.",
    "kendall": "How much more often two columns put rows in the same order than not, from −1 to 1.",
    "cramer": "How far one column's category tells the other's, from 0 to 1. "
    "Numbers are cut into fifths.",
}
STATISTICS: dict[Statistic, str] = {
    "mean": "Mean",
    "std": "Standard deviation",
    "median": "Median",
    "min": "Lowest",
    "max": "Highest",
    "missing": "Missing",
}
PLOTLY = {"displaylogo": False, "modeBarButtonsToRemove": ["autoScale2d", "zoomIn2d", "zoomOut2d"]}

P = ParamSpec("P")
T = TypeVar("T")


def _remembered(function: Callable[P, T]) -> Callable[P, T]:
    by_digest: dict[Any, Any] = {Dataset: lambda dataset: dataset.digest}
    cache = st.cache_resource(max_entries=16, show_spinner="Working…", hash_funcs=by_digest)
    return cast(Callable[P, T], cache(function))


_rows_to_draw = _remembered(exploration.rows_to_draw)
_first_columns = _remembered(exploration.first_columns)
_relations = _remembered(exploration.relations)
_class_summary = _remembered(exploration.class_summary)
_category_shares = _remembered(exploration.category_shares)


def pair_view(dataset: Dataset) -> None:
    plot, side = st.columns([5, 2], gap="medium")
    names = side.multiselect(
        "Columns",
        dataset.features,
        _first_columns(dataset, 4),
        max_selections=8,
        wrap=True,
        key=_key("columns", dataset),
        persist_state="session",
        help="Up to eight. It starts with those that say most about the class.",
    )
    if not names:
        plot.info("Choose a column or two to draw.")
        return
    rows = _rows_to_draw(dataset, MOST_POINTS if len(names) <= 5 else MOST_POINTS // 2)
    plot = plot.container(key="pair-plot", gap=None)
    if len(names) > 1:
        plot.html(_sketch(dataset, names, rows))
    event = plot.plotly_chart(
        pair_plot(dataset, names, rows),
        key=_key("pairs", dataset),
        on_select="rerun",
        selection_mode=["lasso", "box"],
        config=PLOTLY,
        alt=f"Each pair of {listing(names, 8)}, coloured by {dataset.target}",
    )
    with side:
        st.caption("The diagonal shows how each class is spread along one column.")
        if len(names) > 1:
            show_notes(_drawing_notes(dataset, names, rows))
            _list_rows(dataset, names, _selected(dataset, names, event["selection"]))


@_remembered
def _sketch(dataset: Dataset, names: Sequence[str], rows: Ints) -> str:
    """It lies where the plot will be, and the style sheet hides it once the plot is there."""
    svg = b64encode(pair_sketch(dataset, names, rows).encode()).decode()
    margins = " ".join(f"{pixels}px" for pixels in MARGINS.values())
    return (
        f'<div class="sketch" style="height: {pair_height(len(names))}px; padding: {margins}">'
        f'<img alt="" src="data:image/svg+xml;base64,{svg}">'
        "<small>Some of the points. The full plot is on its way.</small></div>"
    )


def _selected(dataset: Dataset, names: Sequence[str], selection: Any) -> Ints | None:
    """Every row inside the visitor's outlines, whether or not it was among those drawn."""
    outlines = [(shape, shape["x"], shape["y"]) for shape in selection["lasso"]]
    outlines += [
        (box, np.repeat(box["x"], 2), [*box["y"], *box["y"][::-1]]) for box in selection["box"]
    ]
    if not outlines:
        return None
    held = np.zeros(len(dataset), dtype=bool)
    for shape, xs, ys in outlines:
        across, up = column_of(shape["xref"], names), column_of(shape["yref"], names)
        if across is not None and up is not None:
            corners = list(zip(xs, ys, strict=True))
            held |= inside(coordinates(dataset, across), coordinates(dataset, up), corners)
    return np.flatnonzero(held)


def _list_rows(dataset: Dataset, names: Sequence[str], rows: Ints | None) -> None:
    if rows is None or not len(rows):
        st.info("Drag a loop round some points to list their rows.", icon=":material/lasso_select:")
        return
    sizes = dataset.frame[dataset.target].iloc[rows].value_counts()
    tally = listing(f"{size:,} {label}" for label, size in sizes.items() if size)
    st.markdown(f"**{count(len(rows), 'row')} selected:** {plain(tally)}")
    columns = list(dict.fromkeys([dataset.target, *names, *dataset.frame.columns]))[:200]
    most = MOST_LISTED_CELLS // len(columns)
    listed = dataset.frame.iloc[rows[:most]][columns].rename_axis(_apart("Line", columns))
    st.dataframe(listed, alt="The selected rows")
    if len(rows) > most:
        st.caption(f"The first {most:,} are listed.")


def correlation_view(dataset: Dataset) -> None:
    if len(dataset.features) < 2:
        st.info("Correlations need two features, and this table has one.")
        return
    numeric = len(dataset.numeric_features)
    measures = [
        measure
        for measure in MEASURES
        if (numeric < len(dataset.features) if measure == "cramer" else numeric > 1)
    ]
    # Fixed widths, so that a narrow screen stacks the two and does not squeeze the cells.
    both = st.container(horizontal=True)
    grid, side = both.container(width=750), both.container(width=450)
    with grid:
        measure = switch("Measure", {m: MEASURES[m] for m in measures}, _key("measure", dataset))
        st.caption(f"{MEANINGS[measure]} Click a cell to see that pair.")
        found = _relations(dataset, measure, MOST_WITH_VALUES)
        if not found.strongest:
            st.info("No two features vary in the same rows, so there is nothing to correlate.")
            return
        keys = [_key("across", dataset), _key("up", dataset)]

        def show_pair(pair: Sequence[str]) -> None:
            st.session_state.update(zip(keys, pair, strict=True))

        def follow_cell() -> None:
            for cell in st.session_state[_key("heatmap", dataset)]["selection"].get(CELL) or ():
                show_pair([cell["column"], cell["row"]])

        def follow_list() -> None:
            for row, _ in st.session_state[_key("strongest", dataset)]["selection"]["cells"]:
                show_pair(found.strongest[row][:2])

        if any(key not in st.session_state for key in keys):
            show_pair(found.strongest[0][:2])
        st.altair_chart(
            correlation_heatmap(
                found.names,
                found.matrix,
                measure=MEASURES[measure],
                signed=measure != "cramer",
                clickable=True,
            ),
            key=_key("heatmap", dataset),
            on_select=follow_cell,
            width="stretch",
            alt=f"{MEASURES[measure]} between every two features",
        )
        show_notes(found.notes)
    with side:
        _one_pair(dataset, keys)
        st.dataframe(
            pd.DataFrame(found.strongest, columns=["Strongest pairs", "with", "value"]),
            hide_index=True,
            height="content" if len(found.strongest) < 6 else 200,
            column_config={
                "value": st.column_config.NumberColumn(MEASURES[measure], format="%.3f")
            },
            key=_key("strongest", dataset),
            on_select=follow_list,
            selection_mode="single-cell",
            alt="The most strongly related pairs of features",
        )


def _one_pair(dataset: Dataset, keys: Sequence[str]) -> None:
    across, up = (
        column.selectbox(label, dataset.features, key=key, persist_state="session")
        for column, label, key in zip(st.columns(2), ("Across", "Up"), keys, strict=True)
    )
    rows = _rows_to_draw(dataset, MOST_POINTS)
    if across == up:
        alt = f"How each class is spread along {across}"
        st.plotly_chart(pair_plot(dataset, [across], rows), config=PLOTLY, alt=alt)
    else:
        alt = f"{up} against {across}, coloured by {dataset.target}"
        st.plotly_chart(pair_scatter(dataset, across, up, rows), config=PLOTLY, alt=alt)
        show_notes(_drawing_notes(dataset, [across, up], rows))


def class_view(dataset: Dataset) -> None:
    balance, summaries = st.columns([2, 5], gap="large")
    with balance:
        st.subheader("Rows in each class", anchor=False)
        st.altair_chart(class_balance(dataset), alt=f"Rows for each value of {dataset.target}")
        sizes = np.bincount(dataset.y)
        commonest = plain(dataset.classes[sizes.argmax()])
        st.caption(f"Always answering {commonest} is right for {sizes.max() / len(dataset):.1%}.")
    with summaries:
        if dataset.numeric_features:
            st.subheader("Each feature, by class", anchor=False)
            statistic = switch("Statistic", STATISTICS, "explore-statistic")
            form = "%d" if statistic == "missing" else "%.5g"
            _by_class(_class_summary(dataset, statistic), STATISTICS[statistic], form)
        if len(dataset.numeric_features) < len(dataset.features):
            st.subheader("Share of each class in the commonest categories", anchor=False)
            _by_class(100 * _category_shares(dataset, 10), "Categories", "%.1f%%")


def _by_class(table: pd.DataFrame, what: str, form: str) -> None:
    labels = list(map(str, table.columns))
    # Left alone, a column is fitted to its first rows and cuts digits off the numbers further down.
    columns = {
        label: st.column_config.NumberColumn(
            format=form, width=min(max(9 * len(label) + 20, 95), 200)
        )
        for label in labels
    }
    st.dataframe(
        table.set_axis(labels, axis=1).rename_axis(_apart("Feature", labels)),
        height="content" if len(table) < 20 else 620,
        width="content",
        column_config=columns,
        alt=f"{what} of each feature in each class",
    )


def _drawing_notes(dataset: Dataset, names: Sequence[str], rows: Ints) -> list[str]:
    notes = []
    if len(rows) < len(dataset):
        notes.append(f"The points are a sample: {len(rows):,} of {len(dataset):,} rows.")
    if gaps := int(dataset.frame[list(names)].isna().any(axis=1).sum()):
        notes.append(f"No point is drawn where a value is missing, as in {count(gaps, 'row')}.")
    if any(dataset.categories(name) for name in names):
        notes.append("Points in one category are spread a little, so that all can be seen.")
    return notes


def _apart(heading: str, taken: Sequence[str]) -> str:
    """A heading for the index that no column of the user's shares."""
    return _apart(f"{heading} ", taken) if heading in taken else heading


def _key(widget: str, dataset: Dataset) -> str:
    """Choices belong to one table, and are forgotten with it."""
    return f"explore-{widget}-{dataset.digest[:12]}"
