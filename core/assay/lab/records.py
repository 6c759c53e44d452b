"""Records: saved once, corrected in the open, signed off or voided, and never deleted."""

import sqlite3
from dataclasses import dataclass, replace

from assay.errors import AssayError
from assay.lab import shelf
from assay.lab.database import reading, writing
from assay.lab.desk import Desk
from assay.lab.entries import LONGEST_NOTE, LONGEST_TEXT, Entry
from assay.lab.fields import BadEntries
from assay.lab.model import now
from assay.words import listing

OPEN, SIGNED_OFF, VOID = "open", "signed off", "void"
SAVED, CORRECTED, VOIDED = "saved", "corrected", "voided"


@dataclass(frozen=True)
class Event:
    action: str
    who: str
    at: str
    why: str = ""
    entry: Entry | None = None
    """The whole record as this event left it, if it was saved or corrected."""


@dataclass(frozen=True)
class Record:
    number: int
    events: tuple[Event, ...]

    @property
    def entry(self) -> Entry:
        """As it stands after any corrections."""
        return next(event.entry for event in reversed(self.events) if event.entry)

    @property
    def status(self) -> str:
        """A correction takes away an earlier sign-off."""
        return {VOIDED: VOID, SIGNED_OFF: SIGNED_OFF}.get(self.events[-1].action, OPEN)

    def history(self) -> list[tuple[Event, list[str]]]:
        """Each event, with what it changed."""
        told: list[tuple[Event, list[str]]] = []
        before = None
        for event in self.events:
            told.append((event, changes(before, event.entry) if before and event.entry else []))
            before = event.entry or before
        return told


def save_record(entry: Entry, token: str) -> Record:
    """`token` names one filling of the form, so that sending it twice saves it once."""
    if problems := entry.sample.problems():
        raise BadEntries(problems)
    _check_grade(entry)
    if entry.model == shelf.STARTER:
        shelf.keep_starter()
    with writing() as db:
        earlier = db.execute("SELECT id FROM records WHERE token = ?", [token]).fetchone()
        return _read(db, earlier["id"]) if earlier else insert(db, entry, token)


def insert(db: sqlite3.Connection, entry: Entry, token: str) -> Record:
    event = Event(SAVED, entry.sample.operator, now(), entry=entry)
    row = {"token": token, "saved_at": event.at} | _summary(Record(0, (event,)))
    cursor = db.execute(
        f"INSERT INTO records ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})",
        list(row.values()),
    )
    return _log(db, Record(cursor.lastrowid or 0, (event,)))


def read_record(number: int) -> Record:
    with reading() as db:
        return _read(db, number)


def desk_of(record: Record) -> Desk:
    """The model version and limits that the record was made with, for correcting it."""
    entry = record.entry
    return Desk(shelf.load(entry.model, entry.model_version), entry.salt, entry.limits)


def with_repeat_flag(entry: Entry, before: int | None = None) -> Entry:
    """The entry, flagged if an earlier record that still stands has the same readings."""
    with reading() as db:
        rows = db.execute(
            "SELECT id, sample_id FROM records WHERE readings_key = ? AND +status != ? "
            "AND id < coalesce(?, id + 1) ORDER BY id DESC LIMIT 3",
            [entry.readings_key, VOID, before],
        ).fetchall()
    if not rows:
        return entry
    earlier = listing(f"record {number} ({sample_id})" for number, sample_id in rows)
    return replace(
        entry, flags=(*entry.flags, ("", f"The readings are identical to those of {earlier}."))
    )


def correct(record: Record, entry: Entry, who: str, why: str) -> Record:
    """Add a new state of the record. Giving a grade where there was none needs no reason."""
    if problems := entry.sample.problems():
        raise BadEntries(problems)
    _check_grade(entry)
    if not changes(record.entry, entry):
        raise AssayError("Nothing was changed, so there is nothing to correct.")
    if record.entry.assigned is None and entry.sample == record.entry.sample:
        why = why.strip() or "Grade assigned"
    return _append(record, Event(CORRECTED, _name(who), now(), _reason(why), entry))


def void(record: Record, who: str, why: str) -> Record:
    return _append(record, Event(VOIDED, _name(who), now(), _reason(why)))


def sign_off(record: Record, who: str) -> Record:
    """By someone who neither tested the sample nor wrote any state of its record."""
    authors = [n for e in record.events if e.entry for n in (e.who, e.entry.sample.operator)]
    if any(_name(who).casefold().split() == author.casefold().split() for author in authors):
        raise AssayError("A second person must sign off: not one who made or corrected the record.")
    if record.status == SIGNED_OFF:
        raise AssayError(f"{record.events[-1].who} has already signed this record off.")
    return _append(record, Event(SIGNED_OFF, _name(who), now()))


def changes(before: Entry, after: Entry) -> list[str]:
    """What a person changed, such as 'Water from 7.38 to 7.83'."""

    def typed(entry: Entry) -> list[tuple[str, str]]:
        sample = entry.sample
        return [
            ("Sample ID", sample.sample_id),
            ("Lot", sample.lot),
            ("Operator", sample.operator),
            ("Test date", sample.tested_on),
            ("Note", sample.note),
            *((name, sample.typed.get(name, "")) for name in entry.values),
            ("Assigned grade", entry.assigned or ""),
        ]

    return [
        f"{name} from {old or 'blank'} to {new or 'blank'}"
        for (name, old), (_, new) in zip(typed(before), typed(after), strict=True)
        if old != new
    ]


def _append(seen: Record, event: Event) -> Record:
    """Only if the record is still as the person saw it."""
    with writing() as db:
        record = _read(db, seen.number)
        if len(record.events) != len(seen.events):
            last = record.events[-1]
            if replace(last, at=event.at) == event:  # The second half of a double click.
                return record
            raise AssayError(f"{last.who} has just {last.action} this record. Look at it again.")
        if record.status == VOID:
            raise AssayError("This record is void, so it cannot be changed.")
        record = Record(record.number, (*record.events, event))
        row = _summary(record)
        columns = ", ".join(f"{column} = ?" for column in row)
        db.execute(f"UPDATE records SET {columns} WHERE id = ?", [*row.values(), record.number])
        return _log(db, record)


def _log(db: sqlite3.Connection, record: Record) -> Record:
    event = record.events[-1]
    entry = event.entry and event.entry.to_json()
    db.execute(
        "INSERT INTO events VALUES (?, ?, ?, ?, ?, ?, ?)",
        [record.number, len(record.events), event.action, event.who, event.at, event.why, entry],
    )
    return record


def _read(db: sqlite3.Connection, number: int) -> Record:
    rows = db.execute(
        "SELECT action, who, at, why, entry FROM events WHERE record = ? ORDER BY revision",
        [number],
    ).fetchall()
    if not rows:
        raise AssayError(f"There is no record {number}.")
    events = (
        Event(action, who, at, why, entry and Entry.from_json(entry))
        for action, who, at, why, entry in rows
    )
    return Record(number, tuple(events))


def _summary(record: Record) -> dict[str, object]:
    entry, sample = record.entry, record.entry.sample
    return {
        "status": record.status,
        "signed_by": record.events[-1].who if record.status == SIGNED_OFF else "",
        "revision": len(record.events),
        "entry_revision": max(at for at, event in enumerate(record.events, 1) if event.entry),
        "sample_id": sample.sample_id,
        "lot": sample.lot,
        "operator": sample.operator,
        "tested_on": sample.tested_on,
        "model": entry.model,
        "model_version": entry.model_version,
        "demonstration": bool(entry.caveat),
        "suggested": entry.suggested,
        "needs_review": entry.needs_review,
        "assigned": entry.assigned,
        "limits": entry.limits_summary,
        "limits_failed": entry.limits_failed,
        "readings_key": entry.readings_key,
        "words": " ".join([sample.sample_id, sample.lot, sample.operator, sample.note]).casefold(),
    }


def _check_grade(entry: Entry) -> None:
    if entry.assigned is not None and entry.assigned not in entry.probabilities:
        raise AssayError(f"The assigned grade must be one of {listing(entry.probabilities, 20)}.")


def _name(who: str) -> str:
    if not 0 < len(who.strip()) <= LONGEST_TEXT:
        raise AssayError("Give your name: it is kept with the record.")
    return who.strip()


def _reason(why: str) -> str:
    if not 0 < len(why.strip()) <= LONGEST_NOTE:
        raise AssayError(f"Give the reason, in at most {LONGEST_NOTE} characters.")
    return why.strip()
