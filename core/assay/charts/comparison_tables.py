"""The tables of a comparison, the same on the page, at the command line and in the report."""

from collections import Counter
from collections.abc import Mapping, Sequence

import pandas as pd

from assay.data.dataset import Dataset
from assay.evaluation.comparing.comparison import FOLD_COUNTS, Comparison, Row
from assay.evaluation.comparing.pairing import difference
from assay.evaluation.comparing.tuning_plan import VOTERS, Plan
from assay.evaluation.experiment import Experiment
from assay.evaluation.metrics import AVERAGES, METRICS, Score
from assay.words import count, duration

STANDINGS = ("Best", "Cannot be told from the best", "Clearly behind")


def standing(comparison: Comparison) -> list[str]:
    return [STANDINGS[1 + gap.clear if place else 0] for place, gap in enumerate(comparison.gaps)]


def with_interval(score: Score) -> str:
    return f"{score.value:.1%} ({score.low * 100:.1f}–{score.high * 100:.1f})"


def scores_table(comparison: Comparison, average: str = "weighted") -> pd.DataFrame:
    """For reading."""
    return pd.DataFrame(
        {
            "Model": row.name,
            **{METRICS[name]: with_interval(row.result.scores(average)[name]) for name in METRICS},
            "Fit": duration(row.result.fit_seconds / row.result.folds_total),
            "Predict": duration(row.result.predict_seconds / row.result.folds_total),
        }
        for row in comparison.rows
    )


def method(dataset: Dataset, comparison: Comparison, average: str = "weighted") -> str:
    """What a reader of `scores_table` must know."""
    result = comparison.rows[0].result
    return (
        f"Predicting {dataset.target} for {count(len(result.rows), 'row')}: {result.validation}, "
        f"seed {result.experiment.seed}. Brackets hold 95% intervals. Precision, recall, F1 and "
        f"AUC are {AVERAGES[average]}. Times are for one fold."
    )


def numbers_table(
    dataset: Dataset, comparison: Comparison, average: str, remarks: Sequence[str] = ()
) -> pd.DataFrame:
    """For a spreadsheet: every figure in a cell of its own, with scores as fractions."""
    records, note = [], " ".join([dataset.caveat, *remarks]).strip()
    for row, gap, place in zip(comparison.rows, comparison.gaps, standing(comparison), strict=True):
        result = row.result
        record: dict[str, object] = {"model": row.name, "settings": row.settings, "standing": place}
        for name, score in (result.scores(average) | {"gap_to_best": gap}).items():
            record |= {name: score.value, f"{name}_low": score.low, f"{name}_high": score.high}
        record |= {
            "p": gap.p,
            "baseline_accuracy": result.baseline_accuracy,
            "fit_seconds_per_fold": result.fit_seconds / result.folds_total,
            "predict_seconds_per_fold": result.predict_seconds / result.folds_total,
            "validation": result.validation,
            "rows": len(result.rows),
        }
        records.append(record | ({"note": note} if note else {}))
    return pd.DataFrame(records)


def pairs_table(comparison: Comparison, against: Row) -> pd.DataFrame:
    """Each other row's accuracy less that of `against`."""
    gaps = {
        r.name: difference(r.result, against.result) for r in comparison.rows if r is not against
    }
    return pd.DataFrame(
        {
            "Model": name,
            "Difference in accuracy": str(gap),
            "p": f"{gap.p:.3f}" if gap.p >= 0.001 else "under 0.001",
            "In words": f"Clearly {'better' if gap.value > 0 else 'worse'}"
            if gap.clear
            else "Cannot be told apart",
        }
        for name, gap in gaps.items()
    )


def fold_counts_table(
    comparison: Comparison, scores: Mapping[tuple[Experiment, int], Score | None]
) -> pd.DataFrame:
    """The accuracy of each untuned row under 5, 10 and 20 folds. None stands for a failure."""

    def cell(key: tuple[Experiment, int]) -> str:
        if score := scores.get(key):
            return with_interval(score)
        return "failed" if key in scores else ""

    return pd.DataFrame(
        {"Model": row.name, **{f"{n} folds": cell((row.experiment, n)) for n in FOLD_COUNTS}}
        for row in comparison.rows
        if not row.tuned
    )


def tuning_table(comparison: Comparison) -> pd.DataFrame:
    """What each search tried and found."""
    return pd.DataFrame(
        {
            "Model": row.name,
            "Accuracy": with_interval(row.result.accuracy),
            "Settings to use": row.settings,
            "Folds that agree": f"{Counter(tuned.by_fold)[tuned.best]} of {len(tuned.by_fold)}",
            "Tried": _tried(tuned.plan),
        }
        for row in comparison.rows
        if (tuned := row.tuned)
    )


def _tried(plan: Plan) -> str:
    if plan.voters:
        return f"the best {VOTERS} of {len(plan.voters)} models"
    return count(plan.rounds[0].settings, "setting")
