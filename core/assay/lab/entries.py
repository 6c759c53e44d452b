"""One sample's result, in plain values: what the form shows, and what a record freezes."""

import hashlib
import json
import math
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from datetime import date
from typing import Self

from assay.errors import AssayError
from assay.lab.checks import computed_dry
from assay.lab.desk import Desk
from assay.lab.fields import BadEntries, Field, Readings, read_typed
from assay.lab.limits import NOT_MET, OUTCOMES, Limit, LimitSet, Verdict, verdict
from assay.lab.model import model_title
from assay.lab.salt import NACL_DRY

LONGEST_TEXT, LONGEST_NOTE = 80, 500
SAMPLE_ID, LOT, OPERATOR, TEST_DATE, NOTE = "Sample ID", "Lot", "Operator", "Test date", "Note"


@dataclass(frozen=True)
class Sample:
    """Exactly what a person typed."""

    typed: Mapping[str, str]
    """The readings, by the model's columns."""
    sample_id: str = ""
    lot: str = ""
    operator: str = ""
    tested_on: str = ""
    """As YYYY-MM-DD."""
    note: str = ""

    def problems(self) -> dict[str, str]:
        """Why it cannot go on record yet, by field."""
        texts = {SAMPLE_ID: self.sample_id, LOT: self.lot, OPERATOR: self.operator, NOTE: self.note}
        found = {}
        for name, text in texts.items():
            most = LONGEST_NOTE if name == NOTE else LONGEST_TEXT
            if len(text) > most:
                found[name] = f"At most {most} characters."
            elif name in (SAMPLE_ID, OPERATOR) and not text.strip():
                found[name] = "Needed to save."
        try:
            tested = date.fromisoformat(self.tested_on)
        except ValueError:
            return found | {TEST_DATE: "Needed to save."}
        # A day's grace, since the tablet may be in a later time zone than the server.
        future = (tested - date.today()).days > 1
        return found | ({TEST_DATE: "This is in the future."} if future else {})


@dataclass(frozen=True)
class Entry:
    """Three answers kept apart: the limits, the model's suggestion, and a person's grade."""

    sample: Sample
    values: Mapping[str, float | str | None]
    """The readings as the model took them."""
    units: Mapping[str, str]
    flags: tuple[tuple[str, str], ...]
    """Each a column, or nothing for the whole sample, and the problem."""
    limits: LimitSet | None
    verdicts: tuple[Verdict, ...]
    salt: Mapping[str, str]
    model: str
    model_version: int
    model_digest: str
    caveat: str
    track_record: tuple[str, ...]
    probabilities: Mapping[str, float]
    plausible: tuple[str, ...]
    needs_review: bool
    assigned: str | None = None

    @property
    def suggested(self) -> str:
        return max(self.probabilities, key=self.probabilities.__getitem__)

    @property
    def ranked(self) -> list[tuple[str, float]]:
        """Grades and their probabilities, likeliest first."""
        return sorted(self.probabilities.items(), key=lambda item: -item[1])

    def label(self, column: str) -> str:
        return Field(column, self.units.get(column, "")).label

    @property
    def model_title(self) -> str:
        return model_title(self.model, self.model_version)

    @property
    def assessed(self) -> list[tuple[Limit, Verdict]]:
        return list(zip(self.limits.limits if self.limits else (), self.verdicts, strict=True))

    @property
    def limits_summary(self) -> str:
        """Such as '2 met, 1 not met'."""
        found = [each.outcome for each in self.verdicts]
        return ", ".join(f"{found.count(word)} {word}" for word in OUTCOMES if word in found)

    @property
    def limits_failed(self) -> bool:
        return any(each.outcome == NOT_MET for each in self.verdicts)

    @property
    def flag_texts(self) -> list[str]:
        return [f"{column}: {problem}" if column else problem for column, problem in self.flags]

    @property
    def readings_key(self) -> str:
        """Equal for equal readings, however they were typed."""
        return hashlib.sha256(json.dumps(list(self.values.values())).encode()).hexdigest()[:20]

    def to_json(self) -> str:
        return json.dumps(asdict(self), allow_nan=False, separators=(",", ":"))

    @classmethod
    def from_json(cls, text: str) -> Self:
        try:
            values = json.loads(text)
            values |= {
                "sample": Sample(**values["sample"]),
                "flags": tuple(map(tuple, values["flags"])),
                "limits": values["limits"] and LimitSet.from_dict(values["limits"]),
                "verdicts": tuple(Verdict(**each) for each in values["verdicts"]),
                "track_record": tuple(values["track_record"]),
                "plausible": tuple(values["plausible"]),
            }
            return cls(**values)
        except (ValueError, TypeError, KeyError) as error:
            raise AssayError("A record is damaged. Restore a backup.") from error


def readings_of(desk: Desk, sample: Sample) -> Readings:
    return read_typed(desk.fields, sample.typed, desk.model.below_limit)


def assess(desk: Desk, sample: Sample) -> Entry:
    """Check a sample, hold it against the limits, and ask the model. Nothing is stored."""
    model, readings = desk.model, readings_of(desk, sample)
    grades = desk.grade(readings)
    if not grades.graded[0]:
        raise BadEntries({desk.fields[0].name: "Type the readings first."})
    flags = [(check.column, check.problem) for check in grades.checks]
    flags += [("", desk.grader.drift)] if desk.grader.drift else []
    cells = readings.frame.to_numpy(dtype=object)[0].tolist()
    limits = desk.limits.limits if desk.limits else ()
    return Entry(
        sample=sample,
        values={n: None if v != v else v for n, v in zip(model.inputs, cells, strict=True)},
        units={field.name: field.unit for field in desk.fields if field.unit},
        flags=tuple(flags),
        limits=desk.limits,
        verdicts=tuple(verdict(limit, readings, desk.salt) for limit in limits),
        salt=dict(desk.salt),
        model=model.name,
        model_version=model.version,
        model_digest=model.digest,
        caveat=model.caveat,
        track_record=model.track.sentences,
        probabilities=dict(zip(grades.classes, grades.probabilities[0].tolist(), strict=True)),
        plausible=tuple(grades.plausible_at(0)),
        needs_review=bool(grades.needs_review[0]),
    )


def offered_dry(desk: Desk, entry: Entry) -> str | None:
    """The dry NaCl that wet NaCl and water give, where the typed one is flagged or blank."""
    column = desk.salt.get(NACL_DRY)
    if column not in dict(entry.flags):
        return None
    readings = readings_of(desk, entry.sample)
    computed = computed_dry(readings, desk.salt)
    if computed is None or not 0 <= computed[0] <= 100:
        return None
    if math.isclose(computed[0], readings.numbers(str(column))[0], abs_tol=0.01):
        return None
    # Rounding down to the digits shown can never lift a sample over a minimum.
    return f"{math.floor(round(computed[0] * 1e4, 6)) / 1e4:g}"


def chance(share: float) -> str:
    """A probability, never rounded to a certainty."""
    return "over 99%" if share > 0.99 else "under 1%" if share < 0.01 else f"{share:.0%}"
