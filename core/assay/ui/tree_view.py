"""A tree to explore: its drawing, the gain table at the node picked, and its rules."""

from dataclasses import asdict

import pandas as pd
import streamlit as st

from assay.charts.tree import PICK, fitting_levels, tree_chart, visible
from assay.data.dataset import Dataset
from assay.evaluation.honesty import with_caveat
from assay.models.trees.description import TreeDescription
from assay.models.trees.gain_table import HEADINGS, gain_table, how_chosen, node_summary
from assay.ui.downloads import download_buttons
from assay.ui.text import plain
from assay.words import count

MOST_RULES_SHOWN = 2000
COLUMN_HELP = {
    "entropy_after": "The mix of classes left in the branches, averaged by their sizes.",
    "gain": "How much the question tells about the class, in bits.",
    "split_entropy": "How finely the question divides the rows, whatever their classes.",
    "gain_ratio": "Gain divided by split entropy, so that many small branches earn no credit.",
}


def show_tree(dataset: Dataset, tree: TreeDescription, key: str) -> None:
    """`key` must change with the tree, since node numbers mean nothing in another."""
    st.caption(
        f"{count(len(tree.leaves), 'leaf', 'leaves')} and {count(len(tree.nodes), 'node')}, grown "
        f"on {count(len(tree.y), 'row')}. It gets {tree.training_accuracy:.1%} of those same rows "
        "right, which flatters it."
    )
    number = _drawing(tree, key)
    st.subheader("Entropy and gain")
    _gains(tree, number)
    st.subheader("Rules")
    _rules(dataset, tree, key)


def _drawing(tree: TreeDescription, key: str) -> int:
    """Draw the tree with its controls, and give the number of the node picked."""
    state, node_key, start_key = st.session_state, f"{key}-node", f"{key}-start"
    start = state.get(start_key, 1)
    deepest = max(node.depth for node in tree.below(start)) - tree.node(start).depth
    with st.container(horizontal=True, vertical_alignment="bottom"):
        number = st.number_input(
            "Node", 1, len(tree.nodes), key=node_key, width=130, help="Or click a box."
        )
        levels = min(fitting_levels(tree, start), deepest)
        if levels < deepest:
            levels = st.slider("Levels", 1, deepest, levels, key=f"{key}-{start}-levels", width=200)
        st.button(
            "Draw from this node",
            disabled=number == start or tree.node(number).question is None,
            on_click=state.update,
            args=[{start_key: number}],
        )
        if start != 1:
            st.button("Back to the root", on_click=state.update, args=[{start_key: 1, node_key: 1}])

    chart_key = f"{key}-{start}-{levels}-chart"

    def follow_click() -> None:
        for clicked in state[chart_key].selection[PICK]:
            state[node_key] = int(clicked["number"])

    shown = len(visible(tree, start, levels))
    st.altair_chart(
        tree_chart(tree, start, levels),
        key=chart_key,
        on_select=follow_click,
        selection_mode=PICK,
        alt=f"A decision tree of {count(shown, 'node')}. The table of rules below says the same.",
    )
    part = f"Showing {shown:,} of {len(tree.nodes):,} nodes. " if shown < len(tree.nodes) else ""
    st.caption(f"{part}Scroll to zoom, drag to move, double-click to reset. Bars show the classes.")
    return int(number)


def _gains(tree: TreeDescription, number: int) -> None:
    st.text(node_summary(tree, number))
    if tree.node(number).entropy == 0:
        st.caption("There is no mix of classes here to split. Pick another node.")
        return
    figures = {
        name: st.column_config.NumberColumn(HEADINGS[name], help=text, format="%.4f")
        for name, text in COLUMN_HELP.items()
    }
    rows = pd.DataFrame(map(asdict, gain_table(tree, number)))
    st.dataframe(rows, hide_index=True, column_config={**HEADINGS, **figures})
    st.caption(plain(how_chosen(tree)))


def _rules(dataset: Dataset, tree: TreeDescription, key: str) -> None:
    def table(most: int | None = None) -> pd.DataFrame:
        leaves = sorted(tree.leaves, key=lambda leaf: -leaf.rows)[:most]
        rules = (tree.rule(leaf.number) for leaf in leaves)
        return pd.DataFrame(
            [
                (r.node, r.label, round(r.rows, 2), abs(round(r.wrong, 2)), r.premise or "always")
                for r in rules
            ],
            columns=["Node", "Answer", "Rows", "Wrong", "If"],
        )

    shown = table(MOST_RULES_SHOWN)
    # Tall rows wrap their text.
    wrapped = shown["If"].str.len().max() > 80
    st.dataframe(
        shown,
        hide_index=True,
        row_height=70 if wrapped else None,
        column_config={"If": st.column_config.TextColumn(width="large" if wrapped else None)},
    )
    if len(tree.leaves) > MOST_RULES_SHOWN:
        st.caption(
            f"These are the {MOST_RULES_SHOWN:,} largest rules. The downloads hold them all."
        )
    download_buttons(lambda: with_caveat(table(), dataset), "rules", key=f"{key}-rules")
