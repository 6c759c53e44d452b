"""The analyst's report: the set, what it costs, and the evidence for it."""

from collections.abc import Sequence

from assay.charts.heatmap import MOST_WITH_VALUES, correlation_heatmap
from assay.charts.reduction import HOW_TO_READ, accuracy_figure, time_figure
from assay.charts.report import Report
from assay.data.dataset import Dataset
from assay.evaluation.experiment import Experiment
from assay.evaluation.folds import folds_for
from assay.evaluation.honesty import data_notes
from assay.evaluation.reducing.choices import associations
from assay.evaluation.reducing.feature_views import heatmap_part
from assay.evaluation.reducing.reduction import Curve, affordable_trials, set_title
from assay.evaluation.reducing.reduction_tables import (
    RESCORING,
    Change,
    before_and_after,
    change_table,
    changes,
    kept_names,
    reason_log,
)
from assay.evaluation.reducing.trials import Trial, all_trials
from assay.words import count, listing


def reduction_report(
    dataset: Dataset,
    change: Change,
    along: Sequence[Experiment],
    models: Sequence[str],
    *,
    every_row: bool = False,
) -> str:
    """HTML. `along` are the experiments of the curve, and `models` those to try the set on.

    Slow parts are scored on a sample, which the report says, unless `every_row` is asked for.
    """

    def trials(experiments: Sequence[Experiment]) -> tuple[list[Trial], str]:
        if every_row:
            return all_trials(dataset, experiments), ""
        return affordable_trials(dataset, experiments)

    after, score = change.after, change.after.result.accuracy
    experiment, result = after.experiment, after.result
    sampled = len(result.rows) < int((folds_for(dataset, experiment).assignment >= 0).sum())
    report = Report(f"Fewer features for {dataset.name}")
    report.say(
        f"{set_title(experiment)} leaves {after.size:,} in place of "
        f"{count(change.before.size, 'feature')}: {listing(kept_names(after), 40)}."
    ).say(
        f"{experiment.title} then predicts {dataset.target} with {score.value:.1%} accuracy "
        f"(95% interval {score.low:.1%} to {score.high:.1%}), a change of {change.accuracy}.",
        f"Always answering {result.commonest} scores {result.baseline_accuracy:.1%}.",
    ).notes(
        f"{count(len(result.rows), 'row')}, {result.validation}, seed {experiment.seed}.",
        f"This is an estimate, from a sample of the {len(dataset):,} rows." * sampled,
        optimism(experiment),
        *data_notes(dataset),
        *result.notes,
    )
    _add_curve(report, *trials(along))
    found, note = trials(before_and_after(experiment, models))
    report.heading("Before and after, on the same folds").table(change_table(changes(found)))
    report.notes(note, f"Intervals are from {change.accuracy.test}.")
    report.heading("Why each feature was kept or dropped")
    log = reason_log(dataset, after)
    report.table(log.assign(Kept=log["Kept"].map({True: "yes", False: "no"})))
    report.notes(RESCORING if experiment.select else "")
    _add_heatmap(report, dataset, change)
    return report.notes(dataset.credit).html()


def optimism(experiment: Experiment) -> str:
    """How far the score of a set can be trusted."""
    if experiment.select is None:
        return "If you picked these features by their scores here, this score is optimistic."
    return (
        "Each fold chose features from its own training rows. A setting picked as the best of "
        "many is still a little optimistic."
    )


def _add_curve(report: Report, found: list[Trial], note: str) -> None:
    curve = Curve(tuple(found))
    report.heading("How few are enough?").say(curve.verdict)
    report.chart(accuracy_figure(found, curve.methods, curve)).notes(
        note, curve.caution, HOW_TO_READ
    )
    report.chart(time_figure(found, curve.methods, height=180))


def _add_heatmap(report: Report, dataset: Dataset, change: Change) -> None:
    experiment = change.after.experiment
    measure = experiment.selection.measure if experiment.selection else "pearson"
    known = associations(dataset, experiment, measure)
    for title, offered in (("before", known.names), ("after", change.after.outcome.kept)):
        names, matrix = heatmap_part(known, offered, MOST_WITH_VALUES)
        report.heading(f"Correlations {title}").chart(
            correlation_heatmap(names, matrix, measure=measure.title()).properties(height=400),
            f"The correlation of every two features {title} the reduction",
        )
        if len(names) < len(offered):
            report.notes(f"Of {len(offered):,}, the {len(names)} in the strongest pairs are drawn.")
