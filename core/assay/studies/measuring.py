"""Running a study's claim both ways, and saying how the three figures differ."""

from dataclasses import dataclass, replace
from typing import Any

from assay.data.dataset import Dataset
from assay.errors import AssayError
from assay.evaluation.experiment import Experiment
from assay.evaluation.folds import keeps_copies_together
from assay.evaluation.honesty import WORTH_SAYING
from assay.evaluation.result import Evaluation
from assay.evaluation.runner import cross_validate, evaluations
from assay.evaluation.running.cache import RESULTS, key_for
from assay.studies.published import Claim


@dataclass(frozen=True)
class Finding:
    claim: Claim
    as_published: Evaluation
    under_rules: Evaluation
    sentence: str

    def to_dict(self) -> dict[str, Any]:
        return {
            "published_protocol": _summary(self.as_published),
            "assay_rules": _summary(self.under_rules),
            "difference": self.sentence,
        }


def measure(dataset: Dataset, claim: Claim) -> Finding:
    """Score one claim on its study's table, under the study's protocol and under Assay's rules."""
    if dataset.origin == "simulated":
        raise AssayError("A score on simulated rows cannot be set against a published one.")
    as_published = _as_published(dataset, claim)
    under_rules = cross_validate(dataset, claim.under_rules)
    sentences = [
        _against_published(claim, as_published, under_rules),
        _against_protocol(dataset, claim, as_published, under_rules),
        claim.remark,
    ]
    return Finding(claim, as_published, under_rules, " ".join(filter(None, sentences)))


def _as_published(dataset: Dataset, claim: Claim) -> Evaluation:
    table, experiment = protocol_table(dataset, claim), claim.protocol
    if claim.on_training:
        key = key_for(_on_training, table, experiment)
        return RESULTS.fetch(key, lambda: _on_training(table, experiment))
    return cross_validate(table, experiment)


def protocol_table(dataset: Dataset, claim: Claim) -> Dataset:
    """The study's table, with the row number made a feature if the claim tries that."""
    if claim.row_number is None:
        return dataset
    columns = tuple(
        replace(column, role="feature", reason="") if column.name == claim.row_number else column
        for column in dataset.columns
    )
    note = f"The row number, '{claim.row_number}', is a feature here, which flatters every score."
    name = f"{dataset.name}, with the row number"
    return replace(dataset, name=name, columns=columns, notes=(note,))


def _on_training(dataset: Dataset, experiment: Experiment) -> Evaluation:
    ((_, result),) = evaluations(dataset, [experiment], on_training=True)
    return replace(result, validation="training rows")


def _against_published(claim: Claim, ours: Evaluation, under_rules: Evaluation) -> str:
    if claim.published is None:
        return ""
    if ours.accuracy.low <= claim.published <= ours.accuracy.high:
        return "Ours agrees with the published figure, within chance."
    sentence = f"Ours is {_gap(ours.accuracy.value - claim.published)} the published figure."
    if ours.folds_total == 1 < under_rules.folds_total:
        folds = under_rules.per_fold()["accuracy"]
        sentence += f" Single tenths of the rows score from {folds.min():.1%} to {folds.max():.1%}."
    return sentence


def _against_protocol(dataset: Dataset, claim: Claim, ours: Evaluation, rules: Evaluation) -> str:
    gap = rules.accuracy.value - ours.accuracy.value
    if abs(gap) < WORTH_SAYING:
        return ""
    if claim.on_training:
        cause = "On rows that it has not seen"
    elif claim.row_number:
        cause = "Without the row number, and with copies kept together,"
    elif ours.folds_total > 1 and keeps_copies_together(dataset, claim.under_rules):
        cause = "With copies kept together"
    else:
        cause = "Under Assay's rules"
    return f"{cause} it scores {_points(gap)} {'more' if gap > 0 else 'less'}."


def _gap(difference: float) -> str:
    return f"{_points(difference)} {'above' if difference > 0 else 'below'}"


def _points(difference: float) -> str:
    return f"{abs(difference) * 100:.1f} points"


def _summary(result: Evaluation) -> dict[str, Any]:
    return {
        "accuracy": result.accuracy.value,
        "interval": [result.accuracy.low, result.accuracy.high],
        "baseline_accuracy": result.baseline_accuracy,
        "validation": result.validation,
        "experiment": result.experiment.to_dict(),
        "notes": list(result.notes),
    }
