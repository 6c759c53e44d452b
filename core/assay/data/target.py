"""Guessing which column holds the class."""

from assay.data.identifiers import naming, words_of
from assay.data.labels import is_continuous
from assay.data.limits import CLASSES
from assay.data.table import Table

_SURE = {"target", "label", "class", "y", "outcome", "survived", "kelas", "classe", "klasse"}
_LIKELY = {"grade", "species", "variety", "diagnosis", "result", "quality", "category", "cultivar"}
_LIKELY |= {"churn", "status", "risk", "decision", "mutu", "kualitas", "qualité", "qualität"}
_UNLIKELY = {"operator", "analyst", "technician", "lot", "batch", "site", "comment", "comments"}
_UNLIKELY |= {"note", "notes", "remark", "remarks", "split", "fold", "source", "unit", "sex"}
_UNLIKELY |= {"gender", "predicted", "prediction"}
_OUTCOMES = {"quality", "target", "label", "outcome", "prediction", "predicted"}


def guess_target(table: Table, excluded: set[str]) -> str:
    """The file's own choice, or else the column that most looks like classes."""
    names = [name for name in table.kinds if name not in excluded] or list(table.kinds)
    if stated := [name for name in names if table.declared.get(name) == "target"]:
        return stated[0]
    if table.format == "ARFF":
        return names[-1]
    usable = [
        name
        for name in names
        if table.kinds[name] in ("numeric", "categorical") and name not in table.declared
    ] or names
    last = next((name for name in reversed(usable) if table.frame[name].notna().any()), usable[-1])
    ranked = sorted(usable, key=lambda name: _promise(table, name, name == last))[::-1]
    for name in ranked:
        if _could_be_classes(table, name):
            return name
        # Where the evident target will not do, saying why beats predicting something else.
        if _is_named_target(name) and (
            name == last or table.kinds[name] == "categorical" or table.frame[name].nunique() < 2
        ):
            return name
    return next((name for name in ranked if _is_named_target(name)), last)


def is_obvious_target(table: Table, name: str) -> bool:
    return _is_named_target(name) or name == list(table.kinds)[-1] or name in table.declared


def is_another_outcome(table: Table, name: str) -> bool:
    """A verdict on the sample, such as a tasting panel's, and not a measurement of it."""
    named = " ".join(words_of(name)) in _OUTCOMES and table.format not in ("ARFF", "Orange")
    return named and _could_be_classes(table, name)


def _is_named_target(name: str) -> bool:
    return " ".join(words_of(name)) in _SURE | _LIKELY


def _promise(table: Table, name: str, last: bool) -> float:
    words = words_of(name)
    score = 2.2 * last + 2 * (table.kinds[name] == "categorical")
    if " ".join(words) in _SURE:
        return score + 5
    if _UNLIKELY.intersection(words):
        return score - 3
    if " ".join(words) in _LIKELY:
        return score + 2.5
    return score + bool((_SURE | _LIKELY).difference("y").intersection(words))


def _could_be_classes(table: Table, name: str) -> bool:
    values = table.frame[name]
    if table.kinds[name] == "numeric":
        if is_continuous(values.to_numpy()):
            return False
    elif table.kinds[name] != "categorical":
        return False
    return 2 <= values.nunique() <= CLASSES and not naming(name, values)
