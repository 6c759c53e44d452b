"""The saved models, by name and version. A version is never changed or removed."""

import hashlib
import sqlite3
from dataclasses import replace
from functools import cache
from threading import Lock
from typing import NamedTuple

from cachetools import LRUCache, cached

from assay.data.catalogue import load_sample
from assay.errors import AssayError, unknown
from assay.evaluation.experiment import Experiment
from assay.lab.database import reading, writing
from assay.lab.model import SavedModel, model_title, train
from assay.lab.recipe import read_model, write_recipe, write_training

STARTER = "Demonstration salt"
MOST_BYTES = 500 * 2**20
"""Of a model's training rows, as Parquet."""


class Version(NamedTuple):
    name: str
    number: int

    @property
    def title(self) -> str:
        return model_title(self.name, self.number)


def versions() -> list[Version]:
    """Every model, the last saved first. The starter, which is always there, comes last."""
    with reading() as db:
        rows = db.execute("SELECT name, version FROM models ORDER BY id DESC").fetchall()
    starter = Version(STARTER, 1)
    return [*(Version(*row) for row in rows if tuple(row) != starter), starter]


def load(name: str, version: int | None = None) -> SavedModel:
    """A model by its name, in any case. Without `version`, the latest."""
    known = versions()
    numbers = {each.number: each for each in known if _same(each.name, name)}
    if not numbers:
        raise unknown("saved model", name, dict.fromkeys(each.name for each in known))
    if version is not None and version not in numbers:
        raise unknown(f"version of '{name}' numbered", version, map(str, sorted(numbers)))
    wanted = numbers[version or max(numbers)]
    with reading() as db:
        row = db.execute(
            "SELECT id, fingerprint FROM models WHERE name = ? AND version = ?", wanted
        ).fetchone()
    return _stored(wanted, *row) if row else starter()


def save(model: SavedModel) -> SavedModel:
    """Store it as the next version of its name, and return it with that number.

    An imported model keeps its own number if that is higher, and is not stored twice.
    """
    if _same(model.name, STARTER):
        keep_starter()
    training = write_training(model.dataset)
    if len(training) > MOST_BYTES:
        raise AssayError(f"A model's training rows may take {MOST_BYTES >> 20} MB. Use fewer.")
    read_model(write_recipe(model, training), training)  # What cannot be read back is not saved.
    fingerprint = _fingerprint(model, training)
    with writing() as db:
        rows = db.execute("SELECT name, version, fingerprint FROM models").fetchall()
        family = [row for row in rows if _same(row["name"], model.name)]
        for row in family:
            if model.version and row["fingerprint"] == fingerprint:
                return replace(model, name=row["name"], version=row["version"])
        number = max([model.version, 1, *(row["version"] + 1 for row in family)])
        model = replace(model, name=family[0]["name"] if family else model.name, version=number)
        _insert(db, model, training)
    return model


@cache
def starter() -> SavedModel:
    """A model of the simulated salt, so that the desk works before a lab has trained its own."""
    quick = Experiment("knn", {"k": 15, "weights": "distance"})
    return replace(train(load_sample("salt"), quick, STARTER)[0], version=1)


def keep_starter() -> None:
    """Store the starter once something rests on it, so that a later release cannot alter it."""
    model = load(STARTER, 1)
    with writing() as db:
        if not db.execute("SELECT 1 FROM models WHERE name = ?", [STARTER]).fetchone():
            _insert(db, model, write_training(model.dataset))


def _same(name: str, other: str) -> bool:
    return name.casefold().split() == other.casefold().split()


def _fingerprint(model: SavedModel, training: bytes) -> str:
    return hashlib.sha256(write_recipe(replace(model, version=0), training).encode()).hexdigest()


def _insert(db: sqlite3.Connection, model: SavedModel, training: bytes) -> None:
    recipe, fingerprint = write_recipe(model, training), _fingerprint(model, training)
    db.execute(
        "INSERT INTO models (name, version, fingerprint, recipe, training) VALUES (?, ?, ?, ?, ?)",
        [model.name, model.version, fingerprint, recipe, training],
    )


@cached(LRUCache(6), lock=Lock())
def _stored(version: Version, row: int, fingerprint: str) -> SavedModel:
    """The fingerprint is in the key because a restored backup may reuse a name and number."""
    with reading() as db:
        parts = db.execute("SELECT recipe, training FROM models WHERE id = ?", [row]).fetchone()
    return read_model(*parts)
