"""`assay regress`: predict a number from the nearest neighbours."""

from argparse import ArgumentParser, Namespace

from assay.commands.destinations import TABLE, check_destinations, save
from assay.commands.experiment_options import experiment_from
from assay.commands.file_options import roles_from, table_from
from assay.commands.neighbour_options import add_neighbour_options
from assay.commands.output import Output, table
from assay.errors import AssayError
from assay.evaluation.honesty import with_caveat
from assay.evaluation.neighbours.numeric_target import numeric_dataset
from assay.evaluation.neighbours.regression import ERRORS, regress, written
from assay.words import count


def add_arguments(parser: ArgumentParser) -> None:
    add_neighbour_options(parser, "each row's out-of-fold prediction")


def run(args: Namespace) -> Output:
    if args.bins is not None or args.cut:
        raise AssayError(
            "regress predicts the number itself. Leave out --bins and --cut, or use evaluate "
            "to predict its ranges."
        )
    check_destinations(args, output=TABLE)
    experiment = experiment_from(args)
    dataset = numeric_dataset(table_from(args), roles_from(args))
    result = regress(dataset, experiment)
    if args.output:
        save(with_caveat(result.predictions(), dataset), args.output)
    scores = [
        [
            ERRORS[name].replace("²", "2"),
            written(name, score.value),
            f"{written(name, score.low)} to {written(name, score.high)}",
            written(name, result.baseline[name].value),
        ]
        for name, score in result.scores.items()
    ]
    heading = (
        f"{result.target} from {count(result.experiment.parameters['k'], 'neighbour')}: "
        f"{result.validation}, {count(len(result.lines), 'row')}, "
        f"{count(len(result.experiment.features or ()), 'feature')}"
    )
    lines = [heading, table(["", "Score", "95% interval", "The mean"], scores), result.summary]
    return Output(result.to_dict(), "\n\n".join(lines))
