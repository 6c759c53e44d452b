"""The tables in the folder given with `--data-dir`."""

import os
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from assay.data.reading import ENDINGS

MOST_FILES = 2000


def data_folder() -> Path | None:
    folder = os.environ.get("ASSAY_DATA_DIR")
    return Path(folder).resolve() if folder else None


def tables_in(folder: Path) -> list[str]:
    """Paths relative to the folder, leaving out hidden files and links that lead out of it."""
    return sorted(islice(_walk(folder), MOST_FILES), key=str.casefold)


def _walk(folder: Path) -> Iterator[str]:
    for parent, folders, files in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith(".")]
        for name in files:
            path = Path(parent, name)
            table = path.suffix[1:].lower() in ENDINGS and not name.startswith((".", "~$"))
            if table and path.is_file() and path.resolve().is_relative_to(folder):
                yield path.relative_to(folder).as_posix()
