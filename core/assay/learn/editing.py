"""Points added to a table and taken from it by hand, on a copy that only the lesson sees."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from assay.data.dataset import Dataset
from assay.errors import AssayError

MOST_EDITS = 200
_FEWEST_ROWS = 4


@dataclass(frozen=True)
class Edits:
    added: tuple[tuple[float, float, int], ...] = ()
    """Across, up and the position of the class. The first is line -1, the second -2, and so on."""
    removed: tuple[int, ...] = ()
    """Lines of the table."""

    def __post_init__(self) -> None:
        if len(self) > MOST_EDITS:
            raise AssayError(f"A lesson takes up to {MOST_EDITS} changes. Undo them to make more.")

    def __len__(self) -> int:
        return len(self.added) + len(self.removed)

    def adding(self, x: float, y: float, label: int) -> "Edits":
        return replace(self, added=(*self.added, (x, y, label)))

    def removing(self, line: int) -> "Edits":
        if line >= 0:
            return replace(self, removed=tuple(dict.fromkeys((*self.removed, line))))
        return replace(self, added=self.added[: -line - 1] + self.added[-line:])

    def to_text(self) -> str:
        """A short form for a link."""
        added = (f"{x:.6g}_{y:.6g}_{label}" for x, y, label in self.added)
        return "~".join([*added, *map(str, self.removed)])

    @classmethod
    def from_text(cls, text: str) -> "Edits":
        parts = [part.split("_") for part in text.split("~") if part]
        try:
            added = tuple((float(p[0]), float(p[1]), int(p[2])) for p in parts if len(p) > 1)
            removed = tuple(int(p[0]) for p in parts if len(p) == 1)
        except (ValueError, IndexError) as error:
            raise AssayError(
                "The added and removed points are not as Assay writes them."
            ) from error
        return cls(added, removed)


def edited(dataset: Dataset, axes: tuple[str, str], edits: Edits) -> Dataset:
    """The table with the edits made. An added row has no values but its two axes and its class."""
    if not edits:
        return dataset
    frame = dataset.frame[~dataset.frame.index.isin(edits.removed)]
    if edits.added:
        across, up, labels = np.array(edits.added).T
        if not np.isfinite([across, up]).all() or not set(labels) <= {*range(len(dataset.classes))}:
            raise AssayError("An added point does not fit this table.")
        new = frame.reindex(-np.arange(1, len(labels) + 1))
        for name, values in zip((*axes, dataset.target), (across, up, labels), strict=True):
            if (known := dataset.categories(name)) is None:
                new[name] = values
            else:
                codes = np.rint(values).clip(0, len(known) - 1).astype(np.intp)
                new[name] = pd.Categorical.from_codes(codes, frame[name].cat.categories)
        frame = pd.concat([frame, new])
    if len(frame) < _FEWEST_ROWS or frame[dataset.target].nunique() < 2:
        raise AssayError(f"The lesson needs {_FEWEST_ROWS} points, of two classes or more.")
    return replace(dataset, frame=frame, table=None)
