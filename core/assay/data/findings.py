"""Something that a user should know about their data."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from assay.data.choices import Roles
from assay.words import listing

Level = Literal["warning", "note", "detail"]


@dataclass(frozen=True)
class Fix:
    label: str
    roles: Roles
    """The choices with the fix applied."""
    options: tuple[str, ...] = ()
    """The same fix on the command line."""


@dataclass(frozen=True)
class Finding:
    topic: str
    text: str
    """One sentence: what was found, and what was done about it."""
    level: Level = "note"
    """A warning asks for a decision. A detail is no concern of someone reading a score."""
    lines: tuple[int, ...] = ()
    columns: tuple[str, ...] = ()
    fix: Fix | None = None


def on_lines(lines: Iterable[int]) -> str:
    """'line 6', 'lines 6, 9 and 12'."""
    numbers = list(lines)
    return f"line{'s' if len(numbers) > 1 else ''} {listing(numbers, 5)}"


def quoted(names: Iterable[object], most: int = 6) -> str:
    """Users' words in a sentence, each cut to a readable length."""
    words = (" ".join(str(name).split()) for name in names)
    return listing((f"'{word if len(word) <= 40 else word[:39] + '…'}'" for word in words), most)
