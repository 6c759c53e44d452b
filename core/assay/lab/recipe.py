"""A saved model as JSON and Parquet. Neither can hold code, and neither is trusted when read."""

import hashlib
import json
from dataclasses import asdict
from typing import Any, NoReturn, get_args

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from assay.data import limits
from assay.data.archive import exactly, read_description
from assay.data.choices import BelowLimit
from assay.data.dataset import Column, Dataset, Origin, Role
from assay.errors import AssayError
from assay.evaluation.experiment import Experiment
from assay.evaluation.fitting import layout_for
from assay.lab.calibration import Calibration
from assay.lab.model import SavedModel, proper_name
from assay.lab.track_record import TrackRecord

FORMAT = 1
_LINE = "Line in the file"


def _number(low: float, high: float, kind: str = "number") -> dict[str, object]:
    return {"type": kind, "minimum": low, "maximum": high}


_TEXT, _SHARE = {"type": "string", "maxLength": 2000}, _number(0, 1)
_COLUMN = exactly(
    name=_TEXT,
    kind={"enum": ["numeric", "categorical"]},
    role={"enum": list(get_args(Role))},
    measured={"type": "boolean"},
    unit=_TEXT,
    categories={"type": ["array", "null"], "items": {"type": "string"}},
)
SCHEMA = exactly(
    format={"const": FORMAT},
    name=_TEXT,
    version=_number(0, 1_000_000, "integer"),
    saved_at={"type": "string", "pattern": r"^\d{4}-\d\d-\d\dT[\d:+-]{8,20}$"},
    experiment={"type": "object"},
    source=exactly(name=_TEXT, origin={"enum": list(get_args(Origin))}, credit=_TEXT, digest=_TEXT),
    columns={"type": "array", "items": _COLUMN, "maxItems": limits.COLUMNS},
    group={"type": ["string", "null"]},
    below_limit={"enum": list(get_args(BelowLimit))},
    calibration=exactly(floor=_number(1e-13, 1), power=_number(0.01, 11), threshold=_SHARE),
    track_record=exactly(
        **dict.fromkeys(["accuracy", "low", "high", "baseline", "review_share"], _SHARE),
        commonest=_TEXT,
        samples=_number(1, limits.ROWS, "integer"),
    ),
    checks={"type": "array", "items": {"type": "array", "items": _number(0, 1.001)}},
    training_sha256=_TEXT,
)


def write_training(dataset: Dataset) -> bytes:
    arrays = [pa.array(dataset.frame.index.to_numpy(dtype=np.int64))]
    for column in dataset.columns:
        values = pa.array(dataset.frame[column.name])
        arrays.append(values.cast(pa.float64() if column.kind == "numeric" else pa.string()))
    file = pa.BufferOutputStream()
    names = [_LINE, *(column.name for column in dataset.columns)]
    pq.write_table(pa.table(arrays, names=names), file, store_schema=False, use_dictionary=True)
    return bytes(file.getvalue())


def write_recipe(model: SavedModel, training: bytes) -> str:
    dataset = model.dataset
    columns = [
        {key: getattr(column, key) for key in ("name", "kind", "role", "measured", "unit")}
        | {"categories": None if column.role == "ignored" else dataset.categories(column.name)}
        for column in dataset.columns
    ]
    source = {key: getattr(dataset, key) for key in ("name", "origin", "credit")}
    recipe = {
        "format": FORMAT,
        "name": model.name,
        "version": model.version,
        "saved_at": model.saved_at,
        "experiment": model.experiment.to_dict(),
        "source": source | {"digest": model.digest},
        "columns": columns,
        "group": dataset.group,
        "below_limit": model.below_limit,
        "calibration": asdict(model.calibration),
        "track_record": asdict(model.track),
        "checks": model.checks.round(9).tolist(),
        "training_sha256": hashlib.sha256(training).hexdigest(),
    }
    return json.dumps(recipe, indent=1, allow_nan=False)


def read_model(text: str | bytes, training: bytes) -> SavedModel:
    recipe = read_description(text, SCHEMA, "model")
    if hashlib.sha256(training).hexdigest() != recipe["training_sha256"]:
        _damaged("its training rows are not the ones it was saved with")
    try:
        dataset = _read_training(training, recipe)
        experiment = Experiment.from_dict(recipe["experiment"])
        if layout_for(dataset, experiment).names != experiment.features:
            _damaged("its features are not named")
        checks = np.array(recipe["checks"], dtype=float)
    except AssayError:
        raise
    except (pa.ArrowException, OSError, ValueError, TypeError):
        _damaged("its training rows or settings cannot be read")
    return SavedModel(
        proper_name(recipe["name"]),
        int(recipe["version"]),
        recipe["saved_at"],
        experiment,
        dataset,
        recipe["source"]["digest"],
        recipe["below_limit"],
        Calibration(**recipe["calibration"]),
        TrackRecord(**recipe["track_record"]),
        checks,
    )


def _damaged(reason: str) -> NoReturn:
    raise AssayError(f"The model is damaged: {reason}. Export it again, or restore a backup.")


def _read_training(training: bytes, recipe: dict[str, Any]) -> Dataset:
    about = pq.read_metadata(pa.BufferReader(training))
    parts = [about.row_group(at) for at in range(about.num_row_groups)]
    limits.check_shape(sum(part.num_rows for part in parts), about.num_columns - 1)
    limits.check_unpacked(sum(part.total_byte_size for part in parts))
    described = recipe["columns"]
    names = [column["name"] for column in described]
    if about.schema.names != [_LINE, *names] or len(set(names)) < len(names):
        _damaged("its training rows have other columns than its recipe")
    # Read as dictionaries, so that one long text cannot be multiplied by the number of rows.
    worded = [at for at, column in enumerate(described, 1) if column["kind"] != "numeric"]
    table = pq.ParquetFile(pa.BufferReader(training), read_dictionary=worded).read()
    table.validate(full=True)
    values = {c["name"]: _values(table.column(at + 1), c) for at, c in enumerate(described)}
    frame = pd.DataFrame(values, index=table.column(0).to_numpy().astype(np.int64), copy=False)
    columns = tuple(
        Column(c["name"], c["kind"], c["role"], c["measured"], unit=c["unit"]) for c in described
    )
    source, group = recipe["source"], recipe["group"]
    dataset = Dataset(source["name"], frame, columns, group, (), source["origin"], source["credit"])
    if [c.kind for c in columns if c.role == "target"] != ["categorical"]:
        _damaged("it has no one column of grades")
    if not 2 <= len(dataset.classes) <= limits.CLASSES or len(frame) < 2 or dataset.y.min() < 0:
        _damaged("its training rows lack grades")
    if group is not None and group not in names:
        _damaged("its group column is missing")
    return dataset


def _values(cells: pa.ChunkedArray, column: dict[str, Any]) -> Any:
    numeric = column["kind"] == "numeric"
    if cells.type != (pa.float64() if numeric else pa.dictionary(pa.int32(), pa.string())):
        _damaged("a column of its training rows is of the wrong kind")
    if not numeric:
        labels = pd.Categorical(cells.to_pandas())
        return labels.set_categories(column["categories"] or labels.categories)
    numbers = cells.to_numpy()
    if np.isinf(numbers).any():
        _damaged("its training rows hold an infinite number")
    return numbers
