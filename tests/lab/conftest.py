import pytest

from assay.data.catalogue import load_sample
from assay.evaluation.experiment import Experiment
from assay.lab import shelf
from assay.lab.desk import desk_for
from assay.lab.model import train


@pytest.fixture(scope="session")
def trained():
    """A model of the simulated salt, not yet saved."""
    return train(load_sample("salt"), Experiment("knn", {"k": 15}), "salt")[0]


@pytest.fixture
def desk(trained):
    shelf.save(trained)
    return desk_for(shelf.load("salt"))
