"""What to compare: the models, the folds, and whether to tune."""

from dataclasses import dataclass, replace

import streamlit as st

from assay.data.dataset import Dataset
from assay.errors import AssayError
from assay.evaluation.comparing.comparison import (
    BEARABLE_SECONDS,
    FOLD_COUNTS,
    Job,
    every_model,
    on_folds_of,
    preparation,
    within_reach,
)
from assay.evaluation.comparing.tuning_plan import BUDGET, left_untuned, plans
from assay.evaluation.experiment import FOLDS, Experiment
from assay.evaluation.fitting import layout_for
from assay.evaluation.folds import folds_for
from assay.evaluation.sampling import rows_within, sample, waiting_seconds
from assay.models import model_specs
from assay.ui.settings import current_experiment, pinned
from assay.ui.text import plain
from assay.words import duration, listing

_SAMPLED_ABOVE_ROWS = 20_000


@dataclass(frozen=True)
class Request:
    dataset: Dataset
    """The visitor's table, or a sample of it."""
    jobs: tuple[Job, ...]
    remarks: tuple[str, ...]
    """What was sampled or left out."""


def request_from_controls(dataset: Dataset) -> Request:
    bar = st.container(horizontal=True, vertical_alignment="bottom")
    with bar:
        base = _validation(dataset, current_experiment(dataset))
        models = _models(base)
    pins = [on_folds_of(base, pin) for pin in pinned(dataset) if _usable(dataset, pin)]
    st.caption(
        f"As on the Workbench: {plain(', '.join(preparation(dataset, base)))}. "
        "Pin settings there to add them to the comparison."
    )
    scored, experiments, remarks = _affordable(dataset, list(dict.fromkeys([*models, *pins])))
    jobs: list[Job] = [*experiments]
    with bar:
        budget = _budget(dataset)
    if budget and models:
        planned = plans(scored, models, budget)
        jobs += planned
        untuned = left_untuned(scored, models, planned)
        if not planned:
            st.warning(plain(" ".join(untuned)))
        remarks += untuned
    return Request(scored, tuple(jobs), tuple(remarks))


def _usable(dataset: Dataset, pin: Experiment) -> bool:
    try:
        layout_for(dataset, pin)
    except AssayError as error:
        st.warning(plain(f"The pinned {pin.title} is left out. {error}"))
        return False
    return True


def _validation(dataset: Dataset, base: Experiment) -> Experiment:
    """The Workbench's split comes first, whatever it is."""
    usual = [replace(base, folds=folds, holdout=None) for folds in FOLD_COUNTS]
    options = {f"{each.folds} folds": each for each in usual}
    if base not in usual:
        options = {folds_for(dataset, base).title: base} | options
    titles, start = (
        list(options),
        [*options.values()].index(base) if base in options.values() else 0,
    )
    key = f"compare-folds-{st.session_state['controls']}-{titles[start]}"
    chosen = st.selectbox(
        "Validation", titles, start, key=key, help=FOLDS.help, width=150, persist_state="session"
    )
    return options[chosen]


def _models(base: Experiment) -> list[Experiment]:
    titles = {spec.name: spec.title for spec in model_specs()}
    with st.popover("Models", icon=":material/checklist:"):
        chosen = st.pills(
            "Models to compare",
            list(titles),
            default=list(titles),
            selection_mode="multi",
            format_func=titles.__getitem__,
            key="compare-models",
            persist_state="session",
            wrap=True,
        )
    return [each for each in every_model(base) if each.model in chosen]


def _budget(dataset: Dataset) -> float | None:
    """The budget at the last click of the button, so that choosing another starts nothing."""
    state = st.session_state
    st.space("stretch")
    seconds = st.selectbox(
        BUDGET.label,
        [float(stop) for stop in BUDGET.stops],
        BUDGET.stops.index(BUDGET.default),
        format_func=lambda seconds: f"{seconds / 60:g} min" if seconds >= 60 else f"{seconds:g} s",
        help=BUDGET.help,
        key="compare-budget",
        persist_state="session",
        width=130,
    )
    if st.button("Tune for me", icon=":material/auto_fix_high:", type="primary"):
        state["compare-tuning"] = {dataset.digest: seconds}
        state.pop("compare-stopped", None)
    budget: float | None = state.get("compare-tuning", {}).get(dataset.digest)
    if budget:
        st.button("Drop tuned rows", on_click=state.pop, args=["compare-tuning", None])
    return budget


def _affordable(
    dataset: Dataset, wanted: list[Experiment]
) -> tuple[Dataset, list[Experiment], list[str]]:
    """A long table is sampled first. On a wide one, fewer rows would not help, so models wait."""
    request = dataset.digest, tuple(wanted)
    complete = len(within_reach(dataset, wanted)) == len(wanted)
    if complete or st.session_state.get("compare-whole") == request:
        return dataset, wanted, []
    part, remarks = dataset, []
    if len(dataset) > _SAMPLED_ABOVE_ROWS:
        part = sample(dataset, rows_within(dataset, wanted, BEARABLE_SECONDS / 3))
        remarks.append(f"Estimated from a sample of {len(part):,} of the {len(dataset):,} rows.")
    quick = within_reach(part, wanted)
    if slow := [each.title for each in wanted if each not in quick]:
        remarks.append(f"Left out as too slow: {listing(slow)}.")
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(
            f":orange-badge[{'partial' if part is dataset else 'estimate'}] "
            f"{plain(' '.join(remarks))} "
            f"The full run would take about {duration(waiting_seconds(dataset, wanted))}.",
            width="content",
        )
        st.button(
            "Run in full", on_click=st.session_state.update, args=[{"compare-whole": request}]
        )
    return part, [each for each in wanted if each in quick], remarks
