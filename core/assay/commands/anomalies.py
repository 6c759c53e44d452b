"""`assay anomalies`: list the rows that their neighbours contradict."""

from argparse import ArgumentParser, Namespace

from assay.commands.destinations import TABLE, check_destinations, save
from assay.commands.experiment_options import experiment_from
from assay.commands.file_options import dataset_from
from assay.commands.neighbour_options import add_neighbour_options
from assay.commands.output import Output, table
from assay.evaluation.neighbours.anomalies import Anomalies, find_anomalies, retrain_without

_MOST_PRINTED = 15


def add_arguments(parser: ArgumentParser) -> None:
    add_neighbour_options(parser, "every anomaly, with its row,")
    parser.add_argument(
        "--retrain",
        action="store_true",
        help="score again with anomalies removed from the training folds only",
    )


def run(args: Namespace) -> Output:
    check_destinations(args, output=TABLE)
    experiment, dataset = experiment_from(args), dataset_from(args)
    retraining = retrain_without(dataset, experiment) if args.retrain else None
    found = find_anomalies(dataset, experiment)
    if args.output:
        save(found.with_rows(dataset), args.output)
    data = {
        "rows": found.scored,
        "accuracy": 1 - len(found.rows) / found.scored,
        "anomalies": found.table.to_dict("records"),
        "retrained": retraining.to_dict() if retraining else None,
        "notes": list(found.notes),
    }
    parts = [found.summary, _ranking(found), retraining.summary if retraining else ""]
    return Output(data, "\n\n".join(filter(None, parts)))


def _ranking(found: Anomalies) -> str:
    first = found.table.head(_MOST_PRINTED)
    if first.empty:
        return ""
    rows = [
        [r["line"], r["class"], r["taken_for"], f"{r['confidence']:.0%}", f"{r['distance']:.1f}x"]
        for r in first.to_dict("records")
    ]
    lines = table(["Line", "Class", "Taken for", "Vote", "Distance"], rows).split("\n")
    reasons = ["Set apart from its class by", *first["set_apart_by"]]
    text = "\n".join(f"{line}  {reason}" for line, reason in zip(lines, reasons, strict=True))
    rest = len(found.table) - len(first)
    return text + f"\n... and {rest:,} more, which -o or --json gives." * (rest > 0)
