"""Which features a method kept, and why."""

from collections.abc import Mapping
from dataclasses import dataclass

FORCED = "Kept at your request."


@dataclass(frozen=True)
class Outcome:
    kept: tuple[str, ...]
    reasons: Mapping[str, str]
    """One sentence for every feature, kept or dropped."""
    notes: tuple[str, ...] = ()
