"""A model as one file, to take to another computer. It contains the training rows."""

import io
import zipfile

from assay.data.archive import read_members
from assay.errors import AssayError
from assay.lab import shelf
from assay.lab.grading import Grader
from assay.lab.model import SavedModel, refit
from assay.lab.recipe import read_model, write_recipe, write_training

ENDING = "assay-model"
RECIPE, TRAINING = "recipe.json", "training.parquet"
MOST_BYTES = {RECIPE: 16 * 2**20, TRAINING: shelf.MOST_BYTES}
_NOT_A_MODEL = "This is not an Assay model file, or it was cut short. Export the model again."


def export_model(model: SavedModel) -> bytes:
    training, file = write_training(model.dataset), io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr(RECIPE, write_recipe(model, training), zipfile.ZIP_DEFLATED)
        archive.writestr(TRAINING, training)
    return file.getvalue()


def open_model(content: bytes) -> SavedModel:
    """The model in a file, once it has proved that it can be fitted. Nothing is stored."""
    if len(content) > sum(MOST_BYTES.values()):
        raise AssayError(f"A model file may take {sum(MOST_BYTES.values()) >> 20} MB.")
    recipe, training = read_members(content, MOST_BYTES, _NOT_A_MODEL)
    model = read_model(recipe, training)
    refit(model.dataset, model.experiment)
    Grader(model)
    return model


def import_model(content: bytes) -> SavedModel:
    return shelf.save(open_model(content))
