"""The open way to share: anybody may come in, so nothing is stored and nothing stored is shown."""

import os

CLASSROOM = "ASSAY_CLASSROOM"


def in_classroom() -> bool:
    return os.environ.get(CLASSROOM) == "1"
