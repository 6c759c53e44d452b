"""Putting a Figure on the page."""

from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from assay.charts.figure import Figure


def draw(figure: Figure, place: DeltaGenerator | None = None, **options: Any) -> Any:
    """Returns the chart's selection if it has one, and else its place, for drawing over it."""
    return (place or st).vega_lite_chart(
        spec=figure.whole(), width="stretch", alt=figure.description, **options
    )
