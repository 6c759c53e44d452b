"""Boil the real tables down to the per-class figures in summaries.json.

Only needed to change what is summarised: `python -m sample_data.summarise FOLDER`, where the
folder holds the real salt.csv, beans.csv and wine.csv.
"""

import json
import re
import sys
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from scipy.stats import norm

SUMMARIES = Path(__file__).with_name("summaries.json")
SALT_COLUMNS = [
    *("Water (%)", "Insoluble (%)", "Calcium (%)", "Magnesium (%)", "Sulfate (%)"),
    *("NaCl wet (%)", "NaCl dry (%)"),
]
BEAN_SHAPE = ["Area", "AspectRation", "Extent", "Solidity", "roundness", "ShapeFactor4"]
"""The other ten bean columns follow from these by geometry."""
FINE = [0.1, 1, 5, 10, 25, 50, 75, 90, 95, 99, 99.9]
COARSE = [10, 50, 90]
"""Some grades hold only a dozen salt samples, which finer percentiles would spell out."""


def summarise(rows: pd.DataFrame, labels: "pd.Series[str]", percents: list[Any]) -> dict[str, Any]:
    """Per class: how often samples repeat, percentiles, and correlations of normal scores."""
    classes = {}
    for label, members in rows.groupby(labels):
        distinct = members.drop_duplicates()
        scores = norm.ppf(distinct.rank() / (len(distinct) + 1))
        repeats = members.value_counts().value_counts().sort_index()
        classes[label] = {
            "samples_by_copies": dict(zip(repeats.index.astype(str), repeats, strict=True)),
            "percentiles": [
                [float(f"{value:.5g}") for value in np.percentile(distinct[name], percents)]
                for name in rows
            ],
            "correlations": np.corrcoef(np.transpose(scores)).round(3).tolist(),
        }
    return {"columns": list(rows), "percents": percents, "classes": classes}


def main(folder: Path) -> None:
    salt = pd.read_csv(folder / "salt.csv", header=0, names=["Sample", *SALT_COLUMNS, "Grade"])
    beans = pd.read_csv(folder / "beans.csv", sep=";")
    wine = pd.read_csv(folder / "wine.csv")
    analysis = salt[SALT_COLUMNS].drop(columns="NaCl wet (%)")
    summaries = {
        "salt": {
            "source": "PT Garam Sumenep's records, as studied by Rochman et al. 2024, "
            "doi 10.18280/mmep.110417",
            **summarise(analysis, salt["Grade"], COARSE),
        },
        "beans": {
            "source": "Dry Bean, Koklu and Ozkan 2020, doi 10.24432/C50S4B, CC BY 4.0",
            **summarise(beans[BEAN_SHAPE], beans["Class"], FINE),
        },
        "wine": {
            "source": "Wine Quality, Cortez, Cerdeira, Almeida, Matos and Reis 2009, "
            "doi 10.24432/C56S3T, CC BY 4.0",
            **summarise(wine.drop(columns="colour"), wine["colour"], FINE),
        },
    }
    text = json.dumps(summaries, indent=1)
    one_list_a_line = re.sub(r"\[[^\[\]]*\]", lambda found: json.dumps(json.loads(found[0])), text)
    SUMMARIES.write_text(one_list_a_line + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
