"""How a model did on samples that it had not seen, in words for someone at the bench."""

from dataclasses import dataclass

from assay.evaluation.result import Evaluation
from assay.lab.calibration import Calibration


@dataclass(frozen=True)
class TrackRecord:
    accuracy: float
    low: float
    high: float
    commonest: str
    baseline: float
    samples: int
    """Separate samples: copies, and rows of one group, count once."""
    review_share: float
    """The share of samples with more than one plausible grade."""

    @property
    def sentences(self) -> tuple[str, ...]:
        said = [
            f"On samples it had not seen, this model was right {_times(self.accuracy)} "
            f"(likely range {self.low * 100:.0f} to {self.high * 100:.0f}).",
            f"Always answering {self.commonest} would be right {_times(self.baseline)}.",
            f"It could not narrow a sample down to one grade {_times(self.review_share)}.",
        ]
        if self.low <= self.baseline:
            said.append("It is not clearly better than always giving that one answer.")
        return tuple(said)


def track_record(result: Evaluation, calibration: Calibration) -> TrackRecord:
    sets = calibration.plausible(calibration.probabilities(result.probabilities))
    return TrackRecord(
        result.accuracy.value,
        result.accuracy.low,
        result.accuracy.high,
        result.commonest,
        result.baseline_accuracy,
        len(set(result.groups.tolist())),
        float((sets.sum(axis=1) != 1).mean()),
    )


def _times(share: float) -> str:
    """Rounding never turns 'nearly always' into 'always'."""
    if 0.995 <= share < 1:
        return "more than 99 times in 100"
    if 0 < share < 0.015:
        return "about once in 100" if share > 0.005 else "less than once in 100"
    return f"{share * 100:.0f} times in 100"
