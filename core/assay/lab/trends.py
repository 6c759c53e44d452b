"""One measure over time, with the limits that apply to it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from assay.lab.desk import Desk, numeric_inputs
from assay.lab.entries import Entry
from assay.lab.fields import Readings
from assay.lab.limits import Limit, direct_column, measured


@dataclass(frozen=True)
class Trend:
    points: pd.DataFrame
    """Columns `day`, `sample`, `value` and `grade`, which is the assigned one."""
    limits: tuple[Limit, ...]


def trends(desk: Desk, entries: Sequence[Entry]) -> dict[str, Trend]:
    """One for each numeric reading. A limit on another basis gets its own, in converted values."""
    names = numeric_inputs(desk.model)
    rows = [[entry.values.get(name) for name in names] for entry in entries]
    readings = Readings(pd.DataFrame(rows, columns=names).apply(pd.to_numeric, errors="coerce"))
    values = {name: readings.numbers(name) for name in names}
    lines: dict[str, list[Limit]] = {}
    for limit in desk.limits.limits if desk.limits else ():
        measure = direct_column(limit, readings, desk.salt) or limit.measure
        lines.setdefault(measure, []).append(limit)
        if measure not in values:
            values[measure] = measured(limit, readings, desk.salt)[0]
    about = pd.DataFrame(
        {
            "day": [entry.sample.tested_on for entry in entries],
            "sample": [entry.sample.sample_id for entry in entries],
            "grade": [entry.assigned for entry in entries],
        }
    )
    return {
        measure: Trend(
            about.assign(value=series).dropna(subset="value"), tuple(lines.get(measure, ()))
        )
        for measure, series in sorted(values.items(), key=lambda item: item[0] not in lines)
        if not np.isnan(series).all()
    }
