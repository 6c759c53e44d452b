"""A table, the choices made about it and the settings tried on it, as one file.

The file holds the table's own bytes and JSON, so nothing in it can run. Scores are not stored:
the same rows and settings give them again.
"""

import hashlib
import io
import json
import zipfile
from dataclasses import dataclass, field, replace
from typing import Any, get_args

import numpy as np

from assay.data import limits
from assay.data.archive import exactly, read_description, read_members
from assay.data.choices import Reading, Roles
from assay.data.dataset import Dataset, Origin
from assay.data.draft import Draft
from assay.errors import AssayError
from assay.evaluation.experiment import Experiment
from assay.evaluation.fitting import layout_for

FORMAT = 1
ENDING = "assay-project"
DESCRIPTION, TABLE = "project.json", "table"
MOST_DESCRIPTION_BYTES = 16 * limits.MEGABYTE
MOST_PINNED = 1000
_NOT_A_PROJECT = "This is not an Assay project file, or it was cut short. Save the project again."
_READ_DIFFERENTLY = (
    "The table's rows or columns did not come out as they were when the project was saved, so "
    "scores may differ. Check them below."
)


def _optional(kind: str, **rules: object) -> dict[str, object]:
    return {"type": [kind, "null"], **rules}


_TEXT = {"type": "string"}
_TEXTS = {"type": "array", "items": _TEXT}
_COUNT = _optional("integer", maximum=limits.ROWS)
_PAIR = {**_TEXTS, "minItems": 2, "maxItems": 2}
_EXPERIMENT = {
    "type": "object",
    "properties": {
        "parameters": {"type": "object"},
        "features": _optional("array", items=_TEXT),
        "keep": _TEXTS,
        "select": _optional("string"),
        "derived": {"type": "array", "items": {"type": "object"}},
    },
}
SCHEMA = exactly(
    format={"const": FORMAT},
    source=exactly(name=_TEXT, origin={"enum": list(get_args(Origin))}, credit=_TEXT),
    reading=exactly(
        **dict.fromkeys(["sheet", "encoding", "separator", "decimal"], _optional("string")),
        **dict.fromkeys(["skip", "header_rows", "footer_rows"], _COUNT),
        day_first=_optional("boolean"),
        below_limit=_TEXT,
        kinds={"type": "array", "items": _PAIR},
    ),
    roles=exactly(
        target=_optional("string"),
        group=_optional("string"),
        features=_optional("array", items=_TEXT),
        drop=_TEXTS,
        bins=_COUNT,
        cuts={"type": "array", "items": {"type": "number", "minimum": -1e308, "maximum": 1e308}},
        merge_labels={"type": "boolean"},
    ),
    fingerprint=_TEXT,
    experiment=_EXPERIMENT,
    pinned={"type": "array", "items": _EXPERIMENT, "maxItems": MOST_PINNED},
)


@dataclass(frozen=True)
class Project:
    dataset: Dataset
    experiment: Experiment = field(default_factory=Experiment)
    pinned: tuple[Experiment, ...] = ()
    notes: tuple[str, ...] = ()
    """What did not come back as it was saved."""


def save_project(project: Project) -> bytes:
    if len(project.pinned) > MOST_PINNED:
        raise AssayError(f"A project holds up to {MOST_PINNED:,} pinned results. Unpin some.")
    draft = Draft.of(project.dataset)
    content, reading = draft.content, draft.reading
    if content is None:
        assert draft.table is not None
        content = draft.table.frame.to_parquet(index=False)
        reading = Reading(kinds=tuple(draft.table.kinds.items()))
    description = {
        "format": FORMAT,
        "source": {"name": draft.name, "origin": draft.origin, "credit": draft.credit},
        "reading": reading.to_dict(),
        "roles": draft.roles.to_dict(),
        "fingerprint": _fingerprint(project.dataset),
        "experiment": project.experiment.to_dict(),
        "pinned": [experiment.to_dict() for experiment in project.pinned],
    }
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(DESCRIPTION, json.dumps(description, indent=1, allow_nan=False))
        archive.writestr(TABLE, content)
    return file.getvalue()


def open_project(content: bytes, most_bytes: int = limits.BYTES) -> Project:
    """The project in a file, whose table may unpack to `most_bytes`."""
    most = {DESCRIPTION: MOST_DESCRIPTION_BYTES, TABLE: most_bytes}
    text, table = read_members(content, most, _NOT_A_PROJECT)
    saved = read_description(text, SCHEMA, "project")
    dataset = _dataset(saved, table)
    notes = [] if _fingerprint(dataset) == saved["fingerprint"] else [_READ_DIFFERENTLY]

    def fitting(values: dict[str, Any]) -> Experiment:
        experiment = Experiment.from_dict(values)
        try:
            layout_for(dataset, experiment)
        except AssayError as error:
            notes.append(f"{experiment.title} now has every feature. As it was saved: {error}")
            return replace(experiment, features=None, derived=(), select=None, keep=())
        return experiment

    experiment, *pinned = map(fitting, [saved["experiment"], *saved["pinned"]])
    return Project(dataset, experiment, tuple(dict.fromkeys(pinned)), tuple(dict.fromkeys(notes)))


def _dataset(saved: dict[str, Any], content: bytes) -> Dataset:
    bins = saved["roles"]["bins"]  # To the schema, 2.0 is a whole number too.
    roles = Roles.from_dict(saved["roles"] | {"bins": bins and int(bins)})
    reading = Reading.from_dict(saved["reading"])
    draft = Draft(content=content, reading=reading, roles=roles, **saved["source"]).built()
    if draft.error:
        raise AssayError(f"The project's table cannot be used. {draft.error}")
    assert draft.dataset is not None
    return draft.dataset


def _fingerprint(dataset: Dataset) -> str:
    """Of what scores are computed from. Unlike `digest`, it must not change between versions."""
    about = [dataset.target, dataset.group, dataset.features, dataset.classes]
    digest = hashlib.sha256(json.dumps(about).encode())
    for values in (dataset.y, dataset.copies, dataset.matrix(dataset.features)):
        numbers = np.asarray(values, dtype="<f8")
        digest.update(np.where(np.isnan(numbers), np.inf, numbers).tobytes(order="F"))
    return digest.hexdigest()
