"""`assay sweep`: score one model over a range of one parameter."""

import re
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence

from assay.commands.experiment_options import (
    add_model_options,
    add_scoring_options,
    assignment,
    experiment_from,
)
from assay.commands.file_options import add_file_options, dataset_from
from assay.commands.output import Output, table
from assay.errors import AssayError
from assay.evaluation.sweeps import sweep
from assay.models.parameters import Value


def add_arguments(parser: ArgumentParser) -> None:
    add_file_options(parser)
    add_model_options(parser)
    parser.add_argument(
        "--param",
        required=True,
        metavar="NAME=VALUES",
        help="a range such as k=1:50 or k=1:49:2, or a list such as C=0.1,1,10",
    )
    add_scoring_options(parser)


def run(args: Namespace) -> Output:
    experiment = experiment_from(args)
    name, text = assignment(args.param)
    result = sweep(dataset_from(args), experiment, name, _values(text))
    rows = [
        [value, f"{s.value:.1%}", f"{s.low:.1%} to {s.high:.1%}", "best" * (value == result.best)]
        for value, s in zip(result.values, result.scores, strict=True)
    ]
    text = table([result.parameter, "Accuracy", "95% interval", ""], rows)
    baseline = f"Always answering the commonest class scores {result.baseline_accuracy:.1%}."
    return Output(result.to_dict(), f"{text}\n\n{baseline}")


def _values(text: str) -> Sequence[Value]:
    if ":" not in text:
        return text.split(",")
    ends = re.fullmatch(r"(\d{1,9}):(\d{1,9})(?::([1-9]\d{0,8}))?", text)
    if not ends or int(ends[1]) > int(ends[2]):
        raise AssayError(f"A range is FIRST:LAST in rising whole numbers, as 1:50, not '{text}'.")
    return range(int(ends[1]), int(ends[2]) + 1, int(ends[3] or 1))
