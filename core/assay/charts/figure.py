"""A chart whose drawing and data are apart, for charts that follow a slider.

Altair takes longer to build a chart than a model takes to score a small table, and the browser
rebuilds one whose spec has changed. So specs are cached, and only their tables change.
"""

import json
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

    def following(self, part: str, *names: str) -> "Figure":
        """The same chart, but the named tables come from this part of the page's frame.

        The frame is `document.body.value`, read again at each "assay-frame" event. It holds tables
        in the form that `columns` gives, so the browser can change them without the server.
        """
        spec = deepcopy(self.spec)
        for view in (spec, *spec.get("layer", ())):
            if (name := view.get("data", {}).get("name")) in names:
                fields, source = list(self.tables[name]), f"frame[{json.dumps(part)}]"
                reads = [
                    {"calculate": f"frame && {source} ? {source}.{name}['{f}'] : []", "as": f}
                    for f in fields
                ]
                view["data"] = {"values": [{"table": name}]}
                view["transform"] = [*reads, {"flatten": fields}, *view.get("transform", ())]
        frame = {"name": "frame", "bind": {"element": "body", "event": "assay-frame"}}
        spec["params"] = [*spec.get("params", ()), frame]
        fixed = {name: rows for name, rows in self.tables.items() if name not in names}
        return Figure(spec, fixed, self.description)


def columns(figure: Figure, *names: str) -> dict[str, Any]:
    """The named tables, or all, as a list for each column."""
    return {name: figure.tables[name].to_dict("list") for name in names or figure.tables}


def table(name: str) -> alt.Chart:
    return alt.Chart(alt.NamedData(name))


def spec_of(chart: alt.TopLevelMixin) -> Spec:
    spec = chart.to_dict(validate=False)
    spec.get("config", {}).pop("view", None)  # Altair's default size.
    return spec
