"""The row of scores, and the line under it that says what they rest on."""

import streamlit as st

from assay.data.dataset import Dataset
from assay.evaluation.metrics import AVERAGES, METRICS, Score
from assay.evaluation.result import Evaluation
from assay.ui.text import plain
from assay.words import duration

_MEANINGS = {
    "accuracy": "The share of rows classified rightly by a model that never saw them.",
    "balanced_accuracy": "The accuracy if every class were equally common.",
    "precision": "Of the rows given a class, the share that truly have it.",
    "recall": "Of the rows that truly have a class, the share found.",
    "f1": "Precision and recall in one figure, which is high only if both are.",
    "auc": "How well the probabilities rank each class against the rest. Guessing gives 50%.",
}
_LONG_SECONDS = 8


class Headline:
    """Each call draws over the last, so the scores fill in without the page moving."""

    def __init__(self, dataset: Dataset, average: str) -> None:
        self._dataset, self._average = dataset, average
        self._tiles = dict(zip(METRICS, st.container(key="scores").columns(6), strict=True))
        self._line = st.container()
        self._latest: Evaluation | None = None

    def waiting(self, seconds: float) -> None:
        if self._latest is None:
            self._draw(dict.fromkeys(METRICS), {})
        elif not self._latest.provisional:
            return
        slow = " This is slow. Change any control to stop it; scaling or a smaller C helps most."
        self._say(f"{self._state()} {seconds:.0f} s so far.{slow * (seconds > _LONG_SECONDS)}")

    def show(self, result: Evaluation, gap: str = "") -> None:
        self._latest = result
        if result.provisional:
            self._draw(dict(result.scores(self._average)), {})
            self._say(self._state())
            return
        self._draw(dict(result.scores(self._average)), self._previous(result))
        self.explain(result, gap)

    def explain(self, result: Evaluation, gap: str) -> None:
        self._say(
            (f"**{plain(gap)}** " if gap else "")
            + f"Always answering {plain(result.commonest)} scores {result.baseline_accuracy:.1%}. "
            f":gray[{result.validation.capitalize()}, "
            f"{duration(result.fit_seconds + result.predict_seconds)} of work. "
            "Ranges are 95% intervals. "
            f"Precision to AUC are {AVERAGES[self._average]}.]"
        )

    def _state(self) -> str:
        if self._latest is None:
            return ":orange-badge[working] No fold has finished yet."
        done, total = self._latest.folds_done, self._latest.folds_total
        return f":orange-badge[provisional] {done:,} of {total:,} folds are done."

    def _say(self, text: str) -> None:
        self._line = self._line.markdown(text)

    def _draw(self, scores: dict[str, Score | None], before: dict[str, Score]) -> None:
        for name, score in scores.items():
            change = round(100 * (score.value - before[name].value), 1) if score and before else 0
            self._tiles[name] = self._tiles[name].metric(
                METRICS[name],
                f"{score.value:.1%}" if score else "…",
                f"{change:+.1f}" if change else None,
                delta_description=f"{100 * score.low:.1f}–{score.high:.1%}" if score else "…",
                help=f"{_MEANINGS[name]} The arrow is points gained since the last setting.",
            )

    def _previous(self, result: Evaluation) -> dict[str, Score]:
        """The scores of the last different setting on this table."""
        table = self._dataset.digest, self._average
        seen, experiment, scores, before = st.session_state.get("history", (None, None, {}, {}))
        if seen != table:
            before = {}
        elif experiment != result.experiment:
            before = scores
        st.session_state["history"] = table, result.experiment, result.scores(self._average), before
        return dict(before)
