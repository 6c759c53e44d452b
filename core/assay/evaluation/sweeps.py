"""One parameter tried over a range of values, on the same folds."""

from collections.abc import Generator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from assay.data.dataset import Dataset
from assay.errors import AssayError
from assay.evaluation.arguments import experiment_or_default, require_dataset
from assay.evaluation.experiment import Experiment
from assay.evaluation.fitting import resolve
from assay.evaluation.folds import keeps_copies_together
from assay.evaluation.honesty import copies_gap, data_notes
from assay.evaluation.metrics import Score
from assay.evaluation.runner import cross_validate, evaluations
from assay.evaluation.running.cache import RESULTS, key_for
from assay.models.parameters import Parameter, Value

MOST_VALUES = 1000
OPTIMISTIC = "The best of many tries is a little optimistic: it was picked on the same folds."


@dataclass(frozen=True)
class Sweep:
    parameter: str
    values: tuple[Value, ...]
    scores: tuple[Score, ...]
    """The cross-validated accuracy at each value."""
    baseline_accuracy: float
    training: tuple[float, ...] = ()
    """If asked for, the accuracy at each value of a model scored on its own training rows."""
    notes: tuple[str, ...] = ()

    @property
    def accuracy(self) -> list[float]:
        return [score.value for score in self.scores]

    @property
    def best(self) -> Value:
        """The value with the highest accuracy; of several, the first."""
        return self.values[self.accuracy.index(max(self.accuracy))]

    def to_dict(self) -> dict[str, Any]:
        """What `assay sweep --json` prints."""
        return {
            "parameter": self.parameter,
            "values": list(self.values),
            "accuracy": self.accuracy,
            "intervals": [[score.low, score.high] for score in self.scores],
            "best": self.best,
            "baseline_accuracy": self.baseline_accuracy,
            "notes": list(self.notes),
        }


def sweep(
    dataset: Dataset, experiment: Experiment, parameter: str, values: Sequence[Value]
) -> Sweep:
    """The accuracy at each value of one parameter."""
    require_dataset(dataset)
    experiment = experiment_or_default(experiment)
    *_, result = sweep_progress(dataset, experiment, parameter, values)
    notes = (*data_notes(dataset), *result.notes)
    if not keeps_copies_together(dataset, experiment):
        best = cross_validate(
            dataset, experiment.with_parameters(**{result.parameter: result.best})
        )
        notes += (copies_gap(dataset, best),)
    return replace(result, notes=tuple(filter(None, notes)))


def sweep_progress(
    dataset: Dataset,
    experiment: Experiment,
    parameter: str,
    values: Sequence[Value],
    *,
    with_training: bool = False,
) -> Generator[Sweep, None, None]:
    """The sweep over the values finished so far, again and again until it is whole."""
    swept = experiment.spec.parameter(parameter)
    if not 0 < len(values) <= MOST_VALUES:
        raise AssayError(f"A sweep takes from 1 to {MOST_VALUES:,} values, not {len(values):,}.")
    name, values = swept.name, tuple(map(swept.check, values))
    if not any(
        other.only_when and other.only_when[0] == name for other in experiment.spec.parameters
    ):
        # The slider's own position makes no difference to its curve, so all share one entry.
        experiment = experiment.with_parameters(**{name: swept.default})
    key = key_for(sweep_progress, dataset, experiment, name, values, with_training)
    if (known := RESULTS.get(key)) is not None:
        yield known
        return
    tried, notes = _experiments(dataset, experiment, swept, values)
    scores: dict[int, Score] = {}
    together = experiment.spec.shortcut is not None
    for index, result in evaluations(dataset, tried):
        scores[index] = result.accuracy
        notes = tuple(dict.fromkeys((*notes, *result.notes)))
        if len(scores) == len(tried) or not together:
            done = sorted(scores)
            found = Sweep(
                name,
                tuple(tried[i].parameters[name] for i in done),
                tuple(scores[i] for i in done),
                result.baseline_accuracy,
                notes=(*notes, OPTIMISTIC),
            )
            if not (together and with_training):
                yield found
    if with_training:
        own = {i: r.accuracy.value for i, r in evaluations(dataset, tried, on_training=True)}
        found = replace(found, training=tuple(own[i] for i in sorted(own)))
        yield found
    RESULTS.put(key, found)


def _experiments(
    dataset: Dataset, experiment: Experiment, parameter: Parameter, values: Sequence[Value]
) -> tuple[list[Experiment], tuple[str, ...]]:
    name = parameter.name
    if parameter.only_when and not parameter.applies(experiment.parameters):
        other, needed = parameter.only_when
        raise AssayError(f"{name} has an effect only when {other} is {' or '.join(needed)}.")
    resolved = [resolve(dataset, experiment.with_parameters(**{name: v})) for v in values]
    tried = list(dict.fromkeys(each for each, _ in resolved))
    return tried, next((notes for _, notes in reversed(resolved) if notes), ())
