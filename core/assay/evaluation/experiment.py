"""Everything that decides a score, apart from the data, as one frozen value."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, fields, replace
from functools import cached_property
from typing import Any

from assay.errors import AssayError, unknown
from assay.features.derived import Derived
from assay.features.selection import Selection
from assay.models import model_spec
from assay.models.parameters import Choice, Number, Settings
from assay.models.preparation import IMPUTERS, SCALES
from assay.models.spec import ModelSpec

SCALE = Choice(
    name="scale",
    label="Scaling",
    help="Puts features on one footing, so that large units do not drown small ones. Trees "
    "need no scaling, and ignore it.",
    default="standard",
    options=SCALES,
)
IMPUTE = Choice(
    name="impute",
    label="Fill missing values from",
    help="The training rows' median, or the mean of the five most similar training rows.",
    default="median",
    options=IMPUTERS,
)
FOLDS = Number(
    name="folds",
    label="Folds",
    help="Each fold in turn is scored by a model that learned from the others.",
    default=10,
    low=2,
    high=1_000_000,
    whole=True,
    words=("loo",),
)
HOLDOUT = Number(
    name="holdout",
    label="Share held out",
    help="One split in place of folds: this share of the rows is scored.",
    default=0.2,
    low=0.01,
    high=0.9,
    stops=(0.1, 0.15, 0.2, 0.25, 0.3, 0.4, 0.5),
)
COPIES = Choice(
    name="copies",
    label="Copies of a row",
    help="A model tested on a copy of a training row looks better than it is. Auto keeps copies "
    "in one fold, unless equal rows are just what chance gives.",
    default="auto",
    options={"auto": "Auto", "together": "Together", "apart": "Apart"},
)
SEED = Number(
    name="seed",
    label="Seed",
    help="Decides how rows are dealt into folds. The same seed gives the same result.",
    default=1,
    low=0,
    high=999_999,
    whole=True,
)
PLAIN_SETTINGS = ("model", "select", "scale", "impute", "folds", "holdout", "copies", "seed")
"""The fields of an Experiment that one word or number sets, in a link or as an option."""


@dataclass(frozen=True, eq=False)
class Experiment:
    """Values are checked and put in their one proper form, so equal experiments compare equal."""

    model: str = "knn"
    parameters: Settings = field(default_factory=dict)
    features: Sequence[str] | None = None
    """None for all of the dataset's features and all derived columns."""
    derived: Sequence[Derived] = ()
    select: str | None = None
    """How each fold cuts the features down, such as `correlation:0.9`, `best:8` or `pca:4`."""
    scale: str = "standard"
    impute: str = "median"
    folds: int | str = 10
    holdout: float | None = None
    """A share of the rows, which takes the place of `folds`."""
    copies: str = "auto"
    seed: int = 1
    keep: Sequence[str] = ()
    """Features that selection may not drop."""

    def __post_init__(self) -> None:
        proper: dict[str, object] = {
            option.name: option.check(getattr(self, option.name))
            for option in (SCALE, IMPUTE, FOLDS, COPIES, SEED)
        }
        if self.holdout is not None:
            proper |= {"holdout": HOLDOUT.check(self.holdout), "folds": FOLDS.default}
        if self.features is not None:
            names = [self.features] if isinstance(self.features, str) else self.features
            proper["features"] = tuple(dict.fromkeys(names))
        proper["select"] = str(Selection.parse(self.select)) if self.select else None
        proper["keep"] = tuple(sorted({self.keep} if isinstance(self.keep, str) else {*self.keep}))
        settings = self.spec.settings(self.parameters)
        idle = {p.name: p.default for p in self.spec.parameters if not p.applies(settings)}
        proper |= {"parameters": settings | idle, "derived": tuple(dict.fromkeys(self.derived))}
        for name, value in proper.items():
            object.__setattr__(self, name, value)

    @property
    def spec(self) -> ModelSpec:
        return model_spec(self.model)

    @property
    def selection(self) -> Selection | None:
        """What `select` says, judged by this experiment's model unless it names another."""
        if self.select is None:
            return None
        return Selection.parse(self.select).judged_by(self.model, self.parameters)

    @property
    def projects(self) -> bool:
        """Whether the model gets principal components in place of features."""
        return self.select is not None and self.select.startswith("pca")

    @property
    def title(self) -> str:
        """The model's title, and the parameters that differ from its defaults."""
        defaults = self.spec.settings()
        changed = [
            f"{name} = {value:g}" if isinstance(value, float) else f"{name} = {value}"
            for name, value in self.parameters.items()
            if value != defaults[name]
        ]
        return ", ".join([self.spec.title, *changed])

    def with_parameters(self, **parameters: object) -> "Experiment":
        return replace(self, parameters={**self.parameters, **parameters})

    def with_model(self, model: str, parameters: Settings | None = None) -> "Experiment":
        """Another model on the same features, preparation and folds."""
        return replace(self, model=model, parameters=parameters or {})

    def to_dict(self) -> dict[str, Any]:
        """Plain values, ready for JSON."""
        values = {each.name: getattr(self, each.name) for each in fields(self)}
        return values | {"derived": [asdict(column) for column in self.derived]}

    @classmethod
    def from_dict(cls, values: Mapping[str, Any]) -> "Experiment":
        try:
            known = [each.name for each in fields(cls)]
            if strange := [name for name in values if name not in known]:
                raise unknown("setting", strange[0], known)
            derived = [Derived(**column) for column in values.get("derived", ())]
            return cls(**{**values, "derived": derived})
        except (TypeError, AttributeError) as error:
            raise AssayError("These settings are not in the form that Assay writes.") from error

    @cached_property
    def _key(self) -> str:
        return json.dumps(self.to_dict())

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Experiment) and self._key == other._key

    def __hash__(self) -> int:
        return hash(self._key)
