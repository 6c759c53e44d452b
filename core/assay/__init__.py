"""Assay: honest classification scores for a table.

>>> import assay
>>> result = assay.evaluate(assay.load_sample("iris"), assay.Experiment("knn", {"k": 7}))
>>> result.accuracy.value > 0.9
True
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from assay.data.catalogue import load_sample
    from assay.data.dataset import Dataset
    from assay.data.loading import load
    from assay.errors import AssayError
    from assay.evaluation.comparing.comparison import compare
    from assay.evaluation.experiment import Experiment
    from assay.evaluation.fitting import fit
    from assay.evaluation.honesty import evaluate
    from assay.evaluation.result import Evaluation
    from assay.evaluation.sweeps import sweep

__all__ = [
    "AssayError",
    "Dataset",
    "Evaluation",
    "Experiment",
    "compare",
    "evaluate",
    "fit",
    "load",
    "load_sample",
    "sweep",
]

_HOMES = {
    "AssayError": "errors",
    "Dataset": "data.dataset",
    "Evaluation": "evaluation.result",
    "Experiment": "evaluation.experiment",
    "compare": "evaluation.comparing.comparison",
    "evaluate": "evaluation.honesty",
    "fit": "evaluation.fitting",
    "load": "data.loading",
    "load_sample": "data.catalogue",
    "sweep": "evaluation.sweeps",
}


def __getattr__(name: str) -> Any:
    """Import on first use, so that `assay inspect` does not wait for scikit-learn."""
    if name not in _HOMES:
        raise AttributeError(f"module 'assay' has no attribute '{name}'")
    return getattr(import_module(f"assay.{_HOMES[name]}"), name)
