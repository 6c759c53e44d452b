"""How a model is declared."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from assay.arrays import Floats
from assay.errors import AssayError, unknown
from assay.models.parameters import Parameter, Settings, Value
from assay.models.preparation import Layout, Needs

Estimator = Any
"""A scikit-learn classifier with `predict_proba`. If its `fit` takes `groups`, it gets them."""


@dataclass(frozen=True)
class Context:
    """What a model may know, beside its parameters, when it is built."""

    layout: Layout
    """The columns that it will be given, after preparation."""
    seed: int = 0
    scale: str = "standard"
    impute: str = "median"
    lasting: bool = False
    """Whether it may be saved. Later releases must then fit it to the same answers."""


@dataclass(frozen=True)
class Shortcut:
    """Work that many settings of one model share, so that it is done once per fold."""

    base: Callable[[Settings], Settings]
    """The settings whose work serves the given ones."""
    work: Callable[[Estimator, Floats], tuple[Any, ...]]
    """Arrays with one row per test row, from the estimator fitted with the base settings."""
    finish: Callable[[tuple[Any, ...], Sequence[Settings], int], Iterator[Floats]]
    """From that work and the number of classes, the probabilities under each of the settings."""


@dataclass(frozen=True, kw_only=True)
class ModelSpec:
    name: str
    title: str
    summary: str
    """One plain sentence."""
    parameters: tuple[Parameter, ...]
    build: Callable[[Settings, Context], Estimator]
    needs: Needs = field(default_factory=Needs)
    curve: str | None = None
    """The parameter whose `tune` values make the curve of training and validation scores."""
    cost: float = 1.0
    """Rough seconds for one fit and prediction on 10,000 rows of 16 columns, at the defaults."""
    growth: float = 1.0
    """Time grows as the number of rows to this power."""
    open_ended: bool = True
    """Whether some settings make a fit run so long that it needs a process that can be ended."""
    threads: bool = False
    """Whether it fits outside the interpreter lock, so that threads do as well as processes."""
    shortcut: Shortcut | None = None

    def parameter(self, name: str) -> Parameter:
        for parameter in self.parameters:
            if parameter.name.lower() == name.lower():
                return parameter
        if not self.parameters:
            raise AssayError(f"{self.name} has no parameters, so '{name}' cannot be set.")
        raise unknown(f"{self.name} parameter", name, (p.name for p in self.parameters))

    def settings(self, given: Settings | None = None) -> dict[str, Value]:
        """Every parameter's value: the checked `given` one, or else its default."""
        settings = {parameter.name: parameter.default for parameter in self.parameters}
        for name, value in (given or {}).items():
            parameter = self.parameter(name)
            settings[parameter.name] = parameter.check(value)
        return settings

    def seconds(self, rows: int, columns: int) -> float:
        """A rough forecast of one fit and prediction."""
        return float(self.cost * (rows / 10_000) ** self.growth * max(columns, 4) / 16)
