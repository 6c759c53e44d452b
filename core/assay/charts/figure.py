"""A chart whose drawing and data are apart, for charts that follow a slider.

Altair takes longer to build a chart than a model takes to score a small table, and the browser
rebuilds one whose spec has changed. So specs are cached, and only their tables change.
"""

from copy import deepcopy
from dataclasses import dataclass
from typing import Any

import altair as alt
import pandas as pd

Spec = dict[str, Any]


@dataclass(frozen=True)
class Figure:
    spec: Spec
    """Vega-Lite, which refers to the tables by name."""
    tables: dict[str, pd.DataFrame]
    description: str
    """Its text alternative. The browser rebuilds the chart when this changes, too."""

    def whole(self) -> Spec:
        return deepcopy(self.spec) | {"datasets": dict(self.tables)}


def table(name: str) -> alt.Chart:
    return alt.Chart(alt.NamedData(name))


def spec_of(chart: alt.TopLevelMixin) -> Spec:
    spec = chart.to_dict(validate=False)
    spec.get("config", {}).pop("view", None)  # Altair's default size.
    return spec
