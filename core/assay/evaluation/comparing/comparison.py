"""Many models on the same folds, and which of them can really be told apart."""

from collections.abc import Generator, Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from assay.data.dataset import Dataset
from assay.errors import AssayError
from assay.evaluation.arguments import experiment_or_default, require_dataset
from assay.evaluation.comparing.pairing import Difference, difference, lead_over_baseline
from assay.evaluation.comparing.tuning import Tuned, tunings
from assay.evaluation.comparing.tuning_plan import Plan
from assay.evaluation.experiment import IMPUTE, SCALE, Experiment
from assay.evaluation.honesty import copies_gap, data_notes
from assay.evaluation.result import Evaluation
from assay.evaluation.runner import attempts, expected_seconds
from assay.models import model_specs
from assay.words import count, listing

FOLD_COUNTS = (5, 10, 20)
BEARABLE_SECONDS = 150
"""The forecast processor time that a comparison may take without being asked for more."""
OPTIMISTIC = "The top score is a little optimistic, since it is the best of many on the same folds."
NESTED = (
    "A tuned model picked its settings inside each fold's training rows, and was scored on rows "
    "that the search never saw. The settings shown are what the search picks on the whole table."
)

Job = Experiment | Plan
"""A model to score as it is, or to tune."""


@dataclass(frozen=True)
class Row:
    name: str
    experiment: Experiment
    """What to open in the Workbench."""
    result: Evaluation
    tuned: Tuned | None = None

    @property
    def settings(self) -> str:
        """The parameters that differ from the model's defaults."""
        experiment = self.experiment
        return experiment.title.removeprefix(experiment.spec.title).lstrip(", ") or "defaults"


@dataclass(frozen=True)
class Comparison:
    rows: tuple[Row, ...]
    """The most accurate first. Of equals, the one that was asked for first."""
    failures: Mapping[str, str]
    """The name of each model that could not be scored, and why."""
    notes: tuple[str, ...]

    @cached_property
    def gaps(self) -> tuple[Difference, ...]:
        """Each row's accuracy less the first row's."""
        return tuple(difference(row.result, self.rows[0].result) for row in self.rows)

    @property
    def verdict(self) -> str:
        best, *others = self.rows
        words = [
            f"{best.name} scores {'highest, ' * bool(others)}{best.result.accuracy.value:.1%}."
        ]
        tied = [row.name for row, gap in zip(others, self.gaps[1:], strict=True) if not gap.clear]
        behind = [row.name for row in others if row.name not in tied]
        if tied:
            who = _names(tied) if behind or len(tied) <= 2 else f"any of the other {len(tied)}"
            words.append(f"It cannot be told apart from {who}.")
        if behind:
            who = _names(behind) if len(behind) <= 2 else f"the other {len(behind)}"
            words.append(f"It is clearly ahead of {who}.")
        lead = lead_over_baseline(best.result)
        baseline = f"answering {best.result.commonest} scores {best.result.baseline_accuracy:.1%}"
        beaten = lead.clear and lead.value > 0
        words.append(f"Always {baseline}{'' if beaten else ', and no model clearly beats that'}.")
        return " ".join(words)

    def to_dict(self, average: str = "weighted") -> dict[str, Any]:
        """What `assay compare --json` prints."""
        models = [
            row.result.to_dict(average)
            | {"name": row.name, "tuned": row.tuned is not None}
            | {"against_best": vars(gap) | {"clear": gap.clear}}
            | ({"by_fold": [one.parameters for one in row.tuned.by_fold]} if row.tuned else {})
            for row, gap in zip(self.rows, self.gaps, strict=True)
        ]
        failures = [f"{name} was not scored. {why}" for name, why in self.failures.items()]
        return {
            "models": models,
            "verdict": self.verdict,
            "baseline_accuracy": self.rows[0].result.baseline_accuracy,
            "failed": dict(self.failures),
            "notes": [*self.notes, *failures],
        }


def compare(dataset: Dataset, jobs: Sequence[Job] | None = None) -> Comparison:
    """Score these experiments or tuning plans, or else every model at its defaults."""
    require_dataset(dataset)
    jobs = every_model(Experiment()) if jobs is None else jobs
    if isinstance(jobs, str) or not isinstance(jobs, Iterable):
        raise AssayError("Give the experiments as a list, such as [assay.Experiment('knn')].")
    jobs = [job if isinstance(job, Plan) else experiment_or_default(job) for job in jobs]
    done = dict(finishing(dataset, jobs))
    comparison = ranked(dataset, named(dataset, jobs), done)
    if not comparison.rows:
        raise AssayError(next(iter(comparison.failures.values()), "There is no model to compare."))
    return with_copies_note(dataset, comparison)


def every_model(base: Experiment) -> list[Experiment]:
    """Each model at its defaults, with the features, preparation and folds of `base`."""
    return [base.with_model(spec.name) for spec in model_specs()]


def on_folds_of(base: Experiment, other: Experiment) -> Experiment:
    """`other` with its own features and model, split as `base` is."""
    return replace(
        other, folds=base.folds, holdout=base.holdout, copies=base.copies, seed=base.seed
    )


def within_reach(dataset: Dataset, experiments: Sequence[Experiment]) -> list[Experiment]:
    """As many as can be scored in a bearable time, quickest first, and never none."""
    seconds = {each: _seconds(dataset, each) for each in experiments}
    kept: list[Experiment] = []
    for each in sorted(seconds, key=seconds.__getitem__):
        if not kept or sum(map(seconds.__getitem__, [*kept, each])) <= BEARABLE_SECONDS:
            kept.append(each)
    return kept


def _seconds(dataset: Dataset, experiment: Experiment) -> float:
    try:
        return expected_seconds(dataset, experiment)
    except AssayError:
        return 0  # It fails at once, and is reported with the other results.


def finishing(
    dataset: Dataset, jobs: Iterable[Job]
) -> Generator[tuple[Job, Evaluation | Tuned | AssayError], None, None]:
    """Each job with its result or error, quickest first. Leaving the loop stops the rest."""
    jobs = list(dict.fromkeys(jobs))
    plain = [job for job in jobs if isinstance(job, Experiment)]
    plain.sort(key=lambda experiment: _seconds(dataset, experiment))
    for run, batch in ((attempts, plain), (tunings, [j for j in jobs if isinstance(j, Plan)])):
        yield from _despite_faults(run, dataset, batch)


def _despite_faults(run: Any, dataset: Dataset, jobs: Sequence[Job]) -> Iterator[tuple[Job, Any]]:
    """An error that nobody foresaw ends a whole batch, so the rest are then tried one by one."""
    waiting = dict(enumerate(jobs))
    try:
        with closing(run(dataset, jobs)) as finished:
            for index, outcome in finished:
                yield waiting.pop(index), outcome
    except Exception as error:
        for job in waiting.values():
            if len(jobs) > 1:
                yield from _despite_faults(run, dataset, [job])
            else:
                yield job, AssayError(f"It failed unexpectedly ({type(error).__name__}: {error}).")


def named(dataset: Dataset, jobs: Sequence[Job]) -> dict[Job, str]:
    """A different name for each job, which says how its preparation differs from the first's."""
    names: dict[Job, str] = {}
    for job in dict.fromkeys(jobs):
        own, first = (each.start if isinstance(each, Plan) else each for each in (job, jobs[0]))
        usual = preparation(dataset, first)
        unusual = [words for words in preparation(dataset, own) if words not in usual]
        title = f"Tuned {own.spec.title}" if isinstance(job, Plan) else own.title
        name = ", ".join([title, *unusual])
        names[job] = f"{name} ({len(names) + 1})" if name in names.values() else name
    return names


def preparation(dataset: Dataset, experiment: Experiment) -> list[str]:
    """What an experiment does to the table before its model sees it, as short phrases."""
    everything = [*dataset.features, *experiment.derived]
    features = everything if experiment.features is None else experiment.features
    scale = "no" if experiment.scale == "none" else SCALE.options[experiment.scale].lower()
    phrases = [count(len(features), "feature"), f"{scale} scaling"]
    if experiment.select:
        phrases.append(f"selected by {experiment.select}")
    if experiment.impute != IMPUTE.default:
        phrases.append(f"gaps filled from the {IMPUTE.options[experiment.impute].lower()}")
    return phrases


def ranked(
    dataset: Dataset, names: Mapping[Job, str], done: Mapping[Job, Evaluation | Tuned | AssayError]
) -> Comparison:
    """The comparison of those named jobs that are done."""
    rows, failures = [], {}
    for job, name in names.items():
        outcome = done.get(job)
        if isinstance(outcome, AssayError):
            failures[name] = str(outcome)
        elif isinstance(outcome, Tuned):
            rows.append(Row(name, outcome.best, outcome.result, outcome))
        elif outcome and isinstance(job, Experiment):
            rows.append(Row(name, job, outcome))
    rows.sort(key=lambda row: -row.result.accuracy.value)
    notes = list(data_notes(dataset))
    for note in dict.fromkeys(note for row in rows for note in row.result.notes):
        whose = [row.name for row in rows if note in row.result.notes]
        notes.append(note if len(whose) == len(rows) else f"{_names(whose)}: {note}")
    notes += [NESTED] * any(row.tuned for row in rows) + [OPTIMISTIC] * (len(rows) > 1)
    return Comparison(tuple(rows), failures, tuple(notes))


def with_copies_note(dataset: Dataset, comparison: Comparison) -> Comparison:
    """Adds what the best untuned model scores under the other rule for copies, if that differs."""
    row = next((row for row in comparison.rows if not row.tuned), None)
    if row is None or not (gap := copies_gap(dataset, row.result)):
        return comparison
    return replace(comparison, notes=(*comparison.notes, f"{row.name}: {gap}"))


def by_fold_count(experiments: Iterable[Experiment]) -> dict[tuple[Experiment, int], Experiment]:
    """Each experiment under 5, 10 and 20 folds."""
    return {
        (each, folds): replace(each, folds=folds, holdout=None)
        for each in experiments
        for folds in FOLD_COUNTS
    }


def _names(names: Sequence[str]) -> str:
    """Names may hold commas, which would run a list of them together."""
    return listing((f"‘{name}’" if "," in name else name for name in names), most=10)
