"""`assay regress`: predict a number from the nearest neighbours."""

from argparse import ArgumentParser, Namespace

from assay.commands.experiment_options import experiment_from
from assay.commands.file_options import roles_from, table_from
from assay.commands.neighbour_options import add_neighbour_options, save_output
from assay.commands.output import Output, table
from assay.evaluation.numeric_target import numeric_dataset
from assay.evaluation.regression import ERRORS, regress, written
from assay.words import count


def add_arguments(parser: ArgumentParser) -> None:
    add_neighbour_options(parser, "each row's out-of-fold prediction")


def run(args: Namespace) -> Output:
    experiment = experiment_from(args)
    result = regress(numeric_dataset(table_from(args), roles_from(args)), experiment)
    save_output(args, result.predictions)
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
