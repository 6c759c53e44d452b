"""Make every bundled table: `python -m sample_data.make`."""

from pathlib import Path

from numpy.random import RandomState

from sample_data.simulate import beans, salt, wine
from sample_data.students import students

SEED = 1
"""Of the first few seeds, the one whose salt is as hard to grade as the real salt."""
MAKERS = {
    "salt-simulated.csv": salt,
    "beans-simulated.csv": beans,
    "wine-simulated.csv": wine,
    "students-reconstructed.csv": students,
}


def csv_text(file: str) -> str:
    # The legacy generator's stream is frozen, so the seed means the same rows under every NumPy.
    rows = MAKERS[file](RandomState(SEED))
    return rows.to_csv(index=False, float_format="%.6g", lineterminator="\n")


if __name__ == "__main__":
    for name in MAKERS:
        Path(__file__).with_name(name).write_bytes(csv_text(name).encode())
