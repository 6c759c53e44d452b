import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import make_classification

from assay import load


@pytest.fixture(scope="session")
def blobs():
    """Three overlapping classes, in features of very different units."""
    X, y = make_classification(
        240, 6, n_informative=4, n_classes=3, weights=[0.5, 0.3], flip_y=0.05, random_state=3
    )
    frame = pd.DataFrame(X * [1, 10, 100, 0.1, 1, 5] + 3, columns=list("abcdef"))
    return load(frame.assign(label=np.array(["x", "y", "z"])[y]))


@pytest.fixture(scope="session")
def mixed(blobs):
    """The same rows with gaps and a categorical feature."""
    rng = np.random.default_rng(0)
    frame = blobs.frame[list("abcd")].mask(rng.random((240, 4)) < 0.08)
    kind = np.where(rng.random(240) < 0.6, np.array(["p", "q", "r"])[blobs.y], "s")
    return load(frame.assign(kind=kind, label=blobs.frame["label"].astype(str)))
