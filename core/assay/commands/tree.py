"""`assay tree`: print a decision tree as rules."""

from argparse import ArgumentParser, Namespace
from dataclasses import asdict

from assay.commands.experiment_options import (
    add_model_options,
    add_scoring_options,
    experiment_from,
)
from assay.commands.file_options import add_file_options, dataset_from
from assay.commands.output import Output, table
from assay.evaluation.inside import describe_tree
from assay.models.trees.description import TreeDescription
from assay.models.trees.gain_table import HEADINGS, GainRow, gain_table, how_chosen, node_summary
from assay.words import count


def add_arguments(parser: ArgumentParser) -> None:
    add_file_options(parser)
    add_model_options(parser, default="c45")
    add_scoring_options(parser)
    parser.add_argument(
        "--node", type=int, metavar="N", help="add the gain table at this node (1 is the root)"
    )


def run(args: Namespace) -> Output:
    experiment, dataset = experiment_from(args), dataset_from(args)
    tree = describe_tree(dataset, experiment)
    flattering = "Training accuracy flatters a tree. `assay evaluate` scores it on unseen rows."
    data = {
        "model": experiment.model,
        "leaves": len(tree.leaves),
        "nodes": len(tree.nodes),
        "depth": tree.depth,
        "training_accuracy": tree.training_accuracy,
        "rules": [str(rule) for rule in tree.rules],
        "notes": [note for note in (dataset.caveat, *dataset.notes, flattering) if note],
    }
    parts = [
        f"{experiment.title}: {count(len(tree.leaves), 'leaf', 'leaves')}, "
        f"{count(len(tree.nodes), 'node')}, {tree.training_accuracy:.1%} of training rows right",
        "\n".join(f"Node {rule.node}: {rule}" for rule in tree.rules),
    ]
    if args.node is not None:
        rows = gain_table(tree, args.node)
        data |= {"entropy": tree.node(args.node).entropy, "gains": [asdict(row) for row in rows]}
        parts += _gains(tree, args.node, rows)
    return Output(data, "\n\n".join(parts))


def _gains(tree: TreeDescription, number: int, rows: list[GainRow]) -> list[str]:
    cells = [
        [f"{cell:.4f}" if isinstance(cell, float) else cell for cell in asdict(row).values()]
        for row in rows
    ]
    return [node_summary(tree, number), table(list(HEADINGS.values()), cells), how_chosen(tree)]
