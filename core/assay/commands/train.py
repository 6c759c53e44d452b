"""`assay train`: score a model and save it for grading."""

from argparse import ArgumentParser, Namespace

from assay.commands.evaluate import describe
from assay.commands.experiment_options import (
    add_model_options,
    add_scoring_options,
    experiment_from,
)
from assay.commands.file_options import add_file_options, dataset_from
from assay.commands.output import Output
from assay.lab import shelf
from assay.lab.model import train


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--name", required=True, help="saving under a name again adds a version")
    add_file_options(parser)
    add_model_options(parser)
    add_scoring_options(parser)


def run(args: Namespace) -> Output:
    experiment = experiment_from(args)
    trained, result = train(dataset_from(args), experiment, args.name)
    model = shelf.save(trained)
    about = {key: getattr(model, key) for key in ("name", "version", "digest", "saved_at")}
    text = [describe(result), "\n".join(model.track.sentences), f"Saved as {model.title}."]
    return Output(about | result.to_dict(), "\n\n".join(text))
