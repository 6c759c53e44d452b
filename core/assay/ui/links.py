"""An experiment in the page's address, so that a copied link restores it."""

from typing import Any

import streamlit as st

from assay.data.dataset import Dataset
from assay.evaluation.experiment import PLAIN_SETTINGS, Experiment
from assay.evaluation.fitting import layout_for
from assay.features.derived import Derived
from assay.models import model_spec


def experiment_from_link(dataset: Dataset) -> Experiment:
    query = st.query_params
    values: dict[str, Any] = {name: query[name] for name in PLAIN_SETTINGS if name in query}
    names = model_spec(values.get("model", "knn")).settings()
    values["parameters"] = {name: query[name] for name in names if name in query}
    values["derived"] = [
        Derived(*text.split("|", 2)) for text in query.get_all("add") if "|" in text
    ]
    values["features"] = query.get_all("feature") or None
    experiment = Experiment(**values, keep=query.get_all("keep"))
    layout_for(dataset, experiment)
    return experiment


def write_link(sample: str | None, experiment: Experiment) -> None:
    """Put the settings that are not defaults in the address. An upload's columns stay out of it."""
    link: dict[str, list[Any]] = {}
    if sample is not None:
        given = experiment.to_dict() | dict(experiment.parameters)
        usual = {
            name: getattr(Experiment, name) for name in PLAIN_SETTINGS
        } | experiment.spec.settings()
        link = {
            "data": [sample],
            **{name: [given[name]] for name in usual if given[name] != usual[name]},
            "add": ["|".join((c.operation, *c.sources)) for c in experiment.derived],
            "keep": list(experiment.keep),
            "feature": list(experiment.features or ()),
        }
    wanted = {name: list(map(str, values)) for name, values in link.items() if values}
    if wanted != {name: st.query_params.get_all(name) for name in st.query_params}:
        st.query_params.from_dict(wanted)
