"""The settings that lie one move away, and how the browser tells which one its controls show."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, replace
from hashlib import sha256

from assay.data.dataset import Dataset
from assay.evaluation.experiment import SCALE, Experiment
from assay.evaluation.runner import expected_seconds
from assay.models.parameters import Choice, Parameter
from assay.ui.parameters import reading
from assay.ui.workbench.controls import MOST_PILLS, control_key, feature_names

_CHEAP_SECONDS = 0.6
"""Settings that take more processor time than this are scored only when they are asked for."""
_MOST_ROWS = 50_000


@dataclass(frozen=True)
class Position:
    """A setting, as what the sliders and buttons read and a name for everything else."""

    readings: dict[str, str]
    """By each control's key."""
    rest: str


def position(dataset: Dataset, experiment: Experiment, *others: object) -> Position:
    """`others` are whatever else decides the frame."""
    rest = experiment.to_dict()
    rest.update(scale=None, parameters=dict(experiment.parameters))
    readings = {control_key(SCALE.name): str(reading(SCALE, experiment.scale))}
    for parameter in _readable(experiment):
        value = rest["parameters"].pop(parameter.name)
        readings[control_key(parameter.name, experiment.model)] = str(reading(parameter, value))
    if names := _pills(dataset, experiment):
        on = rest.pop("features") or names
        readings[control_key("features")] = "".join(str(int(name in on)) for name in names)
    text = json.dumps([dataset.digest, rest, others], default=repr)
    return Position(readings, sha256(text.encode()).hexdigest()[:20])


def next_moves(dataset: Dataset, experiment: Experiment, toggling: bool) -> list[Experiment]:
    """Those worth scoring ahead of time, likeliest first. `toggling` is the last kind of move."""
    if len(dataset) > _MOST_ROWS:
        return []
    slides, toggles = list(_slides(experiment)), list(_toggles(dataset, experiment))
    if expected_seconds(dataset, experiment) > _CHEAP_SECONDS:
        return slides if experiment.spec.shortcut else []
    moves = toggles + slides if toggling else slides + toggles
    # An open-ended model on another kernel or scale might never finish.
    return moves if experiment.spec.open_ended else [*moves, *_presses(experiment)]


def _readable(experiment: Experiment) -> list[Parameter]:
    settings = experiment.parameters
    shown = (p for p in experiment.spec.parameters if not p.advanced and p.applies(settings))
    return [parameter for parameter in shown if reading(parameter, settings[parameter.name])]


def _pills(dataset: Dataset, experiment: Experiment) -> list[str]:
    names = feature_names(dataset, experiment)
    return names if len(names) <= MOST_PILLS else []


def _slides(experiment: Experiment) -> Iterator[Experiment]:
    """The main slider's other positions, nearest first."""
    for parameter in _readable(experiment):
        if parameter.name == experiment.spec.curve:
            now, values = experiment.parameters[parameter.name], parameter.tune
            at = values.index(now) if now in values else 0
            for value in sorted(values, key=lambda value: abs(values.index(value) - at)):
                if value != now:
                    yield experiment.with_parameters(**{parameter.name: value})


def _toggles(dataset: Dataset, experiment: Experiment) -> Iterator[Experiment]:
    names = _pills(dataset, experiment)
    for toggled in names:
        wanted = set(experiment.features or names) ^ {toggled}
        if on := [name for name in names if name in wanted]:
            yield replace(experiment, features=None if on == names else on)


def _presses(experiment: Experiment) -> Iterator[Experiment]:
    for parameter in _readable(experiment):
        if isinstance(parameter, Choice):
            for option in parameter.options:
                if option != experiment.parameters[parameter.name]:
                    yield experiment.with_parameters(**{parameter.name: option})
    yield from (replace(experiment, scale=s) for s in SCALE.options if s != experiment.scale)
