"""A model set up for the bench: with its limits, and knowing which columns are salt readings."""

import json
from dataclasses import dataclass

from assay.errors import AssayError
from assay.lab.database import reading, writing
from assay.lab.fields import Field, Readings
from assay.lab.grading import Grader, Grades, grader_for
from assay.lab.limit_sets import PRESETS, latest_sets
from assay.lab.limits import LimitSet
from assay.lab.model import SavedModel
from assay.lab.salt import SaltColumns, is_salt, recognise


@dataclass(frozen=True)
class Desk:
    model: SavedModel
    salt: SaltColumns
    limits: LimitSet | None

    @property
    def grader(self) -> Grader:
        return grader_for(self.model)

    @property
    def fields(self) -> tuple[Field, ...]:
        return self.grader.fields(self.salt)

    @property
    def warnings(self) -> tuple[str, ...]:
        """What must go with every answer of this model."""
        return tuple(filter(None, (self.model.caveat, self.grader.drift)))

    def grade(self, readings: Readings) -> Grades:
        return self.grader.grade(readings, self.salt)


def desk_for(model: SavedModel) -> Desk:
    """As the lab last set up a model of this name, or else by the names of its columns."""
    with reading() as db:
        row = db.execute("SELECT body FROM setups WHERE model = ?", [model.name]).fetchone()
    setup = json.loads(row["body"]) if row else {}
    salt = _recognised(model)
    if "salt" in setup and set(setup["salt"].values()) <= set(numeric_inputs(model)):
        salt = setup["salt"]
    limits = setup.get("limits", PRESETS[0].name if salt else None)
    return Desk(model, salt, latest_sets().get(limits or ""))


def numeric_inputs(model: SavedModel) -> list[str]:
    return [name for name in model.inputs if model.dataset.column(name).kind == "numeric"]


def use_limits(model: SavedModel, name: str | None) -> None:
    _remember(model, "limits", name)


def use_salt_columns(model: SavedModel, salt: SaltColumns) -> None:
    if len(set(salt.values())) < len(salt):
        raise AssayError("One column cannot hold two readings. Choose each column once.")
    _remember(model, "salt", dict(salt))


def _recognised(model: SavedModel) -> SaltColumns:
    """Judged on every column, since the model's own few may not show that this is salt."""
    columns = model.dataset.columns
    salt = recognise(c.name for c in columns if c.kind == "numeric" and c.unit in ("", "%"))
    asked = {reading: column for reading, column in salt.items() if column in model.inputs}
    return asked if is_salt(salt) else {}


def _remember(model: SavedModel, key: str, value: object) -> None:
    with writing() as db:
        row = db.execute("SELECT body FROM setups WHERE model = ?", [model.name]).fetchone()
        setup = (json.loads(row["body"]) if row else {}) | {key: value}
        db.execute("REPLACE INTO setups VALUES (?, ?)", [model.name, json.dumps(setup)])
