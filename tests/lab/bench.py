"""Made-up samples for the lab's tests."""

from dataclasses import replace
from uuid import uuid4

from assay.lab.entries import Sample, assess
from assay.lab.records import save_record

COLUMNS = {
    "water": "Water (%)",
    "insoluble": "Insoluble (%)",
    "calcium": "Calcium (%)",
    "magnesium": "Magnesium (%)",
    "sulfate": "Sulfate (%)",
    "wet": "NaCl wet (%)",
    "dry": "NaCl dry (%)",
}
USUAL = dict(zip(COLUMNS, ["7", "0.3", "0.3", "0.5", "1.1", "86.49", "93"], strict=True))


def sample(sample_id="S-1", **changed):
    """An ordinary sample, with any readings or details changed."""
    typed = {COLUMNS[short]: changed.pop(short, usual) for short, usual in USUAL.items()}
    return replace(Sample(typed, sample_id, "L1", "Tester", "2026-01-05"), **changed)


def entry(desk, sample_id="S-1", assigned=None, **changed):
    return replace(assess(desk, sample(sample_id, **changed)), assigned=assigned)


def saved(desk, sample_id="S-1", assigned=None, **changed):
    return save_record(entry(desk, sample_id, assigned, **changed), uuid4().hex)
