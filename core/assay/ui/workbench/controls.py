"""The controls, which together make an Experiment."""

from dataclasses import replace
from typing import Any

import streamlit as st

from assay.data.dataset import Dataset
from assay.evaluation.experiment import COPIES, FOLDS, HOLDOUT, IMPUTE, SCALE, SEED, Experiment
from assay.models import model_spec, model_specs
from assay.models.parameters import Choice, Parameter, Value
from assay.ui.parameters import parameter_widget
from assay.ui.settings import current_experiment, use_experiment
from assay.ui.text import plain

MOST_PILLS = 32
VALIDATION = Choice(
    name="validation",
    label="Validation",
    help=FOLDS.help,
    default="10",
    options={
        "5": "5 folds",
        "10": "10 folds",
        "20": "20 folds",
        "other": "Another number of folds",
        "loo": "Leave-one-out",
        "holdout": "Hold-out",
    },
)
AVERAGE = Choice(
    name="average",
    label="Average over classes",
    help="Weighted counts each class by its size. Macro counts every class equally.",
    default="weighted",
    options={"weighted": "Weighted", "macro": "Macro"},
)


def experiment_controls(dataset: Dataset) -> tuple[Experiment, str]:
    """The experiment to score, and how its scores are to be averaged."""
    last = current_experiment(dataset)
    model = _model(last)
    spec = model_spec(model)
    # Each model keeps its own settings while another is looked at.
    remembered = st.session_state.setdefault("model_settings", {})
    remembered[last.model] = last.parameters
    settings = spec.settings(remembered.get(model))

    def parameters(advanced: bool) -> None:
        for parameter in spec.parameters:
            if parameter.advanced == advanced and parameter.applies(settings):
                settings[parameter.name] = _control(parameter, settings[parameter.name], model)

    parameters(advanced=False)
    chosen: dict[str, Any] = {"features": _features(dataset, last)}
    _selection(dataset, last)
    chosen["scale"] = _control(SCALE, last.scale)
    chosen |= _validation(last)
    average = str(st.session_state.get("average", AVERAGE.default))
    # The browser redraws every control at every move, so hidden ones are not sent.
    with (more := st.expander("More settings", on_change="rerun", key="more-settings")):
        if more.open:
            parameters(advanced=True)
            for option in (COPIES, IMPUTE, SEED):
                chosen[option.name] = _control(option, getattr(last, option.name))
            average = str(_control(AVERAGE, average))
    experiment = replace(last, model=model, parameters=settings, **chosen)
    st.session_state.update(experiment=experiment, average=average)
    return experiment, average


def control_key(name: str, owner: str = "any") -> str:
    return f"{owner}-{name}-{st.session_state['controls']}"


def feature_names(dataset: Dataset, experiment: Experiment) -> list[str]:
    return [*dataset.features, *(column.name for column in experiment.derived)]


def _control(parameter: Parameter, value: Value, owner: str = "any") -> Value:
    return parameter_widget(parameter, value, control_key(parameter.name, owner))


def _model(last: Experiment) -> str:
    titles = {spec.name: spec.title for spec in model_specs()}
    shown = st.session_state.get(control_key("model"), last.model)
    choice = Choice(
        name="model", label="Model", help=model_spec(shown).summary, default="knn", options=titles
    )
    return str(_control(choice, last.model))


def _features(dataset: Dataset, last: Experiment) -> tuple[str, ...] | None:
    names = feature_names(dataset, last)
    wanted, key = set(names if last.features is None else last.features), control_key("features")
    if len(names) <= MOST_PILLS:
        start = [name for name in names if name in wanted]
        label = f"Features ({len(st.session_state.get(key, start))} of {len(names)})"
        on = st.pills(
            label,
            names,
            selection_mode="multi",
            default=start,
            format_func=plain,
            key=key,
            wrap=True,
        )
    else:  # A list to tick, since a thousand buttons would swamp the page.
        ticked = [row for row, name in enumerate(names) if name in wanted]
        st.session_state.setdefault(key, {"selection": {"rows": ticked}})
        table = st.dataframe({"Features": names}, key=key, on_select="rerun", height=250)
        on = [names[row] for row in table.selection.rows]
    return None if len(on) == len(names) else tuple(sorted(on, key=names.index))


def _selection(dataset: Dataset, last: Experiment) -> None:
    if last.selection is not None:
        st.button(
            f"Selecting in each fold: {plain(last.selection.title)}",
            icon=":material/close:",
            help="Stop selecting, and use every feature that is switched on.",
            on_click=use_experiment,
            args=[dataset, replace(last, select=None)],
        )


def _validation(last: Experiment) -> dict[str, Any]:
    usual = str(last.folds) if str(last.folds) in VALIDATION.options else "other"
    kind = _control(VALIDATION, usual if last.holdout is None else "holdout")
    if kind == "holdout":
        return {"holdout": _control(HOLDOUT, last.holdout or HOLDOUT.default)}
    return {"holdout": None, "folds": _control(FOLDS, last.folds) if kind == "other" else kind}
