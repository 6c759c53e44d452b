"""How few features are enough: accuracy against their number, and the set to take."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from assay.data.correlation import Method
from assay.data.dataset import Dataset
from assay.evaluation.comparing.pairing import lead_over_baseline
from assay.evaluation.experiment import Experiment
from assay.evaluation.fitting import layout_for
from assay.evaluation.metrics import Score
from assay.evaluation.reducing.choices import associations, candidates
from assay.evaluation.reducing.trials import Trial, all_trials, are_ready
from assay.evaluation.running.cache import cached
from assay.evaluation.sampling import rows_within, sample, waiting_seconds
from assay.features.derived import Derived
from assay.features.selection import METHODS, Selection
from assay.words import count

QUICK_METHODS = ("correlation", "best", "forward")
QUICK_JUDGE = "bayes"
"""One fit of naive Bayes scores every set, and what helps it usually helps other models too."""
ALL_FEATURES = "All features"
SIZES = (1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 15, 20, 30, 50, 100)
LARGEST_SEARCHED = 20
PATIENCE_SECONDS, _SAMPLE_SECONDS = 12, 5
_CUT_OFFS = (0.9, 0.8, 0.95, 0.7, 0.6, 0.5, 0.85, 0.75, 0.98, 0.99, 0.4, 0.3, 0.2)


def unreduced(experiment: Experiment) -> Experiment:
    """The same model and folds on all the table's own features: the 'before' of every change."""
    return replace(experiment, features=None, derived=(), select=None, keep=())


def curve_experiments(
    dataset: Dataset,
    experiment: Experiment,
    methods: Sequence[str] = QUICK_METHODS,
    judge: str = QUICK_JUDGE,
    measure: Method = "pearson",
) -> list[Experiment]:
    """All features, then each method at a range of sizes. An empty `judge` is the model itself."""
    columns = len(layout_for(dataset, experiment).names)
    selections = []
    for method in methods:
        amounts: Sequence[float | None]
        if method == "correlation":
            amounts = _telling_cut_offs(dataset, candidates(dataset, experiment), measure)
        elif method == "swarm":
            amounts = [None]
        elif method == "pca":
            amounts = [size for size in SIZES if size <= min(columns, len(dataset) // 2, 30)]
        else:
            most = min(columns - 1, LARGEST_SEARCHED if METHODS[method].judged else columns)
            amounts = [size for size in SIZES if len(experiment.keep) <= size <= most]
        selections += [selection_for(method, amount, judge, measure) for amount in amounts]
    return [unreduced(experiment), *(replace(experiment, select=str(each)) for each in selections)]


def selection_for(method: str, amount: float | None, judge: str, measure: Method) -> Selection:
    """A selection with those of these settings that its method has a use for."""
    selection = Selection(method, amount, measure if method == "correlation" else "pearson")
    return selection.judged_by(judge, {}) if judge else selection


@cached
def _telling_cut_offs(dataset: Dataset, experiment: Experiment, measure: Method) -> list[float]:
    """One cut-off for each number of features that the filter can leave, the usual ones first."""
    known, found = associations(dataset, experiment, measure), dict[int, float]()
    for cut_off in _CUT_OFFS if len(known.names) <= SIZES[-1] else (0.9, 0.7, 0.5):
        found.setdefault(len(known.filter(cut_off, experiment.keep, explain=False).kept), cut_off)
    found.pop(len(known.names), None)
    return sorted(found.values())


def stand_ins(dataset: Dataset, experiments: Sequence[Experiment]) -> list[Experiment]:
    """Experiments without selection that take about as long to score, for forecasts."""
    found = []
    for experiment in experiments:
        selection, names = experiment.selection, layout_for(dataset, experiment).names
        size = len(names)
        if selection:
            amount = selection.amount or 0.5
            size = int(amount if amount >= 1 else max(amount**2 * size, 1))
        found.append(replace(experiment, features=names[:size], select=None))
    return found


def affordable_trials(
    dataset: Dataset, experiments: Sequence[Experiment]
) -> tuple[list[Trial], str]:
    """For a report, where nobody can be asked: on a sample if need be, with a note that says so."""
    scored, alike = dataset, stand_ins(dataset, experiments)
    if not are_ready(dataset, experiments) and waiting_seconds(dataset, alike) > PATIENCE_SECONDS:
        scored = sample(dataset, rows_within(dataset, alike, _SAMPLE_SECONDS))
    note = f"These are estimates, from a sample of {len(scored):,} of the {len(dataset):,} rows."
    return all_trials(scored, experiments), note * (len(scored) < len(dataset))


def with_and_without(experiment: Experiment, column: Derived) -> list[Experiment]:
    """A small tree and a flexible model, each on a column's sources and then with the column."""
    without = replace(unreduced(experiment), features=column.sources)
    added = replace(without, features=(*column.sources, column.name), derived=[column])
    models = {"cart": {"max_depth": 5, "max_leaves": 16}, "knn": {"k": 25}}
    return [each.with_model(*model) for model in models.items() for each in (without, added)]


def method_title(trial: Trial) -> str:
    selection = trial.experiment.selection
    return METHODS[selection.method].title if selection else ALL_FEATURES


def set_title(experiment: Experiment) -> str:
    if experiment.selection:
        return experiment.selection.title
    return ALL_FEATURES if experiment == unreduced(experiment) else "Your own choice"


def standard_error(score: Score) -> float:
    return (score.high - score.low) / (2 * 1.96)


@dataclass(frozen=True)
class Curve:
    trials: tuple[Trial, ...]
    """The first is that of all the features."""

    @property
    def contenders(self) -> list[Trial]:
        """Components need every feature measured, so they compete only among themselves."""
        subsets = [trial for trial in self.trials if not trial.experiment.projects]
        return subsets if len(subsets) > 1 else list(self.trials)

    @property
    def best(self) -> Trial:
        return max(self.contenders, key=lambda trial: (trial.result.accuracy.value, -trial.size))

    @property
    def floor(self) -> float:
        """One standard error below the best accuracy."""
        return self.best.result.accuracy.value - standard_error(self.best.result.accuracy)

    @property
    def fewest(self) -> Trial:
        """The smallest set within one standard error of the best. Of several, the most accurate."""
        floor = self.floor
        near = [trial for trial in self.contenders if trial.result.accuracy.value >= floor]
        return min(near, key=lambda trial: (trial.size, -trial.result.accuracy.value))

    @property
    def methods(self) -> list[str]:
        selections = (trial.experiment.selection for trial in self.trials)
        return list(dict.fromkeys(selection.method for selection in selections if selection))

    @property
    def beats_guessing(self) -> bool:
        lead = lead_over_baseline(self.best.result)
        return lead.value > 0 and lead.clear

    @property
    def reduces(self) -> bool:
        """Whether there is a smaller set worth taking."""
        return self.beats_guessing and self.fewest.size < self.trials[0].size

    @property
    def verdict(self) -> str:
        fewest, whole = self.fewest, self.trials[0]
        score, everything = fewest.result.accuracy, whole.result.accuracy.value
        if not self.beats_guessing:
            return (
                f"No set clearly beats always answering {whole.result.commonest}, which scores "
                f"{whole.result.baseline_accuracy:.1%}."
            )
        if not self.reduces:
            return f"No smaller set holds the {everything:.1%} of all {whole.size:,} features."
        size = count(fewest.size, "component" if fewest.experiment.projects else "feature")
        return (
            f"{size} {'is' if fewest.size == 1 else 'are'} enough: {score.value:.1%}, "
            f"against {everything:.1%} with all {whole.size:,}."
        )

    @property
    def caution(self) -> str:
        if not self.reduces:
            return ""
        return (
            f"{set_title(self.fewest.experiment)}: the smallest set within one standard error of "
            f"the best. Each fold chose its own features, "
            f"but this point was picked from {len(self.contenders)} on the same folds, so its "
            "score is a little optimistic."
        )
