"""The options that make an Experiment."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterable

from assay.errors import AssayError
from assay.evaluation.experiment import COPIES, IMPUTE, PLAIN_SETTINGS, SCALE, SEED, Experiment
from assay.models import MODEL_NAMES


def add_model_options(parser: ArgumentParser, default: str = "knn") -> None:
    parser.add_argument(
        "--model", default=default, help=f"{', '.join(MODEL_NAMES)} (default: {default})"
    )
    parser.add_argument(
        "--set",
        action="append",
        default=[],
        metavar="NAME=VALUE",
        help="one of the model's parameters, such as k=7; repeatable",
    )


def add_scoring_options(parser: ArgumentParser) -> None:
    for option in (SCALE, IMPUTE, COPIES):
        choices = "|".join(option.options)
        parser.add_argument(
            f"--{option.name}", default=option.default, metavar=choices, help=option.help
        )
    split = parser.add_mutually_exclusive_group()
    split.add_argument("--folds", default=10, metavar="N|loo", help="how many folds (default: 10)")
    split.add_argument("--holdout", metavar="SHARE", help="score one split, such as 0.2")
    parser.add_argument("--seed", default=SEED.default, metavar="N", help=SEED.help)
    parser.add_argument(
        "--select",
        metavar="METHOD:N",
        help="choose features inside each fold, such as correlation:0.9, best:8 or pca:4",
    )


def experiment_from(args: Namespace) -> Experiment:
    """The experiment that the scoring options, and the model options if added, describe."""
    given = {name: value for name, value in vars(args).items() if name in PLAIN_SETTINGS}
    return Experiment(parameters=dict(map(assignment, getattr(args, "set", ()))), **given)


def idle_notes(experiments: Iterable[Experiment], settings: Iterable[str]) -> list[str]:
    """A sentence for each NAME=VALUE that has no effect beside the other settings."""
    given = {assignment(text)[0].lower() for text in settings}
    return [
        f"{each.name} was not used: in {experiment.model} it has an effect only when "
        f"{each.only_when[0]} is {' or '.join(each.only_when[1])}."
        for experiment in experiments
        for each in experiment.spec.parameters
        if each.name.lower() in given and each.only_when and not each.applies(experiment.parameters)
    ]


def assignment(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not equals:
        raise AssayError(f"Write a parameter as NAME=VALUE, such as k=7, not '{text}'.")
    return name.strip(), value.strip()
