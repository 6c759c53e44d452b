"""A model's parameters, declared as data. Widgets, `--set` and sweeps all derive from them."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

from assay.errors import AssayError

T = TypeVar("T")
Value = int | float | str
Settings = Mapping[str, Any]


@dataclass(frozen=True, kw_only=True)
class Parameter:
    name: str
    label: str
    help: str
    default: Value
    only_when: tuple[str, tuple[str, ...]] | None = None
    """Another parameter and those of its values under which this one has an effect."""
    advanced: bool = False
    """Kept out of sight until asked for."""
    tune: tuple[Value, ...] = ()
    """Values worth trying in a search, or along a curve."""

    @property
    def allowed(self) -> str:
        """What may be given, as the end of a sentence."""
        raise NotImplementedError

    def _read(self, text: str) -> Value | None:
        raise NotImplementedError

    def check(self, value: object) -> Value:
        """The value in its one proper form, from a typed or a Python spelling of it."""
        read = self._read(str(value).strip())
        if read is None:
            raise AssayError(f"{self.name} must be {self.allowed}, not '{value}'.")
        return read

    def applies(self, settings: Settings) -> bool:
        return self.only_when is None or settings[self.only_when[0]] in self.only_when[1]


@dataclass(frozen=True, kw_only=True)
class Number(Parameter):
    low: float
    high: float
    whole: bool = False
    words: tuple[str, ...] = ()
    """Words accepted in place of a number, such as 'none' for no limit."""
    stops: tuple[Value, ...] = ()
    """The slider's positions, when they are not every whole number from `low` to `high`."""
    counts_rows: bool = False
    """Whether it is a number of training rows, and so is held to what a fold has."""

    @property
    def allowed(self) -> str:
        number = f"a {'whole ' * self.whole}number from {self.low:g} to {self.high:g}"
        return " or ".join([number, *self.words])

    def _read(self, text: str) -> Value | None:
        if text.lower() in self.words:
            return text.lower()
        try:
            number = float(text)
        except ValueError:
            return None
        if not self.low <= number <= self.high or (self.whole and not number.is_integer()):
            return None
        return int(number) if self.whole else number


@dataclass(frozen=True, kw_only=True)
class Choice(Parameter):
    options: Mapping[str, str]
    """Each value with the words shown for it."""

    @property
    def allowed(self) -> str:
        return f"one of {', '.join(self.options)}"

    def _read(self, text: str) -> Value | None:
        return text.lower() if text.lower() in self.options else None


@dataclass(frozen=True, kw_only=True)
class Several(Choice):
    """Two or more of the options, held as one comma-separated string."""

    @property
    def allowed(self) -> str:
        return f"two or more of {', '.join(self.options)}, with commas between"

    def _read(self, text: str) -> Value | None:
        chosen = {word.strip() for word in text.lower().split(",")}
        if len(chosen) < 2 or not chosen <= set(self.options):
            return None
        return ",".join(option for option in self.options if option in chosen)


@dataclass(frozen=True, kw_only=True)
class Sizes(Parameter):
    """A short list of whole numbers, held as a string such as '17-12-3'."""

    longest: int
    high: int

    @property
    def allowed(self) -> str:
        return f"up to {self.longest} whole numbers from 1 to {self.high}, such as {self.default}"

    def _read(self, text: str) -> Value | None:
        sizes = text.replace(",", " ").replace("-", " ").split()
        if not 0 < len(sizes) <= self.longest or text.startswith("-"):
            return None
        if not all(size.isdecimal() and 1 <= int(size) <= self.high for size in sizes):
            return None
        return "-".join(str(int(size)) for size in sizes)


def decades(low: float, high: float) -> tuple[float, ...]:
    """Slider stops that run 1, 3, 10, 30 and so on, between two powers of ten."""
    powers = range(round(math.log10(low)), round(math.log10(high)))
    return (*(float(f"{lead}e{power}") for power in powers for lead in (1, 3)), float(high))


CLASS_WEIGHT = Choice(
    name="class_weight",
    label="Class weights",
    help="Balanced makes a mistake on a rare class cost more, so that it is not ignored.",
    default="none",
    options={"none": "Equal", "balanced": "Balanced"},
    advanced=True,
)


def optional(value: T) -> T | None:
    """scikit-learn's None for the word 'none'."""
    return None if value == "none" else value
