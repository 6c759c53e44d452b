"""The sets of limits on offer: three published ones, and every version that a lab has saved."""

import json
from collections.abc import Sequence
from dataclasses import asdict

from assay.errors import AssayError
from assay.lab.database import reading, writing
from assay.lab.limits import NACL, Limit, LimitSet
from assay.lab.model import LONGEST_NAME, now

_PAPER = "Rochman et al. 2024, doi 10.18280/mmep.110417; the basis is assumed"
_CODEX = "Codex CXS 150-1985"
_SNI = "SNI 3556:2016, as secondary sources quote it"
PRESETS = (
    LimitSet(
        "Food grade (Rochman et al. 2024)",
        1,
        (
            Limit(NACL, "at least", 97, "dry", _PAPER),
            Limit("Calcium", "at most", 0.06, "wet", _PAPER),
            Limit("Magnesium", "at most", 0.06, "wet", _PAPER),
        ),
    ),
    LimitSet("Codex CXS 150-1985 (part)", 1, (Limit(NACL, "at least", 97, "dry", _CODEX),)),
    LimitSet(
        "SNI 3556:2016 (part)",
        1,
        (
            Limit(NACL, "at least", 94, "dry", _SNI),
            Limit("Water", "at most", 7, "wet", _SNI),
            Limit("Insoluble matter", "at most", 0.5, "dry", _SNI),
        ),
    ),
)


def all_versions() -> list[LimitSet]:
    """Oldest first."""
    with reading() as db:
        rows = db.execute("SELECT body FROM limit_sets ORDER BY version").fetchall()
    return [*PRESETS, *(LimitSet.from_dict(json.loads(body)) for (body,) in rows)]


def latest_sets() -> dict[str, LimitSet]:
    return {each.name: each for each in all_versions()}


def save_limits(name: str, limits: Sequence[Limit], who: str) -> LimitSet:
    """Store the next version of a set, unless it equals the last."""
    name, who = " ".join(name.split()), who.strip()
    if not 0 < len(name) <= LONGEST_NAME:
        raise AssayError(f"Give the limits a name of 1 to {LONGEST_NAME} characters.")
    if not limits:
        raise AssayError("Add at least one limit.")
    if not who:
        raise AssayError("Give your name: it is kept with this version of the limits.")
    last = latest_sets().get(name)
    if last and last.limits == tuple(limits):
        return last
    with writing() as db:
        stored = db.execute("SELECT max(version) FROM limit_sets WHERE name = ?", [name])
        version = (stored.fetchone()[0] or (last.version if last else 0)) + 1
        saved = LimitSet(name, version, tuple(limits), who, now())
        db.execute(
            "INSERT INTO limit_sets VALUES (?, ?, ?)", [name, version, json.dumps(asdict(saved))]
        )
    return saved
