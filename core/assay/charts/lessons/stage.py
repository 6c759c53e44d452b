"""The k lesson as the plain values that its drawing in the browser needs."""

import base64
import zlib
from typing import Any

import numpy as np
from numpy.typing import NDArray

from assay.arrays import Floats
from assay.charts.confusion import WRONG
from assay.charts.style import ACCENT, class_colours, class_shapes
from assay.data.dataset import Dataset
from assay.evaluation.experiment import Experiment
from assay.evaluation.plane import plane_for
from assay.evaluation.running.cache import cached
from assay.learn.choosing_k import Limits, choosing_k, name_places
from assay.learn.new_point import ballot


@cached
def stage_values(
    dataset: Dataset, experiment: Experiment, axes: tuple[str, str], limits: Limits
) -> dict[str, Any]:
    """Lists and packed arrays have one entry for each k, from 1 up."""
    lesson = choosing_k(dataset, experiment, axes, limits)
    scores, plane, drawn = lesson.scores, lesson.plane, lesson.drawn
    low, high = plane.limits.T
    places = (_spread_out(dataset, experiment, axes)[drawn] - low) / (high - low)
    classes = dataset.classes
    return {
        "classes": classes,
        "colours": class_colours(classes),
        "shapes": class_shapes(classes),
        "accent": ACCENT,
        "wrongColour": WRONG,
        "axes": [
            {"name": name, "limits": ends, "categories": names}
            for name, ends, names in zip(axes, limits, plane.layout.categories, strict=True)
        ],
        "rows": len(dataset),
        "origin": dataset.origin if dataset.caveat else "",
        "validation": np.round([[s.value, s.low, s.high] for s in scores.validation], 6).tolist(),
        "training": np.round(scores.training, 6).tolist(),
        "remarks": [scores.remark(k + 1) for k in range(len(scores.training))],
        "baseline": scores.baseline,
        "commonest": scores.commonest,
        "method": scores.method,
        "best": scores.best,
        "telling": scores.telling,
        "grid": lesson.regions.shape[1:],
        "names": name_places(lesson.regions),
        "packed": {
            "places": _packed(np.rint(places.clip(0, 1) * 4095), "<u2"),
            "labels": _packed(dataset.y[drawn], "u1"),
            "lineSteps": _packed(np.diff(dataset.frame.index[drawn], prepend=0), "<i4"),
            "confusion": _packed(scores.confusion, "<i4"),
            # Little changes from one k to the next, so only the changes are sent.
            "regionSteps": _packed(np.diff(lesson.regions, axis=0, prepend=np.uint8(0)), "u1"),
            "wrongSteps": _packed(np.diff(scores.wrong.view("u1"), axis=0, prepend=0), "u1"),
        },
    }


def ballot_values(
    dataset: Dataset, experiment: Experiment, axes: tuple[str, str], at: tuple[float, float]
) -> dict[str, Any]:
    vote = ballot(dataset, experiment, axes, at)
    places = _spread_out(dataset, experiment, axes)[vote.neighbours]
    return {
        "at": vote.at,
        "places": [None if np.isnan(place).any() else place.tolist() for place in places],
        "labels": dataset.y[vote.neighbours].tolist(),
        "distances": vote.distances.tolist(),
        "tied": vote.tied_distances(),
        "shares": vote.shares.round(4).tolist(),
        "verdicts": [vote.verdict(k + 1) for k in range(len(vote.shares))],
        "units": vote.units,
        "manhattan": experiment.parameters["metric"] == "manhattan",
    }


def _spread_out(dataset: Dataset, experiment: Experiment, axes: tuple[str, str]) -> Floats:
    """Where each row is drawn: rows of one category would otherwise hide one another."""
    plane = plane_for(dataset, experiment, axes)
    jitter = np.random.default_rng(0).uniform(-0.35, 0.35, plane.points.shape)
    return np.asarray(plane.points + jitter * plane.layout.categorical)


def _packed(values: NDArray[Any], kind: str) -> str:
    return base64.b64encode(zlib.compress(values.astype(kind).tobytes(), 4)).decode()
