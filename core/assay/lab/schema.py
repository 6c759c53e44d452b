"""The tables of the lab's database. Never edit a migration that has been released: add one."""

APPLICATION_ID = 0x41535359
"""'ASSY', by which a backup is told from any other SQLite file."""


def _forbid(table: str, *changes: str) -> list[str]:
    return [
        f"CREATE TRIGGER no_{change.lower()}_of_{table} BEFORE {change} ON {table} "
        f"BEGIN SELECT RAISE(ABORT, 'rows of {table} are kept for good'); END"
        for change in changes
    ]


_FORMAT_1 = [
    f"PRAGMA application_id = {APPLICATION_ID}",
    """CREATE TABLE models (
        id INTEGER PRIMARY KEY,
        name TEXT NOT NULL,
        version INTEGER NOT NULL,
        fingerprint TEXT NOT NULL,
        recipe TEXT NOT NULL,
        training BLOB NOT NULL,
        UNIQUE (name, version)
    ) STRICT""",
    """CREATE TABLE limit_sets (
        name TEXT NOT NULL,
        version INTEGER NOT NULL,
        body TEXT NOT NULL,
        PRIMARY KEY (name, version)
    ) STRICT""",
    "CREATE TABLE setups (model TEXT PRIMARY KEY, body TEXT NOT NULL) STRICT",
    # The present state of each record, for searching. The truth is in `events`.
    """CREATE TABLE records (
        id INTEGER PRIMARY KEY,
        token TEXT NOT NULL UNIQUE,
        saved_at TEXT NOT NULL,
        status TEXT NOT NULL,
        signed_by TEXT NOT NULL,
        revision INTEGER NOT NULL,
        entry_revision INTEGER NOT NULL,
        sample_id TEXT NOT NULL,
        lot TEXT NOT NULL,
        operator TEXT NOT NULL,
        tested_on TEXT NOT NULL,
        model TEXT NOT NULL,
        model_version INTEGER NOT NULL,
        demonstration INTEGER NOT NULL,
        suggested TEXT NOT NULL,
        needs_review INTEGER NOT NULL,
        assigned TEXT,
        limits TEXT NOT NULL,
        limits_failed INTEGER NOT NULL,
        readings_key TEXT NOT NULL,
        words TEXT NOT NULL
    ) STRICT""",
    "CREATE INDEX records_by_readings ON records (readings_key)",
    "CREATE INDEX records_by_status ON records (status)",
    """CREATE TABLE events (
        record INTEGER NOT NULL REFERENCES records,
        revision INTEGER NOT NULL,
        action TEXT NOT NULL,
        who TEXT NOT NULL,
        at TEXT NOT NULL,
        why TEXT NOT NULL,
        entry TEXT,
        PRIMARY KEY (record, revision)
    ) STRICT""",
    *_forbid("models", "UPDATE", "DELETE"),
    *_forbid("limit_sets", "UPDATE", "DELETE"),
    *_forbid("events", "UPDATE", "DELETE"),
    *_forbid("records", "DELETE"),
]

MIGRATIONS = [_FORMAT_1]
"""The statements that take a database from each schema version to the next, starting at 0."""
