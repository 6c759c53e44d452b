"""Finding records, and what can be learned from many of them."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from typing import Any

import pandas as pd

from assay.lab.database import reading
from assay.lab.entries import Entry
from assay.lab.records import OPEN, SIGNED_OFF, VOID

SHOWS = {
    "All": "1",
    "Needs review": f"needs_review AND assigned IS NULL AND status != '{VOID}'",
    "No grade assigned": f"assigned IS NULL AND status != '{VOID}'",
    "A limit not met": f"limits_failed AND status != '{VOID}'",
    "Model and person disagree": f"assigned != suggested AND status != '{VOID}'",
    "Not signed off": f"status = '{OPEN}'",
    "Signed off": f"status = '{SIGNED_OFF}'",
    "Corrected": "entry_revision > 1",
    "Void": f"status = '{VOID}'",
}
_LISTED = {
    "Record": "id",
    "Sample ID": "sample_id",
    "Lot": "lot",
    "Test date": "tested_on",
    "Operator": "operator",
    "Limits": "limits",
    "Suggested": "suggested || iif(needs_review, ' (review)', '')",
    "Assigned": "coalesce(assigned, '')",
    "Status": "status || iif(entry_revision > 1, ', corrected', '')",
    "Model": "iif(demonstration, 'DEMO: ', '') || model || ', version ' || model_version",
}
_WITH_ENTRY = "records JOIN events ON record = id AND events.revision = entry_revision"


@dataclass(frozen=True)
class Search:
    words: str = ""
    """Each must be in the sample ID, lot, operator or note."""
    show: str = "All"
    model: str | None = None
    first_day: date | None = None
    last_day: date | None = None
    standing: bool = False
    """Whether to leave void records out."""

    def where(self) -> tuple[str, list[object]]:
        """The condition, with every word of the user's as a parameter."""
        tests: list[tuple[str, object]] = [
            *(("instr(words, ?)", word) for word in self.words.casefold().split()[:20]),
            ("model = ?", self.model),
            ("tested_on >= ?", self.first_day and self.first_day.isoformat()),
            ("tested_on <= ?", self.last_day and self.last_day.isoformat()),
            ("+status != ?", self.standing and VOID),
        ]
        used = [(test, value) for test, value in tests if value]
        return " AND ".join([SHOWS[self.show], *(test for test, _ in used)]), [v for _, v in used]


def total(search: Search) -> int:
    condition, values = search.where()
    with reading() as db:
        return int(
            db.execute(f"SELECT count(*) FROM records WHERE {condition}", values).fetchone()[0]
        )


def latest(search: Search, most: int, skip: int = 0) -> pd.DataFrame:
    """One line for each record, newest first."""
    condition, values = search.where()
    query = f"SELECT {', '.join(_LISTED.values())} FROM records WHERE {condition}"
    with reading() as db:
        rows = db.execute(f"{query} ORDER BY id DESC LIMIT ? OFFSET ?", [*values, most, skip])
        return pd.DataFrame(list(map(tuple, rows)), columns=list(_LISTED))


def entries(search: Search, most: int = -1) -> Iterator[tuple[dict[str, Any], Entry]]:
    """Each record's row of the `records` table and its present entry, newest first."""
    condition, values = search.where()
    query = f"SELECT records.*, entry FROM {_WITH_ENTRY} WHERE {condition} ORDER BY id DESC LIMIT ?"
    with reading() as db:  # Fetched at once, so that no writer waits for the caller.
        rows = db.execute(query, [*values, most]).fetchall()
    return ((dict(row), Entry.from_json(row["entry"])) for row in rows)


def export(search: Search) -> pd.DataFrame:
    """Everything about each record as it stands, oldest first."""
    facts, readings = [], []
    for row, entry in entries(search):
        sample = entry.sample
        facts.append(
            {
                "Record": row["id"],
                "Sample ID": sample.sample_id,
                "Lot": sample.lot,
                "Operator": sample.operator,
                "Test date": sample.tested_on,
                "Saved at": row["saved_at"],
                "Status": row["status"],
                "Corrected": row["entry_revision"] > 1,
                "Signed off by": row["signed_by"],
                "Assigned grade": entry.assigned,
                "Suggested grade": entry.suggested,
                "Probability": entry.probabilities[entry.suggested],
                "Plausible grades": ", ".join(entry.plausible),
                "Needs review": entry.needs_review,
                "Limits": entry.limits and entry.limits.title,
                "Limits found": "; ".join(f"{a.title}: {b.outcome}" for a, b in entry.assessed),
                "Flags": " ".join(entry.flag_texts),
                "Note": sample.note,
                "Model": entry.model_title,
                "Warning": entry.caveat,
            }
        )
        # The number that stands in for <0.01 was never measured, so it is not passed on.
        bounded = {n: text for n, text in sample.typed.items() if set(text) & set("<>≤≥＜＞")}
        readings.append({**entry.values, **bounded})
    about, measured = pd.DataFrame(facts), pd.DataFrame(readings)
    measured.columns = pd.Index([f"{n} (reading)" if n in about else n for n in measured.columns])
    return pd.concat([about, measured], axis=1).iloc[::-1]


def agreement(search: Search) -> pd.DataFrame:
    """How many records have each assigned grade (rows) and each suggested one (columns)."""
    condition, values = search.where()
    with reading() as db:
        rows = db.execute(
            f"SELECT assigned, suggested, count(*) FROM records WHERE {condition} "
            f"AND assigned IS NOT NULL AND +status != '{VOID}' GROUP BY 1, 2",
            values,
        ).fetchall()
    grades = sorted({grade for row in rows for grade in row[:2]})
    counts = pd.DataFrame(0, index=grades, columns=grades)
    for assigned, suggested, number in rows:
        counts.loc[assigned, suggested] = number
    return counts


def latest_model(search: Search) -> str | None:
    """The name of the model that made the newest record found."""
    return next((entry.model for _, entry in entries(search, 1)), None)
