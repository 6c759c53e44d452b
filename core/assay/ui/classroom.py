"""The open way to share: anybody may come in, so nothing is stored and nothing stored is shown."""

import os

CLASSROOM = "ASSAY_CLASSROOM"
UPLOAD_MEGABYTES = 20
"""Small enough that no one visitor can fill the memory with a file."""


def in_classroom() -> bool:
    return os.environ.get(CLASSROOM) == "1"


def withheld(credit: str) -> bool:
    """Whether a table's terms forbid passing it on, as showing it to all comers would."""
    return in_classroom() and "do not pass it on" in credit
