"""Running Weka, the peer against which C4.5 and ID3 are checked and timed."""

import re
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from assay.arrays import Floats, Ints

JAR = Path("/usr/share/java/weka.jar")
EXAMPLES = Path("/usr/share/doc/weka/examples")


@dataclass(frozen=True)
class Table:
    """Rows as the tree estimators take them."""

    X: Floats
    y: Ints
    categories: Sequence[int]

    @classmethod
    def read(cls, path: Path) -> "Table":
        """A dense ARFF file, with its categories in their declared order."""
        lines = [line.strip() for line in path.read_text().splitlines()]
        lines = [line for line in lines if line and not line.startswith("%")]
        declared = [
            _words(line[line.index("{") + 1 : line.rindex("}")]) if "{" in line else []
            for line in lines
            if line.lower().startswith("@attribute")
        ]
        cells = np.array(
            [
                [
                    np.nan if word == "?" else values.index(word) if values else float(word)
                    for word, values in zip(_words(line), declared, strict=True)
                ]
                for line in lines
                if not line.startswith("@")
            ]
        )
        return cls(cells[:, :-1], cells[:, -1].astype(int), [len(d) for d in declared[:-1]])

    def write(self, path: Path) -> Path:
        sizes = [*self.categories, int(self.y.max()) + 1]
        kinds = [
            "{" + ",".join(map(str, range(size))) + "}" if size else "numeric" for size in sizes
        ]
        header = [f"@attribute a{i} {kind}" for i, kind in enumerate(kinds)]
        rows = [
            ",".join("?" if np.isnan(cell) else str(cell).removesuffix(".0") for cell in row)
            for row in np.column_stack([self.X, self.y])
        ]
        path.write_text("\n".join(["@relation table", *header, "@data", *rows, ""]))
        return path


def _words(text: str) -> list[str]:
    return [word.strip().strip("'") for word in text.split(",")]


def run_tree(name: str, path: Path, *options: str) -> str:
    """What one of Weka's trees prints for a training file."""
    command = ["java", "-cp", str(JAR), f"weka.classifiers.trees.{name}", "-t", str(path), *options]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def j48_figures(printed: str) -> tuple[int, ...]:
    """The leaves, the nodes and the training rows right."""
    labels = ("Number of Leaves", "Size of the tree", "Correctly Classified Instances")
    return tuple(int(re.findall(rf"{label}\D+(\d+)", printed)[0]) for label in labels)
