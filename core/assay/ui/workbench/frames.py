"""A frame is all that the Workbench shows of one setting, as plain values for the browser."""

from typing import Any

from assay.charts.boundary import boundary_figure, plane_name
from assay.charts.confusion import confusion_figure
from assay.charts.curves import position_table
from assay.charts.figure import columns
from assay.data.dataset import Dataset
from assay.evaluation.boundary import Boundary, View, boundary
from assay.evaluation.experiment import Experiment
from assay.evaluation.honesty import copies_gap
from assay.evaluation.metrics import AVERAGES, METRICS
from assay.evaluation.plane import plane_for
from assay.evaluation.result import Evaluation
from assay.evaluation.runner import evaluations
from assay.evaluation.running.cache import RESULTS, key_for
from assay.evaluation.running.foresight import foresee
from assay.words import duration

Part = dict[str, Any]
MATRIX, CURVE = "matrix", "curve"
_MEANINGS = {
    "accuracy": "The share of rows classified rightly by a model that never saw them.",
    "balanced_accuracy": "The accuracy if every class were equally common.",
    "precision": "Of the rows given a class, the share that truly have it.",
    "recall": "Of the rows that truly have a class, the share found.",
    "f1": "Precision and recall in one figure, which is high only if both are.",
    "auc": "How well the probabilities rank each class against the rest. Guessing gives 50%.",
}
_ARROW = "The arrow is points gained since the last setting."
TILES = [{"label": label, "help": f"{_MEANINGS[name]} {_ARROW}"} for name, label in METRICS.items()]


def scores_part(result: Evaluation, average: str) -> Part:
    scores = [
        {"value": s.value, "text": f"{s.value:.1%}", "range": f"{100 * s.low:.1f}–{s.high:.1%}"}
        for s in result.scores(average).values()
    ]
    return {"scores": scores, MATRIX: columns(confusion_figure(result.confusion, result.classes))}


def basis_part(result: Evaluation, average: str, gap: str = "") -> Part:
    """What final scores rest on."""
    line = {
        "strong": gap,
        "text": f"Always answering {result.commonest} scores {result.baseline_accuracy:.1%}.",
        "small": f"{result.validation.capitalize()}, "
        f"{duration(result.fit_seconds + result.predict_seconds)} of work. "
        f"Ranges are 95% intervals. Precision to AUC are {AVERAGES[average]}.",
    }
    return {"line": line, "notes": list(result.notes)}


def picture_part(
    dataset: Dataset, experiment: Experiment, found: Boundary, result: Evaluation | None
) -> Part:
    plane = plane_for(dataset, experiment, found.view.axes)
    figure = boundary_figure(dataset, plane, found.labels, result)
    return {"picture": {plane_name(plane): columns(figure, "regions", "mistakes")}}


def position_part(experiment: Experiment) -> Part:
    now = position_table(experiment.parameters.get(experiment.spec.curve or ""))
    return {CURVE: {"now": now.to_dict("list")}}


def foreseen_frame(
    dataset: Dataset, experiment: Experiment, average: str, view: View
) -> Part | None:
    """The frame of a setting that the visitor may try next, or None while the cores are wanted."""

    def frame() -> Part:
        found = boundary(dataset, experiment, view)
        ((_, result),) = evaluations(dataset, [experiment])
        return {
            **scores_part(result, average),
            **basis_part(result, average, copies_gap(dataset, result)),
            **picture_part(dataset, experiment, found, result),
            **position_part(experiment),
        }

    key = key_for(foreseen_frame, dataset, experiment, average, view)
    return RESULTS.get(key) or foresee(lambda: RESULTS.fetch(key, frame))
