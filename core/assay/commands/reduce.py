"""`assay reduce`: choose fewer features, and say what that costs."""

from argparse import ArgumentParser, Namespace
from dataclasses import replace
from typing import Any

from assay.commands.destinations import REPORT, TABLE, check_destinations, save, write
from assay.commands.experiment_options import (
    add_model_options,
    add_scoring_options,
    experiment_from,
)
from assay.commands.file_options import add_file_options, dataset_from
from assay.commands.output import Output, table
from assay.data.dataset import Dataset
from assay.errors import AssayError, unknown
from assay.evaluation.experiment import Experiment
from assay.evaluation.fitting import layout_for
from assay.evaluation.honesty import data_notes, with_caveat
from assay.evaluation.reducing.reduction import QUICK_METHODS, Curve, curve_experiments, set_title
from assay.evaluation.reducing.reduction_tables import (
    RESCORING,
    Change,
    before_and_after,
    change_table,
    changes,
    kept_names,
    reason_log,
    reduced_table,
)
from assay.evaluation.reducing.trials import Trial, all_trials
from assay.features.derived import OPERATIONS, Derived
from assay.features.selection import METHODS
from assay.words import count

MOST_PRINTED = 60


def add_arguments(parser: ArgumentParser) -> None:
    add_file_options(parser)
    add_model_options(parser)
    add_scoring_options(parser)
    parser.epilog = f"--select is correlation:0.9 unless given. Methods: {', '.join(METHODS)}."
    add = parser.add_argument_group("reducing").add_argument
    repeated: dict[str, Any] = {"action": "append", "default": []}
    add("--keep", metavar="COL", help="never drop this feature; repeatable", **repeated)
    add(
        "--add",
        nargs="+",
        metavar=("OPERATION", "COL"),
        help=f"a new column ({', '.join(OPERATIONS)}), such as: ratio A B; repeatable",
        **repeated,
    )
    add("--also", metavar="MODEL", help="score this model too; repeatable", **repeated)
    add(
        "--fewest",
        nargs="*",
        choices=METHODS,
        metavar="METHOD",
        help="in place of --select, take the smallest set within one standard error of the best "
        f"(default methods: {' '.join(QUICK_METHODS)})",
    )
    add("-o", "--output", metavar="OUT", help="write the reduced table, as CSV or XLSX")
    add("--log", metavar="OUT", help="write the reasons, as CSV or XLSX")
    add("--report", metavar="OUT", help="write a report, as one HTML file")


def run(args: Namespace) -> Output:
    dataset, experiment = _request(args)
    notes, methods = list(data_notes(dataset)), args.fewest or QUICK_METHODS
    curve = None
    if args.fewest is not None:
        curve = Curve(tuple(all_trials(dataset, curve_experiments(dataset, experiment, methods))))
        experiment = (curve.fewest if curve.reduces else curve.trials[0]).experiment
        notes += filter(None, [curve.verdict, curve.caution])
    found = changes(all_trials(dataset, before_and_after(experiment, args.also)))
    after = found[0].after
    log = reason_log(dataset, after)
    notes += after.result.notes
    if args.output:
        save(reduced_table(dataset, after), args.output)
        notes += [RESCORING] * bool(experiment.select)
    if args.log:
        save(with_caveat(log, dataset), args.log)
    if args.report:
        _write_report(args, dataset, found[0], curve_experiments(dataset, experiment, methods))
    data = {
        "select": after.result.experiment.select,
        "kept": kept_names(after),
        "dropped": [
            {"name": name, "reason": reason}
            for name, reason in log.loc[~log["Kept"], ["Feature", "Reason"]].to_numpy()
        ],
        "times_chosen": dict(after.times_chosen),
        "validation": after.result.validation,
        "baseline_accuracy": after.result.baseline_accuracy,
        "models": list(map(_change_data, found)),
        "curve": [_point_data(trial) for trial in curve.trials] if curve else [],
        "notes": notes,
    }
    return Output(data, _describe(dataset, found))


def _request(args: Namespace) -> tuple[Dataset, Experiment]:
    if args.select and args.fewest is not None:
        raise AssayError("--fewest finds its own selection. Give it or --select, not both.")
    check_destinations(args, output=TABLE, log=TABLE, report=REPORT)
    experiment = replace(
        experiment_from(args),
        select=args.select or "correlation:0.9",
        keep=args.keep,
        derived=[_derived(*words) for words in args.add],
    )
    dataset = dataset_from(args)
    names = layout_for(dataset, experiment).names
    for name in set(args.keep) - set(names):
        raise unknown("feature", name, names)
    return dataset, experiment


def _derived(operation: str, *columns: str) -> Derived:
    column = Derived(operation, *(*columns, "")[:2])
    if column.sources != columns:
        raise AssayError(f"--add {operation} takes {count(len(column.sources), 'column')}.")
    return column


def _write_report(
    args: Namespace, dataset: Dataset, change: Change, along: list[Experiment]
) -> None:
    from assay.charts.reduction_report import reduction_report  # Altair is slow to import.

    html = reduction_report(dataset, change, along, args.also, every_row=True)
    write(html.encode(), args.report)


def _change_data(change: Change) -> dict[str, Any]:
    return {
        "model": change.after.experiment.model,
        "before": change.before.result.accuracy.value,
        "after": change.after.result.accuracy.value,
        "change": change.accuracy.value,
        "interval": [change.accuracy.low, change.accuracy.high],
        "training_speed_up": change.training_speed_up,
        "predicting_speed_up": change.scoring_speed_up,
    }


def _point_data(trial: Trial) -> dict[str, Any]:
    score = trial.result.accuracy
    return {
        "select": trial.experiment.select,
        "size": trial.size,
        "accuracy": score.value,
        "interval": [score.low, score.high],
        "training_seconds": trial.training_seconds,
    }


def _describe(dataset: Dataset, found: list[Change]) -> str:
    before, after = found[0].before, found[0].after
    log, costs = reason_log(dataset, after), change_table(found)
    rows = [
        [name, "kept" if kept else "dropped", f"{times} of {after.result.folds_total}"]
        for name, kept, times, _ in log.to_numpy()[:MOST_PRINTED]
    ]
    lines = table(["Feature", "", "Folds"], rows).splitlines()
    lines = list(map("{}  {}".format, lines, ["Reason", *log["Reason"]]))
    if len(log) > MOST_PRINTED:
        lines.append(f"and {len(log) - MOST_PRINTED:,} more, which --log writes to a file")
    return "\n\n".join(
        [
            f"{set_title(after.experiment)}: {before.size:,} → {after.size:,}",
            "\n".join(lines),
            table(list(costs.columns), costs.to_numpy().tolist()),
            f"Each of the {after.result.validation} made its own choice. "
            f"Always answering {after.result.commonest} scores "
            f"{after.result.baseline_accuracy:.1%}.",
        ]
    )
