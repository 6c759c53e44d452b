"""Four rankings of the features, side by side."""

from dataclasses import replace

import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from assay.data.dataset import Dataset
from assay.evaluation.reducing.choices import associations, candidates
from assay.evaluation.reducing.feature_views import importance_seconds, importances, ranking_table
from assay.ui.reducing.controls import Request
from assay.ui.reducing.waiting import allowed, watched

_LOST = "Points lost when shuffled"
_MEANINGS = {
    "Information gain": "How much it says about the class, in bits. Numbers are cut into ranges.",
    "Gain ratio": "Information gain over the feature's own entropy, so many values earn nothing.",
    "ANOVA F": "How far apart the class means lie, against the spread within a class.",
    _LOST: "Permutation importance: the accuracy that the model loses, on rows it did not learn "
    "from, when this feature's values are shuffled.",
}


def rankings_view(dataset: Dataset, request: Request) -> None:
    experiment = replace(request.experiment, select=None, keep=())
    table = ranking_table(dataset, candidates(dataset, experiment))
    groups = tuple(associations(dataset, experiment, request.measure).groups(request.cut_off))
    together = bool(groups) and st.toggle(
        f"Shuffle features correlated beyond {request.cut_off:g} as one",
        value=True,
        key="reduction-together",
        persist_state="session",
        help="Shuffled alone, a feature seems unimportant if a near copy stands in for it.",
    )
    groups = groups if together else ()
    above, place = st.container(), st.empty()
    _draw(place, table)
    wanted = dataset.digest, experiment, groups
    with above:
        seconds = importance_seconds(dataset, experiment)
        if not allowed("shuffling", wanted, seconds, "Permutation importance"):
            return
        with watched("shuffling", wanted) as progress:
            progress("Shuffling", 0, 1)
            lost, rows = importances(dataset, experiment, groups)
    table = table.assign(**{_LOST: 100 * table["Feature"].map(lost)})
    if groups:
        numbers = {name: str(number) for number, group in enumerate(groups, 1) for name in group}
        table["Group"] = table["Feature"].map(numbers).fillna("")
    _draw(place, table)
    sample = f", on a sample of {rows:,} rows" * (rows < len(dataset))
    some = f", for the {len(lost)} most informative features" * (len(lost) < len(table))
    st.caption(f"Click a heading to sort. Shuffling used {experiment.spec.title}{sample}{some}.")


def _draw(place: DeltaGenerator, table: pd.DataFrame) -> None:
    bars = {
        name: st.column_config.ProgressColumn(
            format="%.1f" if name in ("ANOVA F", _LOST) else "%.4f",
            max_value=max(float(table[name].max()), 1e-9),
            help=meaning,
        )
        for name, meaning in _MEANINGS.items()
        if name in table
    }
    place.dataframe(
        table,
        hide_index=True,
        height="content" if len(table) <= 20 else 560,
        column_config=bars,
        placeholder="",
        alt="Each feature's score under four rankings",
    )
