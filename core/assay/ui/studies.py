"""One study on the Studies page: its figures as rows that fill in as they are computed."""

from collections.abc import Sequence

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from assay.data.catalogue import SAMPLES, load_sample
from assay.data.dataset import Dataset
from assay.evaluation.experiment import Experiment
from assay.evaluation.result import Evaluation
from assay.studies.measuring import measure, protocol_table
from assay.studies.published import Claim, Study, as_printed
from assay.ui.downloading import download_offer
from assay.ui.settings import open_in_workbench
from assay.ui.state import use_dataset
from assay.ui.text import explained, plain

HEADINGS = ("Model", "Published", "Ours, same protocol", "Ours, Assay's rules", "What differs")
WIDTHS = (3, 1.6, 2.2, 2.2, 5)


def study_view(study: Study) -> None:
    sample = SAMPLES[study.sample]
    about = {"Source": study.source, "Published protocol": study.protocol}
    about["Assay's rules"] = study.rules
    for column, (heading, text) in zip(st.columns([3, 5, 5]), about.items(), strict=True):
        column.caption(f"**{heading}**  \n{plain(text)}")
    if not sample.ready:
        _offer_table(study)
    dataset = load_sample(study.sample) if sample.ready else None
    if dataset is not None and dataset.caveat:
        st.badge(dataset.caveat, color="orange")
    slow = sum(claim.slow for claim in study.claims) if dataset is not None else 0
    patient = slow and st.toggle(
        f"Compute the {slow} slow rows too, which takes a few minutes",
        key=f"studies-slow-{study.sample}",
    )
    for column, heading in zip(st.columns(WIDTHS), HEADINGS, strict=True):
        column.markdown(f"**{heading}**")
    rows = [_published_row(claim) for claim in study.claims]
    if dataset is None:
        return
    baseline = dataset.frame[dataset.target].value_counts(normalize=True).max()
    st.caption(
        f"Always answering the commonest class scores {baseline:.1%}. Data: {plain(sample.credit)}"
    )
    for claim, cells in zip(study.claims, rows, strict=True):
        if patient or not claim.slow:
            _fill(study, dataset, claim, cells)
        else:
            _not_computed(study, dataset, claim, cells)


def _offer_table(study: Study) -> None:
    with st.container(border=True):
        st.markdown(
            f"Our figures need the real {study.title.lower()} table, which is not on this "
            "computer yet. The simulated one is never set against a published figure."
        )
        if download_offer(study.sample):
            st.rerun()


def _published_row(claim: Claim) -> Sequence[DeltaGenerator]:
    """Draw what is known at once, and return the three cells that wait for a result."""
    name, published, *cells = st.container(border=True).columns(WIDTHS, vertical_alignment="center")
    name.markdown(plain(claim.label))
    published.markdown(f"**{as_printed(claim.published)}**")
    return cells


def _fill(study: Study, dataset: Dataset, claim: Claim, cells: Sequence[DeltaGenerator]) -> None:
    with cells[2], explained():
        with st.spinner("Computing…", show_time=True):
            finding = measure(dataset, claim)
        st.caption(plain(finding.sentence))
        with cells[0]:
            if claim.on_training:
                st.markdown(_figure(finding.as_published))
            else:
                _opener(study, protocol_table(dataset, claim), claim.protocol, finding.as_published)
        with cells[1]:
            _opener(study, dataset, claim.under_rules, finding.under_rules, claim.label)


def _not_computed(
    study: Study, dataset: Dataset, claim: Claim, cells: Sequence[DeltaGenerator]
) -> None:
    with cells[0]:
        _opener(study, dataset, claim.protocol, None)
    cells[2].caption("Slow, so not computed until you ask.")


def _opener(
    study: Study,
    dataset: Dataset,
    experiment: Experiment,
    result: Evaluation | None,
    name: str = "",
) -> None:
    """A figure that, when clicked, opens the experiment behind it in the Workbench."""
    label = "Open" if result is None else _figure(result)
    key = f"studies-{name}-{experiment.to_dict()}"
    if st.button(label, key=key, wrap=True):
        linkable = dataset is load_sample(study.sample)
        use_dataset(dataset, study.sample if linkable else None)
        open_in_workbench(dataset, experiment)


def _figure(result: Evaluation) -> str:
    score = result.accuracy
    return f"**{score.value:.1%}** ({score.low * 100:.1f}–\N{WORD JOINER}{score.high * 100:.1f})"
