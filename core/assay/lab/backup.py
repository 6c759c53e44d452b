"""The lab's models, limits and records as one file, and back again."""

import shutil
import sqlite3
from contextlib import closing
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from assay.errors import AssayError
from assay.lab.database import connect, database_path, explaining, migrate, reading
from assay.lab.schema import APPLICATION_ID

_NOT_A_BACKUP = "This is not an Assay backup, or it is damaged. Nothing was changed."


def backup() -> bytes:
    """A whole and steady copy, even while others are saving."""
    with reading() as db:
        return db.serialize()


def restore(content: bytes) -> Path | None:
    """Put a backup in place of the present data, and return where that data was set aside."""
    with explaining("Nothing was restored"), TemporaryDirectory() as folder:
        path = Path(folder) / "backup.sqlite"
        path.write_bytes(content)
        with closing(connect(path)) as source:
            _check(source)
            present = database_path()
            present.parent.mkdir(parents=True, exist_ok=True)
            if not present.exists():
                _copy(source, present)
                return None
            aside = present.with_stem(f"lab-before-restore-{datetime.now():%Y%m%d-%H%M%S-%f}")
            _replace(present, aside, source)
    return aside


def _replace(present: Path, aside: Path, source: sqlite3.Connection) -> None:
    try:
        with closing(connect(present)) as db:
            # The lock is held from one copy to the next, so no record can fall between them.
            db.execute("PRAGMA locking_mode = EXCLUSIVE")
            db.executescript("BEGIN EXCLUSIVE; COMMIT")
            _copy(db, aside)
            source.backup(db)
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode not in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            raise
        shutil.move(present, aside)
        _copy(source, present)


def _copy(source: sqlite3.Connection, path: Path) -> None:
    with closing(connect(path)) as target:
        source.backup(target)


def _check(db: sqlite3.Connection) -> None:
    """It must be sound, and hold Assay's tables and triggers and no others."""
    try:
        db.execute("PRAGMA trusted_schema = OFF")
        if db.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
            raise AssayError(_NOT_A_BACKUP)
        migrate(db)
        with closing(connect(":memory:")) as empty:
            migrate(empty)
            expected = _schema(empty)
        if _schema(db) != expected or db.execute("PRAGMA integrity_check(1)").fetchone()[0] != "ok":
            raise AssayError(_NOT_A_BACKUP)
    except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
        raise AssayError(_NOT_A_BACKUP) from error


def _schema(db: sqlite3.Connection) -> set[str]:
    return {sql for (sql,) in db.execute("SELECT sql FROM sqlite_master WHERE sql IS NOT NULL")}
