import pytest

from assay.data.catalogue import SAMPLES, load_sample
from assay.data.downloads import supply


@pytest.fixture
def real(shared):
    """Put a study's real table where a download would, and return it."""

    def put(name):
        supply(shared(f"data/{name}.csv").read_bytes(), SAMPLES[f"real-{name}"].source)
        return load_sample(f"real-{name}")

    return put
