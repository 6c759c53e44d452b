"""A new version of a model from the grades that people confirmed, tested against the old one."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from assay.arrays import Flags
from assay.data.copies import number_copies
from assay.data.dataset import Column, Dataset
from assay.data.labels import label_key
from assay.errors import AssayError
from assay.lab.entries import Entry
from assay.lab.grading import grader_for
from assay.lab.model import RECORD_COLUMN, SavedModel, train
from assay.lab.records import VOID
from assay.lab.search import Search, entries
from assay.words import count


@dataclass(frozen=True)
class Retraining:
    """Nothing is stored until `shelf.save(new)`."""

    old: SavedModel
    new: SavedModel
    confirmed: int
    held_out: int
    """Confirmed samples that neither version had learned from when it answered for them."""
    old_right: int
    new_right: int
    p_value: float
    """Of a sign test over the separate samples on which the two differ."""

    @property
    def verdict(self) -> str:
        if not self.held_out:
            return (
                "The two cannot be compared: the present version has already learned from every "
                "confirmed sample, from a copy of it, or from its lot."
            )
        if self.p_value >= 0.05:
            return "No clear difference: on this many samples, any gap could be chance."
        change = "better" if self.new_right > self.old_right else "worse"
        return f"The new version is clearly {change}."


def retrain(old: SavedModel) -> Retraining:
    """The old model answers for the new samples directly, and the new one out of fold."""
    from scipy.stats import binomtest

    dataset, learned, confirmed = _with_confirmed(old)
    trained, result = train(dataset, old.experiment, old.name)
    unseen = ~np.isin(result.groups, result.groups[learned])
    new_right = (result.predicted == dataset.y)[unseen]
    old_right = np.zeros_like(new_right)
    if unseen.any():
        answers = grader_for(old).fitted.predict_proba(dataset.frame[unseen]).argmax(axis=1)
        old_right = answers == dataset.y[unseen]
    gains = np.bincount(result.groups[unseen], new_right.astype(int) - old_right)
    differing = int(np.count_nonzero(gains))
    return Retraining(
        old,
        replace(trained, below_limit=old.below_limit),
        confirmed,
        int(unseen.sum()),
        int(old_right.sum()),
        int(new_right.sum()),
        float(binomtest(int((gains > 0).sum()), differing).pvalue) if differing else 1.0,
    )


def _with_confirmed(model: SavedModel) -> tuple[Dataset, Flags, int]:
    """The training rows with the confirmed records as they now stand, the rows among them that
    the model has learned from, and the number of records."""
    old = model.dataset
    records = list(entries(Search(model=model.name)))[::-1]
    usable = [(row, entry) for row, entry in records if _teaches(row, entry, model)]
    columns, frame = old.columns, old.frame
    if RECORD_COLUMN not in frame:
        columns += (Column(RECORD_COLUMN, "categorical", "ignored", False),)
        frame = frame.assign(**{RECORD_COLUMN: pd.Categorical([None] * len(frame))})
    # Rows that came from records are taken afresh, since any may have been corrected or voided.
    from_records = frame[RECORD_COLUMN].isin([row["token"] for row, _ in records])
    added = _rows(model, usable)
    if _same_rows(frame[from_records], added, [RECORD_COLUMN, old.target, *model.inputs]):
        raise AssayError(
            f"There is nothing new to learn from: {count(len(usable), 'record')} of this model "
            "with an assigned grade, and none that this version lacks. Assign grades first."
        )
    joined = pd.concat([frame[~from_records], added])
    for column in columns:
        if column.kind != "numeric":
            known = list(frame[column.name].cat.categories)
            labels = joined[column.name].astype(object)
            new = sorted(set(labels.dropna()) - set(known))
            joined[column.name] = pd.Categorical(labels, [*known, *new])
    _complete_copies(joined, model)
    dataset = Dataset(old.name, joined, columns, old.group, (), old.origin, old.credit)
    learned = joined[RECORD_COLUMN].isin(frame[RECORD_COLUMN].dropna()).to_numpy(copy=True)
    learned[: len(joined) - len(added)] = True
    return dataset, learned, len(added)


def _teaches(row: dict[str, Any], entry: Entry, model: SavedModel) -> bool:
    """Only a grade that a person assigned is ever a label."""
    kinds_agree = all(
        name in entry.values
        and not isinstance(entry.values[name], float if model.dataset.categories(name) else str)
        for name in model.inputs
    )
    return row["status"] != VOID and entry.assigned in model.dataset.classes and kinds_agree


def _rows(model: SavedModel, records: list[tuple[dict[str, Any], Entry]]) -> pd.DataFrame:
    """Indexed by minus the record's number, which no line of a file can be."""
    old = model.dataset
    rows = {name: [entry.values[name] for _, entry in records] for name in model.inputs}
    rows[old.target] = [entry.assigned for _, entry in records]
    rows[RECORD_COLUMN] = [row["token"] for row, _ in records]
    if old.group and old.group not in rows:
        rows[old.group] = [entry.sample.lot.strip() or None for _, entry in records]
    frame = pd.DataFrame(rows, index=pd.Index([-row["id"] for row, _ in records], dtype=np.int64))
    for name in set(frame.columns) - {RECORD_COLUMN}:
        if (known := old.categories(name)) is None:
            frame[name] = frame[name].astype(float)
        else:
            spellings = {label_key(label): label for label in known}
            frame[name] = [
                None
                if pd.isna(text)
                else text
                if text in known
                else spellings.setdefault(label_key(text), text)
                for text in frame[name]
            ]
    return frame


def _same_rows(one: pd.DataFrame, other: pd.DataFrame, names: list[str]) -> bool:
    return one[names].to_csv(index=False) == other[names].to_csv(index=False)


def _complete_copies(frame: pd.DataFrame, model: SavedModel) -> None:
    """A record holds only the model's inputs. Where they repeat a training row's, it takes that
    row's other measurements too, so that the two are still known to be copies."""
    others = [c.name for c in model.dataset.columns if c.measured and c.name not in model.inputs]
    same = number_copies(frame[list(model.inputs)])
    first = np.unique(same, return_index=True)[1][same]
    source = np.where(frame.index < 0, first, np.arange(len(frame)))
    for name in others:
        frame[name] = frame[name].array.take(source)
