"""The tables that Assay offers: bundled, from scikit-learn, or a download away."""

from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

import pandas as pd

from assay.data import downloads, provenance
from assay.data.dataset import Dataset, Origin
from assay.data.downloads import Download
from assay.data.loading import load
from assay.errors import AssayError, unknown


@dataclass(frozen=True)
class Sample:
    title: str
    about: str
    target: str
    source: Path | Download | str
    """A bundled file, a download, or the name of one of scikit-learn's loaders."""
    origin: Origin
    credit: str

    @property
    def ready(self) -> bool:
        """Whether it opens without the network."""
        return not isinstance(self.source, Download) or self.source.path.exists()


def _bundled(title: str, about: str, target: str, file: str) -> Sample:
    return Sample(title, about, target, provenance.FOLDER / file, *provenance.BUNDLED[file])


_SALT = "350 analyses of sea salt in four grades. Many rows are copies."
_BEANS = "13,611 beans of seven varieties, with 16 overlapping measures of shape."
_WINE = "6,497 red and white wines, with skewed laboratory readings."

SAMPLES = {
    "salt": _bundled("Salt (simulated)", _SALT, "Grade", "salt-simulated.csv"),
    "beans": _bundled("Beans (simulated)", _BEANS, "Class", "beans-simulated.csv"),
    "wine": _bundled("Red and white wine (simulated)", _WINE, "colour", "wine-simulated.csv"),
    "students": _bundled(
        "Students (reconstructed)",
        "1,737 students who passed or failed, with marks as categories.",
        "Result",
        "students-reconstructed.csv",
    ),
    "iris": Sample(
        "Iris",
        "150 flowers of three species, with four measurements.",
        "species",
        "load_iris",
        "real",
        "Anderson's irises, published by Fisher 1936; scikit-learn's copy.",
    ),
    "wine-cultivars": Sample(
        "Wine cultivars",
        "178 Italian wines of three cultivars, with 13 measurements on very different scales.",
        "cultivar",
        "load_wine",
        "real",
        "Forina et al., PARVUS, through the UCI repository; scikit-learn's copy.",
    ),
    "breast-cancer": Sample(
        "Breast cancer",
        "569 benign or malignant tumours, with 30 measurements of cell nuclei.",
        "diagnosis",
        "load_breast_cancer",
        "real",
        "Wolberg, Street and Mangasarian 1995, through the UCI repository; scikit-learn's copy.",
    ),
    "real-salt": Sample(
        "Salt (real)",
        _SALT,
        "Grade",
        downloads.SALT,
        "real",
        f"{provenance.SALT}. A third party's copy with no stated licence: do not pass it on.",
    ),
    "real-beans": Sample(
        "Beans (real)", _BEANS, "Class", downloads.BEANS, "real", f"{provenance.BEANS}."
    ),
    "real-wine": Sample(
        "Red and white wine (real)", _WINE, "colour", downloads.WINE, "real", f"{provenance.WINE}."
    ),
}
FIRST_SAMPLE = "salt"


def load_sample(key: str) -> Dataset:
    """One of `SAMPLES`. It never goes to the network: see `downloads.fetch`."""
    if key not in SAMPLES:
        raise unknown("sample", key, SAMPLES)
    sample = SAMPLES[key]
    if not sample.ready:
        raise AssayError(f"{sample.title} has not been downloaded to this computer yet.")
    source = sample.source
    return _load(key, source.path if isinstance(source, Download) else source)


@lru_cache(maxsize=len(SAMPLES))
def _load(key: str, source: Path | str) -> Dataset:
    sample = SAMPLES[key]
    table = source if isinstance(source, Path) else _from_scikit_learn(source, sample.target)
    dataset = load(table, target=sample.target)
    return replace(dataset, name=sample.title, origin=sample.origin, credit=sample.credit)


def _from_scikit_learn(loader: str, target: str) -> pd.DataFrame:
    from sklearn import datasets

    bunch = getattr(datasets, loader)()
    frame = pd.DataFrame(bunch.data, columns=list(map(str, bunch.feature_names)))
    return frame.assign(**{target: bunch.target_names[bunch.target]})
