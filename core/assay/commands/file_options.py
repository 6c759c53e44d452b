"""The options that say which table to read, and how."""

from argparse import ArgumentParser, Namespace

from assay.data.dataset import Dataset
from assay.data.loading import load


def add_file_options(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="the table to read")
    parser.add_argument("--target", metavar="COL", help="the column that holds the class")
    parser.add_argument("--group", metavar="COL", help="a column whose rows stay in one fold")


def dataset_from(args: Namespace) -> Dataset:
    return load(args.file, target=args.target, group=args.group)
