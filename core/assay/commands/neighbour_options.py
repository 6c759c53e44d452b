"""The options that `regress` and `anomalies` share."""

from argparse import ArgumentParser

from assay.commands.experiment_options import add_scoring_options
from assay.commands.file_options import add_file_options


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
