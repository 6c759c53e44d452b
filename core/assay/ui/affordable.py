"""An estimate first, where the exact answer would take minutes."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress

import streamlit as st

from assay.data.dataset import Dataset
from assay.errors import AssayError
from assay.evaluation.experiment import Experiment
from assay.evaluation.sampling import glimpse, rows_within, sample, waiting_seconds
from assay.words import duration

PATIENCE_SECONDS = 25
_ESTIMATE_SECONDS = 5


def affordable(
    dataset: Dataset,
    experiments: Sequence[Experiment],
    key: str,
    patience: float = PATIENCE_SECONDS,
) -> Dataset:
    """The table if the wait is bearable or was asked for, and else a sample, labelled as one."""
    wait = waiting_seconds(dataset, experiments)
    request = dataset.digest, tuple(experiments)
    part = dataset
    if wait > patience and st.session_state.get(f"{key}-whole") != request:
        part = sample(dataset, rows_within(dataset, experiments, _ESTIMATE_SECONDS))
    if len(part) == len(dataset):
        st.empty()  # Or the last run's label would stay until this run ends.
        return dataset
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(
            f":orange-badge[estimate] from a sample of {len(part):,} rows. "
            f"All {len(dataset):,} would take about {duration(wait)}.",
            width="content",
        )
        st.button(
            "Use every row",
            key=f"{key}-ask",
            on_click=lambda: st.session_state.update({f"{key}-whole": request}),
        )
    return part


@contextmanager
def meanwhile(
    dataset: Dataset,
    experiments: Sequence[Experiment],
    key: str,
    preview: Callable[[Dataset], object] | None = None,
) -> Iterator[None]:
    """While this block first scores a long table, say so, and let `preview` show a small sample."""
    place, done = st.empty(), st.session_state.setdefault(f"{key}-waited", set())
    request = dataset.digest, tuple(experiments)
    if request not in done and (part := glimpse(dataset, experiments)):
        badge, scoring = "provisional" if preview else "working", f"Scoring {len(dataset):,} rows."
        with place.container(), suppress(AssayError):
            first = f" These first figures are from {len(part):,}." * bool(preview)
            st.markdown(f":orange-badge[{badge}] {scoring}{first}")
            if preview:
                preview(part)
    yield
    done.add(request)
    place.empty()
