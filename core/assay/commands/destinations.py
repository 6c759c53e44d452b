"""The files that commands write: checked before the work starts, and written after it."""

import os
from argparse import Namespace
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import pandas as pd

from assay.data.export import to_csv, to_xlsx
from assay.errors import AssayError

TABLE = (".csv", ".xlsx")
REPORT = (".html", ".htm")


def check_destinations(args: Namespace, **endings: Sequence[str]) -> None:
    """Check each of these options that was given, against the endings allowed for it."""
    taken = {"the table being read": Path(args.file)}
    for option, allowed in endings.items():
        if (name := getattr(args, option)) is not None:
            _check_destination(Path(name), option, allowed, taken)
            taken[f"the file for --{option}"] = Path(name)


def save(frame: pd.DataFrame, path: str | Path) -> None:
    """Write CSV or XLSX, as the file's ending says."""
    write(to_xlsx(frame) if Path(path).suffix.lower() == ".xlsx" else to_csv(frame), path)


def write(content: bytes, path: str | Path) -> None:
    with _explaining_failure(path):
        Path(path).write_bytes(content)


def _check_destination(
    path: Path, option: str, endings: Sequence[str], taken: dict[str, Path]
) -> None:
    for what, other in taken.items():
        if _same_file(path, other):
            raise AssayError(f"--{option} would write over {what}. Choose another name.")
    if path.suffix.lower() not in endings:
        raise AssayError(f"The name after --{option} must end in {' or '.join(endings)}.")
    with _explaining_failure(path):
        if not path.parent.is_dir():
            raise AssayError(f"Cannot write '{path}': there is no folder '{path.parent}'.")
        if path.is_dir():
            raise AssayError(f"Cannot write '{path}': it is a folder.")
        if not os.access(path if path.exists() else path.parent, os.W_OK):
            raise AssayError(f"Cannot write '{path}': permission is denied.")


def _same_file(one: Path, other: Path) -> bool:
    try:
        return one.samefile(other)
    except OSError:  # One of them is not there yet.
        return Path(os.path.realpath(one)) == Path(os.path.realpath(other))


@contextmanager
def _explaining_failure(path: str | Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise AssayError(f"Cannot write '{path}': {error.strerror}.") from error
