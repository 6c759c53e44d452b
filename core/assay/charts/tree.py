"""A decision tree drawn from left to right, whose boxes and words scale together as it zooms."""

from collections import defaultdict
from dataclasses import replace
from typing import Any

import altair as alt
import numpy as np
import pandas as pd

from assay.charts.style import ACCENT, MUTED, colour_scale
from assay.models.trees.description import Branch, TreeDescription
from assay.models.trees.rules import Condition, rows_text, weight_text

PICK = "node"
"""The selection that holds the `number` of the box that was clicked."""
MOST_BOXES = 1000
LETTERS = 25
"""About how many fit across a box."""
# The drawing's own units, which are pixels when it is neither zoomed nor squeezed.
BOX_WIDTH, BOX_HEIGHT, COLUMN, ROW, BAR, TALLEST = 165, 38, 185, 44, 5, 760


def visible(tree: TreeDescription, start: int = 1, levels: int | None = None) -> list[Branch]:
    """The nodes drawn: those within `levels` of `start`, the shallowest first if too many."""
    below = tree.below(start)
    deepest = below[0].depth + (fitting_levels(tree, start) if levels is None else levels)
    near = sorted((node for node in below if node.depth <= deepest), key=lambda node: node.depth)
    return sorted(near[:MOST_BOXES], key=lambda node: node.number)


def fitting_levels(tree: TreeDescription, start: int = 1) -> int:
    """How many levels under a node can be read without zooming."""
    below = tree.below(start)
    depths = np.array([node.depth - below[0].depth for node in below])
    leaves = np.array([node.question is None for node in below])
    ends = {n: ((depths == n) | (leaves & (depths < n))).sum() for n in range(1, 5)}
    return max((n for n in ends if ends[n] * ROW <= TALLEST * 1.2), default=1)


def tree_chart(tree: TreeDescription, start: int = 1, levels: int | None = None) -> alt.LayerChart:
    """The tree from node `start`, `levels` deep: by default as many as can be read at once."""
    nodes = visible(tree, start, levels)
    boxes = _boxes(tree, nodes)
    height = boxes["y2"].max() + 4
    # A tall tree gets spare width, so that its boxes keep their shape when it is zoomed.
    width = max(boxes["x2"].max(), 4 * COLUMN, height) + 4
    x = alt.X("x:Q", axis=None, scale=alt.Scale(domain=[-4, width], nice=False, zero=False))
    y = alt.Y(
        "y:Q", axis=None, scale=alt.Scale(domain=[-4, height], nice=False, zero=False, reverse=True)
    )
    across, down = "width / abs(span(domain('x')))", "height / abs(span(domain('y')))"
    pick = alt.selection_point(PICK, fields=["number"], toggle=False)

    def words(field: str, drop: float, size: float, **style: Any) -> Any:
        return (
            alt.Chart(boxes[["x", "y", "number", field, "rule", "classes"]])
            .transform_calculate(x="datum.x + 6", y=f"datum.y + {drop}")
            .mark_text(
                align="left",
                baseline="middle",
                clip=True,
                cursor="pointer",
                fontSize=alt.expr(f"{size} * min(1.2 * {across}, {down})"),
                limit=alt.expr(f"{BOX_WIDTH - 9} * {across}"),
                **style,
            )
            .encode(x, y, text=f"{field}:N", tooltip=tooltip)
        )

    tooltip = [
        alt.Tooltip("number:Q", title="Node"),
        alt.Tooltip("rule:N", title="Rule"),
        alt.Tooltip("classes:N", title="Rows"),
    ]
    links = alt.Chart(_links(boxes)).mark_rule(color=MUTED, clip=True)
    # Pale boxes with dark words read the same on either theme.
    frames = alt.Chart(boxes).mark_rect(cornerRadius=3, clip=True, cursor="pointer")
    shares = alt.Chart(_shares(tree, nodes, boxes)).mark_rect(clip=True)
    legend = alt.Legend(title=None, orient="top", columns=8, symbolType="square")
    layers: alt.LayerChart = alt.layer(
        links.encode(x, y, x2="x2:Q", y2="y2:Q"),
        frames.encode(
            x,
            y,
            x2="x2:Q",
            y2="y2:Q",
            fill=alt.when("datum.leaf").then(alt.value("#FFFFFF")).otherwise(alt.value("#E4E9EE")),
            stroke=alt.when(pick, empty=False).then(alt.value(ACCENT)).otherwise(alt.value(MUTED)),
            strokeWidth=alt.when(pick, empty=False).then(alt.value(4)).otherwise(alt.value(0.7)),
            tooltip=tooltip,
        ).add_params(pick, alt.selection_interval("zoom", bind="scales")),
        shares.encode(
            x,
            y,
            x2="x2:Q",
            y2="y2:Q",
            color=alt.Color("label:N", scale=colour_scale(tree.classes), legend=legend),
        ),
        words("condition", 10, 12, color="#14181D", fontWeight=600),
        words("outcome", 24, 11, color="#39424D"),
    )  # type: ignore[assignment]
    return layers.properties(height=int(min(height, TALLEST)) + 50)


def _boxes(tree: TreeDescription, nodes: list[Branch]) -> pd.DataFrame:
    """Each end of the drawing has a row to itself, and a parent sits midway along its children."""
    children = defaultdict(list)
    for node in nodes[1:]:
        children[node.parent].append(node.number)
    ends = [node.number for node in nodes if node.number not in children]
    top = {number: float(row * ROW) for row, number in enumerate(ends)}
    for node in reversed(nodes):
        if under := children.get(node.number):
            top[node.number] = (top[under[0]] + top[under[-1]]) / 2
    boxes = pd.DataFrame(
        {
            "number": node.number,
            "parent": node.parent or 0,
            "x": (node.depth - nodes[0].depth) * COLUMN,
            "y": top[node.number],
            "leaf": node.question is None,
            "condition": _heading(node.condition) if node.condition else "All rows",
            "outcome": _outcome(tree, node, cut_short=node.number not in children),
            "rule": str(tree.rule(node.number)),
            "classes": ", ".join(
                f"{tree.classes[i]} {weight_text(node.counts[i])}" for i in node.counts.nonzero()[0]
            ),
        }
        for node in nodes
    )
    return boxes.assign(x2=boxes["x"] + BOX_WIDTH, y2=boxes["y"] + BOX_HEIGHT)


def _heading(condition: Condition) -> str:
    """A long name is cut short, since the value after it is what tells the branches apart."""
    name = condition.feature
    room = max(LETTERS - len(condition.text(digits=4)) + len(name), 8)
    short = name if len(name) <= room else f"{name[: room - 1]}…"
    return replace(condition, feature=short).text(digits=4)


def _outcome(tree: TreeDescription, node: Branch, cut_short: bool) -> str:
    if node.question is None:
        right = f"{weight_text(node.rows - node.wrong)} of {weight_text(node.rows)}"
        return f"→ {tree.classes[node.label]} ({right if node.rows else 'no rows'})"
    return rows_text(node.rows) + (" · splits further…" if cut_short else "")


def _links(boxes: pd.DataFrame) -> pd.DataFrame:
    """Three straight pieces from each parent's right edge to its child's left."""
    pairs = boxes.merge(boxes, left_on="parent", right_on="number", suffixes=("", "_parent"))
    left, right = pairs["x2_parent"], pairs["x"]
    middle = (left + right) / 2
    first, last = pairs["y_parent"] + BOX_HEIGHT / 2, pairs["y"] + BOX_HEIGHT / 2
    pieces = [
        (left, first, middle, first),
        (middle, first, middle, last),
        (middle, last, right, last),
    ]
    return pd.concat(pd.concat(piece, axis=1, keys=["x", "y", "x2", "y2"]) for piece in pieces)


def _shares(tree: TreeDescription, nodes: list[Branch], boxes: pd.DataFrame) -> pd.DataFrame:
    """A bar along the foot of each box, divided among the classes."""
    widths = np.array([node.counts / (node.rows or 1) for node in nodes]) * BOX_WIDTH
    box, label = widths.nonzero()
    right = boxes["x"].to_numpy()[box] + widths.cumsum(axis=1)[box, label]
    foot = boxes["y2"].to_numpy()[box]
    names = np.array(tree.classes)[label]
    return pd.DataFrame(
        {"x": right - widths[box, label], "x2": right, "y": foot - BAR, "y2": foot, "label": names}
    )
