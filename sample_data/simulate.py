"""Simulated salt, beans and wine, drawn from the per-class figures in summaries.json."""

import json
from typing import Any

import numpy as np
import pandas as pd
from numpy.random import RandomState
from scipy.interpolate import make_interp_spline
from scipy.stats import norm

from sample_data.summarise import SALT_COLUMNS, SUMMARIES

WINE_DECIMALS = {"chlorides": 3, "density": 5, "residual sugar": 1, "alcohol": 1} | {
    "fixed acidity": 1,
    "free sulfur dioxide": 0,
    "total sulfur dioxide": 0,
    "quality": 0,
}


def salt(random: RandomState) -> pd.DataFrame:
    """Analyses that never add up to more than 100%, with wet NaCl = dry NaCl × dry matter."""
    rows = _draw("salt", "Grade", random).round(2)
    dry_matter = 1 - rows["Water (%)"] / 100
    impurities = rows[SALT_COLUMNS[1:5]].sum(axis=1)
    room = np.floor(100 * (100 - impurities / dry_matter) - 1) / 100
    rows["NaCl dry (%)"] = np.minimum(rows["NaCl dry (%)"], room)
    rows["NaCl wet (%)"] = (rows["NaCl dry (%)"] * dry_matter).round(2)
    rows["Sample"] = np.arange(1, len(rows) + 1)
    return rows[["Sample", *SALT_COLUMNS, "Grade"]]


def beans(random: RandomState) -> pd.DataFrame:
    """Six drawn measures of shape, and the ten that geometry derives from them."""
    drawn = _draw("beans", "Class", random)
    area, aspect = drawn["Area"].round(), drawn["AspectRation"].clip(lower=1.01)
    ratios = drawn[["Solidity", "roundness", "ShapeFactor4"]].clip(upper=0.9999)
    major = np.sqrt(4 * area * aspect / (np.pi * ratios["ShapeFactor4"]))
    diameter = np.sqrt(4 * area / np.pi)
    return pd.DataFrame(
        {
            "Area": area,
            "Perimeter": np.sqrt(4 * np.pi * area / ratios["roundness"]),
            "MajorAxisLength": major,
            "MinorAxisLength": major / aspect,
            "AspectRation": aspect,
            "Eccentricity": np.sqrt(1 - aspect**-2),
            "ConvexArea": (area / ratios["Solidity"]).round(),
            "EquivDiameter": diameter,
            "Extent": drawn["Extent"],
            "Solidity": ratios["Solidity"],
            "roundness": ratios["roundness"],
            "Compactness": diameter / major,
            "ShapeFactor1": major / area,
            "ShapeFactor2": area / major**3,
            "ShapeFactor3": (diameter / major) ** 2,
            "ShapeFactor4": ratios["ShapeFactor4"],
            "Class": drawn["Class"],
        }
    )


def wine(random: RandomState) -> pd.DataFrame:
    """Readings as coarse as the laboratory's, with free sulfur dioxide part of the total."""
    rows = _draw("wine", "colour", random)
    rows = rows.round(dict.fromkeys(rows.columns[:-1], 2) | WINE_DECIMALS)
    rows["free sulfur dioxide"] = np.minimum(
        rows["free sulfur dioxide"], rows["total sulfur dioxide"]
    )
    rows["quality"] = rows["quality"].clip(3, 9)
    return rows


def _draw(table: str, target: str, random: RandomState) -> pd.DataFrame:
    """Every class of one table, with as many rows and as many copies as the real file has."""
    summary = json.loads(SUMMARIES.read_text(encoding="utf-8"))[table]
    parts = []
    for label, figures in summary["classes"].items():
        tally = figures["samples_by_copies"]
        copies = random.permutation(np.repeat(list(map(int, tally)), list(tally.values())))
        samples = _samples(figures, summary["percents"], len(copies), random)
        part = pd.DataFrame(samples.repeat(copies, axis=0), columns=summary["columns"])
        parts.append(part.assign(**{target: label}))
    rows = pd.concat(parts)
    return rows.iloc[random.permutation(len(rows))].reset_index(drop=True)


def _samples(
    figures: dict[str, Any], percents: list[float], size: int, random: RandomState
) -> np.ndarray:
    """A Gaussian copula: correlated normal scores, each bent to its column's percentiles."""
    mixing = np.linalg.cholesky(figures["correlations"])
    scores = (random.standard_normal((size, len(mixing))) @ mixing.T).clip(-3.3, 3.3)
    knots = norm.ppf(np.divide(percents, 100))
    columns = [
        make_interp_spline(knots, percentiles, k=1)(column)
        for column, percentiles in zip(scores.T, figures["percentiles"], strict=True)
    ]
    # A long lower tail may cross zero, which no reading does.
    return np.column_stack([np.abs(column) for column in columns])
