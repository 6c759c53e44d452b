"""The one SQLite file that holds a lab's models, limits and records."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from assay.errors import AssayError
from assay.home import home
from assay.lab.schema import MIGRATIONS

_PATIENCE_SECONDS = 60
_NOT_WRITABLE = "the folder is read-only or cannot be reached. Allow writing to it"
_CAUSES = {
    "SQLITE_FULL": "the disk is full. Free some space",
    "SQLITE_IOERR": "the disk is full or failing. Free some space or check the disk",
    "SQLITE_READONLY": _NOT_WRITABLE,
    "SQLITE_CANTOPEN": _NOT_WRITABLE,
    "SQLITE_BUSY": "another program is holding the file. Close it",
    "SQLITE_CORRUPT": "the file is damaged. Restore a backup on the Records page",
    "SQLITE_NOTADB": "the file is damaged. Restore a backup on the Records page",
}


def database_path() -> Path:
    return home() / "lab.sqlite"


@contextmanager
def reading() -> Iterator[sqlite3.Connection]:
    """A steady view of the database. Looking creates nothing: with no file, it is an empty one."""
    with explaining("The lab's data cannot be read"):
        path = database_path()
        with closing(connect(path if path.exists() else ":memory:")) as db:
            migrate(db)
            db.execute("BEGIN")
            yield db


@contextmanager
def writing() -> Iterator[sqlite3.Connection]:
    """One transaction, one writer at a time. When the block ends, it is on the disk."""
    with explaining("Nothing was saved"):
        home().mkdir(parents=True, exist_ok=True)
        with closing(connect(database_path())) as db:
            migrate(db)
            db.execute("BEGIN IMMEDIATE")
            yield db
            db.commit()


def connect(path: Path | str) -> sqlite3.Connection:
    # The ordinary journal, unlike a write-ahead log, can be read in a read-only folder.
    db = sqlite3.connect(path, timeout=_PATIENCE_SECONDS, isolation_level=None)
    db.row_factory = sqlite3.Row
    return db


def migrate(db: sqlite3.Connection) -> None:
    """Bring the schema up to date, wholly or not at all."""
    db.execute("PRAGMA synchronous = EXTRA")
    if _version(db) == len(MIGRATIONS):
        return
    db.execute("PRAGMA page_size = 16384")  # Records fill the usual small pages only by half.
    with db:
        db.execute("BEGIN IMMEDIATE")
        for statements in MIGRATIONS[_version(db) :]:  # Another process may have been first.
            for statement in statements:
                db.execute(statement)
        db.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")


def _version(db: sqlite3.Connection) -> int:
    version: int = db.execute("PRAGMA user_version").fetchone()[0]
    if version > len(MIGRATIONS):
        raise AssayError("The lab's data was written by a newer Assay. Upgrade Assay to open it.")
    return version


@contextmanager
def explaining(outcome: str) -> Iterator[None]:
    """Turn a failure of the disk into its cause and the way out."""
    try:
        yield
    except OSError as error:
        cause = f"{str(error.strerror).lower()}. Check that the folder has room and allows writing"
        raise AssayError(f"{outcome}: {cause}, then try again. The folder is {home()}.") from error
    except sqlite3.Error as error:
        family = "_".join(getattr(error, "sqlite_errorname", "").split("_")[:2])
        cause = _CAUSES.get(family, f"{error}. Check the file")
        raise AssayError(f"{outcome}: {cause}, then try again. The folder is {home()}.") from error
