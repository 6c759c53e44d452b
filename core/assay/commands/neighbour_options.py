"""The options that `regress` and `anomalies` share."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from pathlib import Path

import pandas as pd

from assay.commands.experiment_options import add_scoring_options
from assay.commands.file_options import add_file_options
from assay.data.export import save
from assay.errors import AssayError


def add_neighbour_options(parser: ArgumentParser, output: str) -> None:
    add_file_options(parser)
    parser.add_argument(
        "--set",
        action="append",
        default=[],
        metavar="NAME=VALUE",
        help="k=N, weights=uniform|distance or metric=euclidean|manhattan; repeatable",
    )
    add_scoring_options(parser)
    parser.add_argument("-o", "--output", metavar="OUT", help=f"write {output} as CSV or XLSX")


def save_output(args: Namespace, table: Callable[[], pd.DataFrame]) -> None:
    if args.output is None:
        return
    if Path(args.output).exists() and Path(args.output).samefile(args.file):
        raise AssayError(f"'{args.output}' is the table being read. Choose another name.")
    save(table(), args.output)
