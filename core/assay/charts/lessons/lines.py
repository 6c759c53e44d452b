"""A few named lines, told apart by their dashes as well as their colours."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

import altair as alt
import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from assay.charts.figure import Figure, Spec, spec_of, table
from assay.charts.style import ACCENT, MUTED, named_axis

HEIGHT = 500
_COLOURS = (ACCENT, "#D9604C", MUTED)
_DASHES = [[1, 0], [9, 4], [2, 3], [12, 3, 2, 3], [5, 5], [16, 5], [2, 7]]


@dataclass(frozen=True)
class Look:
    across: str
    up: str
    format: str | None = ".0%"
    colours: tuple[str, ...] = _COLOURS
    categories: tuple[str, ...] | None = None
    """Names for the whole numbers across."""
    height: int = HEIGHT


def lines_figure(
    at: ArrayLike, lines: Mapping[str, ArrayLike], marked: float | None, look: Look, alt_text: str
) -> Figure:
    """`marked` is where a vertical rule stands."""
    parts = [
        pd.DataFrame(
            {"at": np.asarray(at, float), "value": np.asarray(values, float), "line": name}
        )
        for name, values in lines.items()
    ]
    rule = pd.DataFrame({"at": np.array([] if marked is None else [marked], dtype=float)})
    tables = {"lines": pd.concat(parts, ignore_index=True), "rule": rule}
    return Figure(_spec(tuple(lines), look), tables, alt_text)


@lru_cache(64)
def _spec(names: Sequence[str], look: Look) -> Spec:
    axis = named_axis(look.categories)
    x = alt.X("at:Q", title=look.across, axis=axis).scale(zero=False, nice=False, padding=10)
    y = (
        alt.Y("value:Q", title=look.up)
        .scale(zero=False)
        .axis(format=look.format or alt.Undefined, tickCount=6)
    )
    legend = alt.Legend(title=None, orient="top", symbolSize=700, labelLimit=400, columns=4)
    domain = list(names)
    lines = (
        table("lines")
        .mark_line(strokeWidth=3)
        .encode(
            x=x,
            y=y,
            color=alt.Color("line:N", legend=legend).scale(domain=domain, range=list(look.colours)),
            strokeDash=alt.StrokeDash("line:N", legend=legend).scale(domain=domain, range=_DASHES),
        )
    )
    rule = table("rule").mark_rule(color="currentColor", strokeWidth=1.5, clip=True).encode(x=x)
    return spec_of(alt.layer(lines, rule, height=look.height))
