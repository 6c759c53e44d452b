"""The `assay` command."""

import json
import sys
from argparse import ArgumentParser, RawTextHelpFormatter
from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from importlib import import_module
from io import TextIOWrapper
from typing import NoReturn

from assay.errors import AssayError, unknown
from assay.importing import import_for_good

COMMANDS = {
    "serve": "open the dashboard (what `assay` alone does)",
    "inspect": "show how a file is read and what is wrong with its data",
    "evaluate": "score one model by cross-validation",
    "sweep": "score one model over a range of one parameter",
    "compare": "score every model on the same folds",
    "tree": "print a decision tree as rules",
    "reduce": "choose fewer features",
    "regress": "predict a number from the nearest neighbours",
    "anomalies": "list the rows that their neighbours contradict",
    "train": "save a model for grading",
    "predict": "grade the rows of a file with a saved model",
    "studies": "set published figures beside Assay's",
}
_NEVER_SCORING = ("inspect", "predict")


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise AssayError(f"{message[0].upper()}{message[1:]}. See '{self.prog} --help'.")


def main(arguments: Sequence[str] | None = None) -> int:
    """Run one command and return the exit status: 2 for a user's mistake."""
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # A console may lack a name's letters.
    try:
        _run(list(sys.argv[1:] if arguments is None else arguments), own_process=arguments is None)
    except AssayError as error:
        print(f"assay: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        sys.stdout = None  # The reader has gone, as `head` does: leave nothing to flush.
    return 0


def _run(words: list[str], own_process: bool) -> None:
    name = words.pop(0) if words and not words[0].startswith("-") else "serve"
    if name not in COMMANDS:
        raise unknown("command", name, COMMANDS)
    # Only the chosen command is imported, so none pays for the libraries of the others.
    module = f"assay.commands.{name}"
    if own_process:
        import_for_good(module)
    command = import_module(module)
    if name == "serve":
        parser = _Parser(
            prog="assay", description=_overview(), formatter_class=RawTextHelpFormatter
        )
    else:
        parser = _Parser(prog=f"assay {name}", description=COMMANDS[name])
        parser.add_argument("--json", action="store_true", help="print one JSON object")
    command.add_arguments(parser)
    if name not in _NEVER_SCORING:
        parser.add_argument("--scheduler", metavar="ADDRESS", help="score on this Dask cluster")
    args = parser.parse_args(words)
    with _workplace(getattr(args, "scheduler", None)):
        output = command.run(args)
    if output is None:
        return
    if getattr(args, "set", None):
        from assay.commands.experiment_options import experiment_from, idle_notes

        idle = idle_notes([experiment_from(args)], args.set)
        output.data["notes"] = [*output.data.get("notes", ()), *idle]
    if args.json:
        print(json.dumps(output.data, allow_nan=False))
    else:
        notes = [f"Note: {note}" for note in output.data.get("notes", ())]
        print("\n".join([output.text, *([""] if notes else []), *notes]))


def _workplace(scheduler: str | None) -> AbstractContextManager[None]:
    if scheduler is None:
        return nullcontext()
    from assay.evaluation.running.cluster import on_cluster

    return on_cluster(scheduler)


def _overview() -> str:
    lines = [f"  {name:<10} {summary}" for name, summary in COMMANDS.items()]
    return "\n".join(["commands, each with its own --help:", *lines])
