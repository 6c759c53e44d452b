"""`assay compare`: score every model on the same folds."""

from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import pandas as pd

from assay.charts import comparison_tables as tables
from assay.commands.destinations import REPORT, TABLE, check_destinations, save, write
from assay.commands.experiment_options import (
    add_scoring_options,
    assignment,
    experiment_from,
    idle_notes,
)
from assay.commands.file_options import add_file_options, dataset_from
from assay.commands.output import Output, table
from assay.data.dataset import Dataset
from assay.errors import AssayError
from assay.evaluation.comparing import script
from assay.evaluation.comparing.comparison import (
    Comparison,
    Job,
    by_fold_count,
    compare,
    every_model,
    finishing,
    within_reach,
)
from assay.evaluation.comparing.tuning_plan import BUDGET, left_untuned, plans
from assay.evaluation.experiment import Experiment
from assay.evaluation.metrics import AVERAGES
from assay.evaluation.result import Evaluation
from assay.evaluation.sampling import waiting_seconds
from assay.models import MODEL_NAMES
from assay.words import duration, listing


def add_arguments(parser: ArgumentParser) -> None:
    add_file_options(parser)
    add = parser.add_argument
    models = f"only this one of {', '.join(MODEL_NAMES)}; repeatable"
    add("--model", dest="models", action="append", metavar="MODEL", help=models)
    settings = "a parameter, for each model that has it; repeatable"
    add("--set", dest="settings", action="append", metavar="NAME=VALUE", help=settings)
    add("--all", action="store_true", help="score even the models that would take minutes")
    add("--tune", action="store_true", help="search each model's parameters inside each fold")
    add("--budget", metavar="SECONDS", help=f"the time to tune for (default: {BUDGET.default})")
    add("--fold-counts", action="store_true", help="also score under 5, 10 and 20 folds")
    add_scoring_options(parser)
    add("--average", choices=AVERAGES, default="weighted", help="how scores combine the classes")
    add = parser.add_argument_group("files to write").add_argument
    add("-o", "--output", type=Path, metavar="FILE", help="the scores, as .csv or .xlsx")
    add("--report", type=Path, metavar="FILE.html", help="a report that needs no other file")
    add("--script", type=Path, metavar="FILE.zip", help="the best standard model in scikit-learn")


def run(args: Namespace) -> Output:
    tuning = args.tune or args.budget is not None
    if tuning and (args.fold_counts or args.script):
        raise AssayError("--fold-counts and --script are for untuned models. Leave out --tune.")
    check_destinations(args, output=TABLE, report=REPORT, script=[".zip"])
    experiments, dataset = _experiments(args), dataset_from(args)
    choose = _to_tune if tuning else _to_score
    jobs, left_out = choose(dataset, experiments, args)
    comparison = compare(dataset, jobs)
    idle = idle_notes(experiments, args.settings or ())
    comparison = replace(comparison, notes=(*comparison.notes, *left_out, *idle))
    data, extras = comparison.to_dict(args.average), {}
    if tuning:
        extras["Tuning"] = tables.tuning_table(comparison)
    if args.fold_counts:
        wanted = by_fold_count(row.experiment for row in comparison.rows)
        done = dict(finishing(dataset, wanted.values()))
        scores = {
            key: result.accuracy if isinstance(result := done[each], Evaluation) else None
            for key, each in wanted.items()
        }
        extras["5, 10 and 20 folds"] = tables.fold_counts_table(comparison, scores)
        for row, entry in zip(comparison.rows, data["models"], strict=True):
            own = {n: score for (each, n), score in scores.items() if each == row.experiment}
            entry["accuracy_by_folds"] = {n: score and score.value for n, score in own.items()}
    _write_files(args, dataset, comparison, extras)
    frames = [tables.scores_table(comparison, args.average), *extras.values()]
    text = [table(list(frame.columns), frame.to_numpy().tolist()) for frame in frames]
    text += [comparison.verdict, tables.method(dataset, comparison, args.average)]
    return Output(data, "\n\n".join(text))


def _experiments(args: Namespace) -> list[Experiment]:
    base = experiment_from(args)
    names = [name.strip() for given in args.models or () for name in given.split(",")]
    experiments = [base.with_model(name) for name in names] or every_model(base)
    given = {name.lower(): value for name, value in map(assignment, args.settings or ())}
    known = {name.lower() for each in experiments for name in each.parameters}
    if strange := [name for name in given if name not in known]:
        raise AssayError(f"None of the models compared has a parameter '{strange[0]}'.")
    return [
        each.with_parameters(**{n: given[n.lower()] for n in each.parameters if n.lower() in given})
        for each in experiments
    ]


def _to_score(
    dataset: Dataset, experiments: list[Experiment], args: Namespace
) -> tuple[Sequence[Job], list[str]]:
    kept = experiments if args.all or args.models else within_reach(dataset, experiments)
    if not (slow := [each for each in experiments if each not in kept]):
        return experiments, []
    return kept, [
        f"Left out as too slow for this table: {listing((each.model for each in slow), 20)}. "
        f"Add --all to wait about {duration(waiting_seconds(dataset, slow))} more, "
        "or name the ones you want with --model."
    ]


def _to_tune(
    dataset: Dataset, experiments: list[Experiment], args: Namespace
) -> tuple[Sequence[Job], list[str]]:
    budget = BUDGET.check(BUDGET.default if args.budget is None else args.budget)
    planned = plans(dataset, experiments, float(budget))
    notes = left_untuned(dataset, experiments, planned)
    if not planned:
        raise AssayError(" ".join(notes))
    return planned, notes


def _write_files(
    args: Namespace, dataset: Dataset, comparison: Comparison, extras: dict[str, pd.DataFrame]
) -> None:
    if args.output:
        save(tables.numbers_table(dataset, comparison, args.average), args.output)
    if args.report:
        from assay.charts.comparison import comparison_report  # Altair is slow to import.

        write(comparison_report(dataset, comparison, args.average, extras).encode(), args.report)
    if args.script:
        row = min(comparison.rows, key=lambda row: bool(script.obstacle(dataset, row)))
        write(script.archive(dataset, row), args.script)
