"""`assay predict`: grade the rows of a file with a saved model."""

from argparse import ArgumentParser, Namespace
from dataclasses import replace

from assay.commands.destinations import TABLE, check_destinations, save
from assay.commands.file_options import add_reading_options, reading_from
from assay.commands.output import Output, table
from assay.data.reading import read_table
from assay.errors import AssayError, unknown
from assay.lab import shelf
from assay.lab.batch import Batch, grade_table
from assay.lab.desk import desk_for
from assay.lab.limit_sets import latest_sets

_ROWS_SHOWN = 50


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("name", metavar="NAME", help="a saved model")
    add("file", metavar="FILE", help="the samples to grade")
    add("-o", "--output", metavar="OUT", help="write every row to a .csv or .xlsx file")
    add("--version", type=int, metavar="N", help="the model's version (default: the latest)")
    add("--limits", metavar="NAME", help="a set of limits (default: as on the Grade page)")
    add(
        "--map",
        action="append",
        default=[],
        metavar="MODEL_COLUMN=FILE_COLUMN",
        help="where the file calls a column something else; repeatable",
    )
    add_reading_options(parser)
    parser.set_defaults(below_limit=None)


def run(args: Namespace) -> Output:
    check_destinations(args, output=TABLE)
    desk = desk_for(shelf.load(args.name, args.version))
    if args.below_limit not in (None, desk.model.below_limit):
        raise AssayError(f"This model was trained with --below-limit {desk.model.below_limit}.")
    args.below_limit = desk.model.below_limit
    if args.limits:
        sets = latest_sets()
        if args.limits not in sets:
            raise unknown("set of limits", args.limits, sets)
        desk = replace(desk, limits=sets[args.limits])
    samples = read_table(args.file, replace(reading_from(args), keep_long_rows=True))
    batch = grade_table(desk, samples, dict(map(_pair, args.map)))
    if args.output:
        save(batch.frame(), args.output)
    data = {"name": desk.model.name, "version": desk.model.version, "notes": batch.notes}
    if args.json:
        return Output(data | {"predictions": batch.predictions()}, "")
    shown = f"Wrote {args.output}." if args.output else _first_rows(batch)
    text = [shown, f"{desk.model.title}: {batch.summary}", "\n".join(desk.model.track.sentences)]
    return Output(data, "\n\n".join(text))


def _pair(text: str) -> tuple[str, str]:
    ours, equals, theirs = text.partition("=")
    if not equals:
        raise AssayError(f"--map takes MODEL_COLUMN=FILE_COLUMN, not '{text}'.")
    return ours.strip(), theirs.strip()


def _first_rows(batch: Batch) -> str:
    grades, rows, flags = batch.grades, [], []
    for row, line in enumerate(batch.table.frame.index[:_ROWS_SHOWN]):
        if grades.graded[row]:
            best = grades.suggested[row]
            answer = [grades.classes[best], f"{grades.probabilities[row, best]:.0%}"]
            review = "needs review" if grades.needs_review[row] else ""
            rows.append([line, *answer, ", ".join(grades.plausible_at(row)), review])
        else:
            rows.append([line, "", "", "", "not graded"])
        flags += [f"Line {line}: {check.text}" for check in grades.checks if check.rows[row]]
    lines = [table(["Line", "Suggested", "Probability", "Plausible", ""], rows), *flags]
    if len(batch.table) > _ROWS_SHOWN:
        lines.append(f"These are the first {_ROWS_SHOWN} rows. For all of them, add -o graded.csv.")
    return "\n".join(lines)
