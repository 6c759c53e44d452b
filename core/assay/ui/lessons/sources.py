"""What a lesson is taught on: the visitor's table, the wine, or a simulated shape."""

from dataclasses import dataclass, replace

import streamlit as st

from assay.data.catalogue import FIRST_SAMPLE, SAMPLES, load_sample
from assay.data.dataset import Dataset
from assay.errors import AssayError
from assay.evaluation.experiment import SEED, Experiment
from assay.evaluation.plane import telling_pair
from assay.learn.shapes import FEATURES, SHAPES, shape
from assay.learn.variants import about, two_classes
from assay.models.parameters import Choice, Number
from assay.ui.lessons.controls import Controls
from assay.ui.state import current_dataset, current_sample
from assay.ui.text import plain
from assay.words import count

ROWS = Number(
    name="rows",
    label="Points",
    help="How many points to simulate.",
    default=300,
    low=20,
    high=2000,
    whole=True,
    stops=(20, 50, 100, 200, 300, 500, 1000, 2000),
)
NOISE = Number(
    name="noise",
    label="Noise",
    help="How far the points scatter about the shape.",
    default=0.3,
    low=0,
    high=1,
    stops=(0.0, 0.05, 0.1, 0.15, 0.2, 0.25, 0.3, 0.4, 0.5, 0.6, 0.8, 1.0),
)
RARE = Number(
    name="rare",
    label="Share in class B (%)",
    help="At 50 the two classes are of equal size.",
    default=50,
    low=2,
    high=50,
    whole=True,
    stops=(2, 5, 10, 15, 20, 30, 40, 50),
)
LESSON_SEED = replace(SEED, help="Decides the simulated points and the folds.")


@dataclass(frozen=True)
class Source:
    dataset: Dataset
    sample: str | None
    """Its key in the catalogue, if it has one."""
    private: bool
    """Whether it is the visitor's own file, which a link neither carries nor describes."""
    seed: int
    whole: Dataset

    def caption(self) -> None:
        dataset = self.dataset
        rows = count(len(self.whole), "row")
        if len(dataset) < len(self.whole):
            rows = f"a sample of {len(dataset):,} of its {rows}"
        if dataset.classes != self.whole.classes:
            rows += ", from the two largest classes"
        st.caption(
            plain(f"{self.whole.name}, {rows}. {self.whole.caveat}"),
            help=plain(self.whole.credit) or None,
        )


def choose_source(
    controls: Controls,
    usual_shape: str = "moons",
    most_rows: int | None = None,
    pair: bool = False,
    **usual: float,
) -> Source:
    """A table that the visitor chose comes first; until they choose one, `usual_shape` does.

    With `pair`, only the two largest classes are kept. `usual` gives a lesson's own defaults
    for the shape's `rows`, `noise` and `rare`.
    """
    table, key = current_dataset(), current_sample()
    options = {"table": f"Loaded: {table.name}", "tutorial": "The tutorial's wines"}
    choice = Choice(
        name="source",
        label="Data",
        help="The table from the Data page, red and white wines, or simulated points.",
        default=usual_shape if key == FIRST_SAMPLE else "table",
        options=options | {name: f"{title} (simulated)" for name, (title, _) in SHAPES.items()},
    )
    name = controls.ask(choice)
    if name in SHAPES:
        rows, noise, rare = (
            controls.ask(replace(each, default=usual.get(each.name, each.default)))
            for each in (ROWS, NOISE, RARE)
        )
    seed = controls.ask(LESSON_SEED)
    if name in SHAPES:
        table, key = shape(name, rows, noise, rare / 100, seed), None
    elif name == "tutorial":
        key = "real-wine" if SAMPLES["real-wine"].ready else "wine"
        table = load_sample(key)
    private = name == "table" and key is None
    part = two_classes(table) if pair else table
    part = about(part, most_rows) if most_rows and most_rows < len(part) else part
    return Source(part, key, private, seed, table)


def choose_axes(controls: Controls, source: Source, numeric: bool = False) -> tuple[str, str]:
    dataset = source.dataset
    names = dataset.numeric_features if numeric else dataset.features
    if len(names) < 2:
        raise AssayError(
            f"This lesson needs two {'numeric ' * numeric}features. "
            "Choose other data for it, such as Moons."
        )
    if names == FEATURES:
        return FEATURES
    first, second = telling_pair(dataset, Experiment(features=names))
    across = controls.pick("across", "Across", names, first, source.private)
    others = [name for name in names if name != across]
    default = first if across == second else second
    return across, controls.pick("up", "Up", others, default, source.private)
