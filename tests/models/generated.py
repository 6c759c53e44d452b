"""Seeded tables that mix numbers, categories, ties, noise and gaps."""

import numpy as np

from benchmarks.weka import Table


def generated(seed, rows=None, gaps=None, numbers=True):
    random = np.random.RandomState(seed)
    rows = rows or random.choice([25, 80, 300, 900])
    categories = random.choice(
        [0, 0, 0, 2, 3, 5, 9] if numbers else [2, 3, 5], random.randint(2, 9)
    )
    classes = random.randint(2, 6)
    X, scores = np.empty((rows, len(categories))), random.normal(0, 0.7, (rows, classes))
    for column, size in enumerate(categories):
        if size:
            codes = random.choice(size, rows, p=random.dirichlet([2] * size))
            X[:, column] = codes
            scores += random.normal(size=(size, classes))[codes]
        else:
            X[:, column] = random.normal(size=rows).round(random.randint(0, 4))
            scores += np.sin(X[:, [column]] * random.normal(0, 1.5, classes))
    gaps = random.choice([0, 0.05, 0.25]) if gaps is None else gaps
    X[random.rand(*X.shape) < gaps] = np.nan
    return Table(X, np.unique(scores.argmax(axis=1), return_inverse=True)[1], categories.tolist())
