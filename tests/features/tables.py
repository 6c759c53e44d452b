import numpy as np
import pandas as pd

from assay.data.loading import load
from assay.evaluation.experiment import Experiment
from assay.evaluation.reducing.choices import training_rows


def table(columns, y):
    return load(pd.DataFrame(columns).assign(kind=np.array(list("abc"))[y]), target="kind")


def rows_of(dataset, **settings):
    return training_rows(dataset, Experiment(**settings))


def planted(rows=240, seed=0):
    """Two features that tell the class, a near copy of one, noise, and a column of categories."""
    random = np.random.default_rng(seed)
    y = random.integers(0, 3, rows)
    first, second, *noise = random.normal(size=(5, rows))
    first, second = first + 3 * (y == 1), second + 3 * (y == 2)
    columns = {
        "noise": noise[0],
        "first": first,
        "echo": first + 0.4 * noise[1],
        "second": second,
        "hiss": noise[2],
        "colour": random.choice(["red", "green", "blue"], rows),
    }
    return table(columns, y)
