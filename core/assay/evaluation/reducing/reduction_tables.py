"""What a reduction hands over: the reasons, the smaller table, and the cost to each model."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import pandas as pd

from assay.data.dataset import Dataset
from assay.evaluation.comparing.pairing import Difference, difference
from assay.evaluation.experiment import Experiment
from assay.evaluation.honesty import with_caveat
from assay.evaluation.reducing.choices import training_rows
from assay.evaluation.reducing.reduction import unreduced
from assay.evaluation.reducing.trials import Trial
from assay.features.derived import with_derived
from assay.features.transformers import Projector
from assay.words import count

USUAL_MODELS = ("bayes", "knn", "logistic", "cart", "svm")
RESCORING = (
    "The reduced table's columns were chosen with all its rows in view, so scoring it afresh "
    "can flatter. The scores here do not: each fold chose for itself."
)


@dataclass(frozen=True)
class Change:
    """One model on the same folds, with all the features and with fewer."""

    before: Trial
    after: Trial

    @property
    def accuracy(self) -> Difference:
        return difference(self.after.result, self.before.result)

    @property
    def training_speed_up(self) -> float:
        return self.before.training_seconds / self.after.training_seconds

    @property
    def scoring_speed_up(self) -> float:
        return self.before.scoring_seconds / self.after.scoring_seconds

    @property
    def verdict(self) -> str:
        if not self.accuracy.clear:
            return "No clear change"
        return "Better" if self.accuracy.value > 0 else "Worse"


def before_and_after(experiment: Experiment, models: Sequence[str] = ()) -> list[Experiment]:
    """Two experiments for its own model and for each of the others, all given the same sets."""
    named = replace(experiment, select=str(experiment.selection or ""))
    others = [named.with_model(model) for model in models if model != experiment.model]
    return [each for after in (experiment, *others) for each in (unreduced(after), after)]


def changes(trials: Sequence[Trial]) -> list[Change]:
    """From the trials of `before_and_after`, in order."""
    return list(map(Change, trials[::2], trials[1::2]))


def change_table(found: Sequence[Change]) -> pd.DataFrame:
    return pd.DataFrame(
        {
            "Model": change.after.experiment.title,
            "Before": f"{change.before.result.accuracy.value:.1%}",
            "After": f"{change.after.result.accuracy.value:.1%}",
            "Change (95% interval)": str(change.accuracy),
            "Verdict": change.verdict,
            "Training speed": f"{change.training_speed_up:.1f}×",
            "Predicting speed": f"{change.scoring_speed_up:.1f}×",
        }
        for change in found
    )


def reason_log(dataset: Dataset, trial: Trial) -> pd.DataFrame:
    """Every feature: whether it is kept, in how many folds, and why. The kept come first."""
    experiment, times = trial.experiment, trial.times_chosen
    kept, offered = set(trial.outcome.kept), set(trial.result.features)
    usual = "Not left out."
    if experiment.projects:
        kept = set()
        usual = f"Blended into {count(trial.size, 'component')}, so it must still be measured."
    log = pd.DataFrame(
        {
            "Feature": name,
            "Kept": name in kept,
            "Folds that chose it": times[name],
            "Reason": trial.outcome.reasons.get(name, usual)
            if name in offered
            else "Left out by you.",
        }
        for name in dict.fromkeys([*dataset.features, *(each.name for each in experiment.derived)])
    )
    return log.sort_values(["Kept", "Folds that chose it"], ascending=False, kind="stable")


def kept_names(trial: Trial) -> list[str]:
    if trial.experiment.projects:
        return [f"PC{number + 1}" for number in range(trial.size)]
    return list(trial.outcome.kept)


def reduced_table(dataset: Dataset, trial: Trial) -> pd.DataFrame:
    """Identifiers and the group, then the kept features or components, then the target."""
    experiment, frame = trial.experiment, dataset.frame
    if experiment.projects:
        rows = training_rows(dataset, experiment)
        projector = Projector(trial.size, rows.context).fit(rows.X)
        values = pd.DataFrame(projector.transform(rows.X), frame.index, projector.layout_.names)
    else:
        values = with_derived(frame, experiment.derived)[list(trial.outcome.kept)]
    labels = [
        column.name
        for column in dataset.columns
        if column.role == "ignored" and (not column.measured or column.name == dataset.group)
    ]
    return pd.concat([with_caveat(frame[labels], dataset), values, frame[[dataset.target]]], axis=1)
