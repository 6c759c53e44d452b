"""The one error that users are meant to read."""

from collections.abc import Iterable
from difflib import get_close_matches


class AssayError(ValueError):
    """A problem with the user's file or settings. The message names the cause and the way out."""


def unknown(kind: str, name: object, known: Iterable[str]) -> AssayError:
    """The error for a name that is not among `known`, saying what is allowed instead."""
    choices = list(known)
    if len(choices) > 25:
        near = get_close_matches(str(name), choices, n=5, cutoff=0)
        return AssayError(f"There is no {kind} '{name}'. The closest are: {', '.join(near)}.")
    return AssayError(f"There is no {kind} '{name}'. Choose from: {', '.join(choices)}.")
