"""What the features have in common, before the reduction and after it."""

import pandas as pd
import streamlit as st

from assay.charts.heatmap import MOST_WITH_VALUES, correlation_heatmap
from assay.data.correlation import strongest_pairs
from assay.data.dataset import Dataset
from assay.evaluation.reducing.choices import associations, candidates
from assay.evaluation.reducing.feature_views import heatmap_part, predictability
from assay.features.filter import Associations
from assay.ui.reducing.controls import Request
from assay.words import count, listing

MOST_LISTED = 200


def correlations_view(dataset: Dataset, request: Request) -> None:
    known = associations(dataset, request.experiment, request.measure)
    kept = request.trial.outcome.kept if request.trial else known.names
    if len(known.names) < 2:
        st.info("Correlations need two features, and there is only one.")
        return
    if len(known.names) > MOST_WITH_VALUES:
        _pairs(known, set(kept))
    _heatmaps(known, kept, request.measure.title())
    _groups(known, set(kept), request.cut_off)
    _redundancy(dataset, request)


def _heatmaps(known: Associations, kept: tuple[str, ...], measure: str) -> None:
    both = st.container(horizontal=True)
    for title, offered, width in (("Before", known.names, 640), ("After", kept, 420)):
        names, matrix = heatmap_part(known, offered, MOST_WITH_VALUES)
        part = f", of which the {len(names)} in the strongest pairs are drawn"
        with both.container(width=640 if len(names) > 12 else min(width, 500)):
            st.markdown(
                f"**{title}:** {count(len(offered), 'feature')}{part * (len(names) < len(offered))}"
            )
            chart = correlation_heatmap(names, matrix, measure=measure)
            st.altair_chart(
                chart.properties(height=min(130 + 36 * len(names), 520)),
                width="stretch",
                alt=f"The correlation of every two features {title.lower()} the reduction",
            )


def _pairs(known: Associations, kept: set[str]) -> None:
    st.subheader("The strongest pairs", anchor=False)
    pairs = [
        (known.names[i], known.names[j], float(known.matrix[i, j]))
        for i, j in strongest_pairs(known.matrix, MOST_LISTED)
    ]
    table = pd.DataFrame(pairs, columns=["Feature", "With", "Correlation"])
    table["Kept"] = [listing(name for name in pair[:2] if name in kept) for pair in pairs]
    st.dataframe(
        table,
        hide_index=True,
        height=250,
        column_config={"Correlation": st.column_config.NumberColumn(format="%.4f")},
        alt="The most strongly correlated pairs of features",
    )


def _groups(known: Associations, kept: set[str], cut_off: float) -> None:
    st.subheader(f"Groups linked beyond {cut_off:g}", anchor=False)
    groups = known.groups(cut_off)
    if not groups:
        st.caption("No two features are so strongly correlated. Lower the cut-off to find some.")
        return
    table = pd.DataFrame(
        {
            "Features": len(group),
            "Kept": listing((name for name in group if name in kept), 12),
            "Dropped": listing((name for name in group if name not in kept), 12),
        }
        for group in groups
    )
    st.dataframe(table, hide_index=True, alt="Groups of correlated features")
    st.caption("A group can keep several: A may follow B, and B follow C, while A and C differ.")


def _redundancy(dataset: Dataset, request: Request) -> None:
    offered = candidates(dataset, request.experiment)
    if not (found := predictability(dataset, offered)):
        return
    st.subheader("How well the others predict each one", anchor=False)
    table = pd.DataFrame(
        {
            "Feature": each.name,
            "From all the others (R²)": each.explained,
            "From the closest one (R²)": each.closest**2,
            "Chiefly from": listing(each.helpers),
        }
        for each in found
    )
    bar = st.column_config.ProgressColumn(format="%.3f", min_value=0, max_value=1)
    st.dataframe(
        table,
        hide_index=True,
        height="content" if len(table) <= 20 else 400,
        column_config=dict.fromkeys(table.columns[1:3], bar),
        alt="How much of each feature the others explain",
    )
    part = f" Only the {len(found)} most informative numeric features take part."
    st.caption(
        "R² is the share of a feature's variation that a straight-line fit explains, on rows it "
        "did not see. Near 1, it repeats the others, even if no one of them is close to it."
        + part
        * (len(found) < len(offered.features or ()))
    )
