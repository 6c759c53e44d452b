"""A table of 1,737 students that meets every count in Suherman et al. 2020, bit-Tech 2(3).

The paper's rows are not public. Many tables meet its counts; this is the one nearest to the
most even spread in which good marks go with a good average.
"""

from itertools import product

import numpy as np
import pandas as pd
from numpy.random import RandomState
from scipy import sparse
from scipy.optimize import Bounds, LinearConstraint, milp

SUBJECTS = {"ind": "Indonesian", "ing": "English", "mat": "Maths", "ipa": "Science"}
TYPICAL_MARK = {"Very good": 0.25, "Well": 1.0, "Enough": 1.9, "Less": 2.6}
"""Where each average sits on a scale from A = 0 to D = 3. An assumption, not a published fact."""

# Each count is (fail, pass).
TOTALS = {
    "Indonesian": {"A": (3, 82), "B": (73, 509), "C": (155, 640), "D": (96, 179)},
    "English": {"A": (37, 320), "B": (125, 793), "C": (109, 285), "D": (56, 12)},
    "Maths": {"A": (2, 28), "B": (12, 282), "C": (65, 738), "D": (248, 362)},
    "Science": {"A": (0, 10), "B": (10, 236), "C": (92, 773), "D": (225, 391)},
    "Average": {"Less": (190, 0), "Enough": (137, 977), "Well": (0, 421), "Very good": (0, 12)},
}
LEAVES_OF_ENOUGH = {
    "ing=A ipa=B mat=C": (0, 1),
    "ing=A ipa=B mat=D ind=B": (1, 3),
    "ing=A ipa=B mat=D ind=C": (2, 2),
    "ing=A ipa=B mat=D ind=D": (1, 0),
    "ing=A ipa=C": (5, 73),
    "ing=A ipa=D ind=B mat=B": (2, 0),
    "ing=A ipa=D ind=B mat=C": (3, 11),
    "ing=A ipa=D ind=B mat=D": (7, 7),
    "ing=A ipa=D ind=C": (7, 34),
    "ing=A ipa=D ind=D": (2, 9),
    "ing=B mat=B": (3, 36),
    "ing=B mat=C": (25, 309),
    "ing=B mat=D ind=A": (0, 10),
    "ing=B mat=D ind=B ipa=B": (3, 2),
    "ing=B mat=D ind=B ipa=C": (9, 31),
    "ing=B mat=D ind=B ipa=D": (7, 29),
    "ing=B mat=D ind=C": (23, 108),
    "ing=B mat=D ind=D": (3, 39),
    "ing=C": (19, 263),
    "ing=D ipa=C ind=A": (3, 0),
    "ing=D ipa=C ind=B": (12, 1),
    "ing=D ipa=C ind=C": (0, 3),
    "ing=D ipa=C ind=D": (0, 2),
    "ing=D ipa=D": (0, 4),
}


def published_counts() -> list[tuple[dict[str, str], int]]:
    """Each count in the paper, with the column values of the students it counts."""
    groups = [
        ({column: value}, pair)
        for column, values in TOTALS.items()
        for value, pair in values.items()
    ]
    for path, pair in LEAVES_OF_ENOUGH.items():
        marks = {SUBJECTS[step[:3]]: step[-1] for step in path.split()}
        groups.append(({"Average": "Enough", **marks}, pair))
    return [
        ({**values, "Result": result}, number)
        for values, pair in groups
        for result, number in zip(("Fail", "Pass"), pair, strict=True)
    ]


def students(random: RandomState) -> pd.DataFrame:
    kinds = pd.DataFrame(product(*TOTALS.values(), ("Fail", "Pass")), columns=[*TOTALS, "Result"])
    conditions, counts = zip(*published_counts(), strict=True)
    counted = np.array([(kinds[list(c)] == list(c.values())).all(axis=1) for c in conditions])
    spread = _even_spread(kinds, counted, np.array(counts))
    rows = kinds.loc[kinds.index.repeat(_whole_students(spread, counted, np.array(counts)))]
    return rows.iloc[random.permutation(len(rows))]


def _even_spread(kinds: pd.DataFrame, counted: np.ndarray, counts: np.ndarray) -> np.ndarray:
    """Fractional students of each kind, by iterative proportional fitting."""
    mark = kinds[list(SUBJECTS.values())].map("ABCD".index).mean(axis=1)
    spread = np.exp(-(((mark - kinds["Average"].map(TYPICAL_MARK)).to_numpy() / 0.4) ** 2))
    for _ in range(2000):
        for members, number in zip(counted, counts, strict=True):
            spread[members] *= number and number / spread[members].sum()
    return np.asarray(spread)


def _whole_students(spread: np.ndarray, counted: np.ndarray, counts: np.ndarray) -> np.ndarray:
    """Round each kind up or down, as little as keeps every count exact."""
    whole = np.floor(spread)
    left = counts - counted @ whole
    rounded_up = milp(
        1 - 2 * (spread - whole),
        constraints=LinearConstraint(sparse.csr_array(counted.astype(float)), left, left),
        integrality=np.ones(len(spread), dtype=int),
        bounds=Bounds(0, 1),
    ).x
    if rounded_up is None:
        raise ValueError("No rounding of this spread meets every count.")
    return np.asarray(whole + rounded_up.round(), dtype=int)
