"""A record as a one-page PDF."""

from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from assay.lab.entries import Entry, chance
from assay.lab.limits import SCOPE
from assay.lab.model import moment, now
from assay.lab.paper import GREY, RED, Paper
from assay.lab.records import SIGNED_OFF, VOID, Record
from assay.words import listing

_FITS = ((10, 24), (8, 24), (6, 60), (6, 8), (4.5, 3))
"""Sizes of type to try in turn, each with the most items that any list may show."""


def report(record: Record) -> bytes:
    text = repr(record)
    with TemporaryDirectory() as fonts:
        for points, most in _FITS:
            paper = Paper(Path(fonts), points, text)
            _write(paper, record, most)
            if paper.pages_count == 1:
                break
        return bytes(paper.output())


def _write(paper: Paper, record: Record, most: int) -> None:
    entry, sample, last = record.entry, record.entry.sample, record.events[-1]
    paper.set_title(f"Sample report: {sample.sample_id}")
    paper.say(f"Sample report: {sample.sample_id}", 1.8, bold=True)
    if entry.caveat:
        paper.say(entry.caveat, 1.1, bold=True, colour=RED)
    if record.status == VOID:
        paper.say(f"VOID: {last.why}", 1.3, bold=True, colour=RED)
    signed = f"{last.who}, {moment(last.at)}" if record.status == SIGNED_OFF else "not signed off"
    facts = {
        "Record": str(record.number),
        "Lot": sample.lot,
        "Test date": sample.tested_on,
        "Operator": sample.operator,
        "Saved": moment(record.events[0].at),
        "Signed off": signed,
    }
    paper.ln(2)
    _pairs(paper, list(facts.items()), (2, 4, 2, 4))
    if sample.note:
        paper.say(f"Note: {sample.note}")

    paper.heading("Readings, as typed")
    readings = [(entry.label(name), sample.typed.get(name) or "blank") for name in entry.values]
    _pairs(paper, readings[: 2 * most], (3, 3, 3, 3))
    _more(paper, len(readings) - 2 * most)
    _lines(paper, [f"Flag: {text}" for text in entry.flag_texts], most)
    _limits(paper, entry, most)
    _suggestion(paper, entry)

    paper.heading("Grade assigned by a person")
    paper.say(entry.assigned or "None yet. The model's suggestion is not a grade.", 1.1)

    paper.heading("History, latest first")
    history = [
        f"{moment(event.at)}: {event.action} by {event.who}. "
        + (f"Reason: {event.why.rstrip('.')}. " if event.why else "")
        + (f"Changed {listing(changed, most)}." if changed else "")
        for event, changed in reversed(record.history())
    ]
    _lines(paper, history, most)
    paper.ln(3)
    paper.say(f"Printed by Assay on {moment(now())}.", 0.85, colour=GREY)


def _limits(paper: Paper, entry: Entry, most: int) -> None:
    if entry.limits is None:
        paper.heading("Limits")
        paper.say("No limits were checked.")
        return
    paper.heading(f"Limits: {entry.limits.title}")
    rows = [[a.measure, a.demand, b.found, b.outcome] for a, b in entry.assessed]
    paper.grid([["Measure", "Limit", "Found", "Result"], *rows[:most]], (4, 3, 3, 2), headed=True)
    _more(paper, len(rows) - most)
    sources = listing(dict.fromkeys(limit.source for limit in entry.limits.limits), most)
    paper.say(f"Source: {sources}. {SCOPE}", 0.85, colour=GREY)


def _suggestion(paper: Paper, entry: Entry) -> None:
    paper.heading("What the model suggests")
    paper.say(f"{entry.suggested}{', needs review' if entry.needs_review else ''}", 1.1)
    shares = (f"{grade} {chance(share)}" for grade, share in entry.ranked)
    paper.say(f"Plausible at 90%: {listing(entry.plausible, 12)}.")
    paper.say(f"Probabilities: {listing(shares, 8)}.")
    about = f"Model: {entry.model_title}; data digest {entry.model_digest[:12]}."
    paper.say(" ".join([about, *entry.track_record]), 0.85, colour=GREY)


def _pairs(paper: Paper, pairs: Sequence[tuple[str, str]], widths: Sequence[float]) -> None:
    """Names and values, two pairs to a line."""
    cells = [cell for pair in pairs for cell in pair] + [""] * (len(pairs) % 2 * 2)
    paper.grid([cells[at : at + 4] for at in range(0, len(cells), 4)], widths, headed=False)


def _lines(paper: Paper, lines: Sequence[str], most: int) -> None:
    for line in lines[:most]:
        paper.say(line)
    _more(paper, len(lines) - most)


def _more(paper: Paper, left_out: int) -> None:
    if left_out > 0:
        paper.say(f"{left_out:,} more do not fit this page. See the Records page.", colour=GREY)
