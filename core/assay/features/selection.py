"""The ways of choosing features, and the short text that names one, such as `correlation:0.9`."""

from dataclasses import dataclass, replace

from assay.data import correlation
from assay.errors import AssayError, unknown
from assay.models import model_spec
from assay.models.parameters import Number, Settings, Value
from assay.words import count

CUT_OFF = Number(
    name="cut-off",
    label="Correlation cut-off",
    help="No two kept features are more strongly correlated than this, whatever the sign.",
    default=0.9,
    low=0.01,
    high=1,
)
SIZE = Number(
    name="number of features",
    label="Features to keep",
    help="How many features, or components, are left.",
    default=8,
    low=1,
    high=1_000_000,
    whole=True,
)


@dataclass(frozen=True)
class Method:
    title: str
    summary: str
    judged: bool = False
    """Whether a model is fitted many times to make the choice, which is slow."""


METHODS = {
    "correlation": Method("Correlation filter", "Drops features that nearly repeat another."),
    "best": Method(
        "Most informative", "Keeps those with the most information gain beyond what chance gives."
    ),
    "gain": Method("Information gain", "Keeps those that say most about the class, each alone."),
    "gain-ratio": Method("Gain ratio", "Information gain, without its liking for many categories."),
    "anova": Method("ANOVA F", "Keeps those whose class means lie furthest apart."),
    "pca": Method("PCA", "Blends all the features into fewer. Each must still be measured."),
    "permutation": Method(
        "Permutation importance", "Keeps those that the model misses most when shuffled.", True
    ),
    "forward": Method("Forward selection", "Adds the most helpful feature, one at a time.", True),
    "backward": Method("Backward elimination", "Drops the least missed, one at a time.", True),
    "swarm": Method("Particle swarm", "Tries many sets at once, drifting towards the best.", True),
}


@dataclass(frozen=True)
class Selection:
    method: str
    amount: float | None = None
    """The filter's cut-off, or else how many to keep. Without one, the swarm decides."""
    measure: correlation.Method = "pearson"
    judge: str = ""
    """The model whose score guides a judged method. Empty for the experiment's own."""
    settings: tuple[tuple[str, Value], ...] = ()
    """The judge's parameters that differ from its defaults."""

    @classmethod
    def parse(cls, text: str) -> "Selection":
        """From `correlation:0.9:spearman`, `best:8`, `forward:8:knn:k=15` and the like."""
        method, *parts = (part.strip() for part in str(text).split(":"))
        method = method.lower()
        if method not in METHODS:
            raise unknown("selection method", method, METHODS)
        amount, extras = (parts[0] if parts else ""), parts[1:]
        if method == "correlation":
            measure = ":".join(extras).lower() or "pearson"
            if measure not in correlation.METHODS:
                raise unknown("correlation method", measure, correlation.METHODS)
            return cls(method, float(CUT_OFF.check(amount or CUT_OFF.default)), measure)
        if (extras and not METHODS[method].judged) or not (amount or method == "swarm"):
            raise AssayError(f"Write '{method}' with the number to keep, as in {method}:8.")
        selection = cls(method, int(SIZE.check(amount)) if amount else None)
        if not extras:
            return selection
        return selection.judged_by(extras[0], dict(each.partition("=")[::2] for each in extras[1:]))

    def __str__(self) -> str:
        parts = [self.method, "" if self.amount is None else str(self.amount)]
        parts += [self.measure] * (self.measure != "pearson")
        parts += [self.judge, *(f"{name}={value}" for name, value in self.settings)]
        return ":".join(parts).rstrip(":")

    @property
    def judged(self) -> bool:
        return METHODS[self.method].judged

    @property
    def title(self) -> str:
        name = METHODS[self.method].title
        if self.method == "correlation":
            measure = "" if self.measure == "pearson" else f" ({self.measure.title()})"
            return f"{name} at {self.amount:g}{measure}"
        if self.judge:
            name += f" with {model_spec(self.judge).title}"
        noun = "component" if self.method == "pca" else "feature"
        return f"{name}, {count(int(self.amount), noun)}" if self.amount else name

    def judged_by(self, model: str, parameters: Settings) -> "Selection":
        """With this model as the judge, if one is needed and none is named yet."""
        if self.judge or not self.judged:
            return self
        spec = model_spec(model)
        defaults = spec.settings()
        changed = [
            item for item in spec.settings(parameters).items() if item not in defaults.items()
        ]
        return replace(self, judge=model, settings=tuple(changed))
