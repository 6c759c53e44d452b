"""What the desk knows about salt: the names of its readings, and the dry basis."""

import re
import unicodedata
from collections.abc import Iterable, Mapping

import numpy as np

from assay.arrays import Flags, Floats

WATER, NACL_WET, NACL_DRY = "Water", "NaCl wet", "NaCl dry"
SPELLINGS = {
    WATER: "water, water content, moisture, moisture content, h2o, kadar air, air",
    "Insoluble matter": "insoluble, insolubles, insoluble matter, water insoluble, tak larut, "
    "tidak larut, bagian tak larut, bagian tidak larut, zat tak larut",
    "Calcium": "calcium, ca, kalsium, klasium",
    "Magnesium": "magnesium, mg",
    "Sulfate": "sulfate, sulphate, so4, sulfat",
    NACL_WET: "nacl wet, nacl wb, nacl wet basis, wet nacl, nacl basah, nacl adbb",
    NACL_DRY: "nacl dry, nacl db, nacl dry basis, dry nacl, nacl kering, nacl adbk",
}
"""Each reading, in %, with its English and Indonesian names. All but one are on a wet basis."""

DRY_TOLERANCE = 0.2
"""In points of %. Rounding water and both NaCl readings to one decimal place stays within it."""

SaltColumns = Mapping[str, str]
"""For each reading of `SPELLINGS` that a table has, the column that holds it."""


def name_key(name: str) -> str:
    """What names share that differ only in case, spacing or brackets."""
    return re.sub(r"[\s_\-.()\[\]]+", "", unicodedata.normalize("NFKC", name).casefold())


_READINGS = {
    name_key(spelling): reading
    for reading, spellings in SPELLINGS.items()
    for spelling in spellings.split(",")
}


def recognise(names: Iterable[str]) -> dict[str, str]:
    """The salt readings among these columns. One that two columns could hold is left out."""
    found: dict[str, list[str]] = {}
    for name in names:
        key = name_key(name).replace("%", "")
        if reading := _READINGS.get(key) or _READINGS.get(key.removeprefix("kadar")):
            found.setdefault(reading, []).append(name)
    return {reading: columns[0] for reading, columns in found.items() if len(columns) == 1}


def is_salt(columns: SaltColumns) -> bool:
    """Glass and mineral water have calcium and magnesium too, so it takes NaCl to tell."""
    return NACL_WET in columns or NACL_DRY in columns


def on_dry_basis(wet: Floats, water: Floats) -> Floats:
    """NaN where the water is not a possible share."""
    with np.errstate(all="ignore"):
        dry = np.where((water >= 0) & (water < 100), wet / (1 - water / 100), np.nan)
        # 0.465 at 7% water is 0.5 exactly, and must not miss a limit by the last binary digit.
        return np.round(dry, 12)


def disagree(typed: tuple[Floats, Floats], computed: tuple[Floats, Floats]) -> Flags:
    """Whether two values of dry NaCl, each as its least and its most, cannot both be right."""
    return (typed[1] < computed[0] - DRY_TOLERANCE) | (typed[0] > computed[1] + DRY_TOLERANCE)
