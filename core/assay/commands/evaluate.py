"""`assay evaluate`: score one model."""

from argparse import ArgumentParser, Namespace

from assay.commands.experiment_options import (
    add_model_options,
    add_scoring_options,
    experiment_from,
)
from assay.commands.file_options import add_file_options, dataset_from
from assay.commands.output import Output, table
from assay.evaluation.honesty import evaluate
from assay.evaluation.metrics import AVERAGES, METRICS
from assay.evaluation.result import Evaluation
from assay.words import count


def add_arguments(parser: ArgumentParser) -> None:
    add_file_options(parser)
    add_model_options(parser)
    add_scoring_options(parser)
    parser.add_argument(
        "--average", choices=AVERAGES, default="weighted", help="how scores combine the classes"
    )


def run(args: Namespace) -> Output:
    experiment = experiment_from(args)
    result = evaluate(dataset_from(args), experiment)
    return Output(result.to_dict(args.average), describe(result, args.average))


def describe(result: Evaluation, average: str = "weighted") -> str:
    scores = [
        [METRICS[name], f"{score.value:.1%}", f"{score.low:.1%} to {score.high:.1%}"]
        for name, score in result.scores(average).items()
    ]
    confusion = [[name, *row] for name, row in zip(result.classes, result.confusion, strict=True)]
    return "\n\n".join(
        [
            f"{result.experiment.title}: {result.validation}, {count(len(result.rows), 'row')}, "
            f"{count(len(result.features), 'feature')}",
            table(["", "Score", "95% interval"], scores),
            f"Always answering {result.commonest} scores {result.baseline_accuracy:.1%}.\n"
            f"Precision, recall, F1 and AUC are {AVERAGES[average]}.",
            table(["True \\ predicted", *result.classes], confusion),
        ]
    )
