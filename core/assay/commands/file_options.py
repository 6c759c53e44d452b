"""The options that say which table to read, and how."""

from argparse import ArgumentParser, Namespace
from typing import get_args

from assay.data.choices import SEPARATORS, BelowLimit, Reading, Roles
from assay.data.dataset import Dataset
from assay.data.loading import build_dataset
from assay.data.reading import read_table
from assay.data.table import Table
from assay.errors import AssayError

_DECIMALS = {"point": ".", "comma": ","}


def add_file_options(parser: ArgumentParser) -> None:
    """FILE, the roles of its columns, and how to read it."""
    parser.add_argument("file", metavar="FILE", help="the table to read")
    add = parser.add_argument_group("columns and rows (guessed unless given)").add_argument
    add("--target", metavar="COL", help="the column that holds the class")
    add("--feature", metavar="COL", action="append", help="use exactly these columns (repeatable)")
    add("--drop", metavar="COL", action="append", help="ignore a column (repeatable)")
    add("--group", metavar="COL", help="a column whose rows stay in one fold")
    add("--no-group", dest="group", action="store_const", const="", help="use no group column")
    add("--bins", metavar="N", type=int, help="cut a numeric target into N classes of like size")
    add("--cut", metavar="X", type=float, action="append", help="cut it at X instead (repeatable)")
    add("--keep-spellings", action="store_true", help="do not merge labels such as k1 and K1")
    add_reading_options(parser)


def add_reading_options(parser: ArgumentParser) -> None:
    """How to read a file, for commands that need no target too."""
    add = parser.add_argument_group("reading the file (guessed unless given)").add_argument
    add("--sheet", metavar="NAME", help="the sheet of a workbook")
    add("--encoding", metavar="NAME", help="such as utf-8, utf-16 or cp1252")
    add("--separator", metavar="SEP", help=f"one character, or: {', '.join(SEPARATORS)}")
    add("--decimal", choices=[*_DECIMALS, ".", ","], metavar="point|comma", help="the decimal mark")
    add("--skip", metavar="N", type=int, help="the lines above the header")
    add("--header-rows", metavar="N", type=int, help="the rows of the header; 0 for none")
    add("--footer-rows", metavar="N", type=int, help="the rows to leave out at the end")
    add("--dates", choices=["day-first", "month-first"], help="how to read 01/02/2024")
    add(
        "--below-limit",
        choices=get_args(BelowLimit),
        default="half",
        help="the number used for <0.01 (default: half the limit)",
    )
    add(
        "--kind",
        metavar="COL=KIND",
        action="append",
        help="numeric, categorical, date or text (repeatable)",
    )


def reading_from(args: Namespace) -> Reading:
    kinds = []
    for pair in args.kind or ():
        name, _, kind = pair.rpartition("=")
        if not name:
            raise AssayError(f"--kind takes COL=KIND, such as lot=categorical, not '{pair}'.")
        kinds.append((name, kind))
    return Reading(
        sheet=args.sheet,
        encoding=args.encoding,
        separator=(SEPARATORS | {"\\t": "\t"}).get(args.separator, args.separator),
        decimal=_DECIMALS.get(args.decimal, args.decimal),  # type: ignore[arg-type]
        skip=args.skip,
        header_rows=args.header_rows,
        footer_rows=args.footer_rows,
        day_first=args.dates and args.dates == "day-first",
        below_limit=args.below_limit,
        kinds=tuple(kinds),
    )


def roles_from(args: Namespace) -> Roles:
    return Roles(
        target=args.target,
        group=args.group,
        features=args.feature,
        drop=args.drop or (),
        bins=args.bins,
        cuts=args.cut or (),
        merge_labels=not args.keep_spellings,
    )


def table_from(args: Namespace) -> Table:
    return read_table(args.file, reading_from(args))


def dataset_from(args: Namespace) -> Dataset:
    return build_dataset(table_from(args), roles_from(args))
