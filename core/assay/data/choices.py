"""What a user may decide about a file. With the file, these two values rebuild a Dataset."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, fields
from typing import Any, Literal, Self, get_args

from assay.errors import AssayError, unknown

Kind = Literal["numeric", "categorical", "date", "text"]
Mark = Literal[".", ","]
BelowLimit = Literal["half", "limit", "zero"]

SEPARATORS = {"comma": ",", "semicolon": ";", "tab": "\t", "bar": "|", "space": " "}
MOST_BINS = 20


@dataclass(frozen=True)
class _Choices:
    def __post_init__(self) -> None:
        for field in fields(self):
            object.__setattr__(self, field.name, _frozen(getattr(self, field.name)))
        self._check()

    def _check(self) -> None:
        """Refuse values that make no sense for any file."""

    def to_dict(self) -> dict[str, Any]:
        """Plain values for JSON, which `from_dict` turns back."""
        return asdict(self)

    @classmethod
    def from_dict(cls, values: Mapping[str, Any]) -> Self:
        known = [field.name for field in fields(cls)]
        for name in values:
            if name not in known:
                raise unknown("setting", name, known)
        return cls(**values)


@dataclass(frozen=True)
class Reading(_Choices):
    """How to read a file. Whatever is None is worked out from the file."""

    sheet: str | None = None
    encoding: str | None = None
    separator: str | None = None
    """One character. A space stands for any run of blanks."""
    decimal: Mark | None = None
    skip: int | None = None
    """The lines above the header, or above the first row if there is no header."""
    header_rows: int | None = None
    footer_rows: int | None = None
    day_first: bool | None = None
    """Whether 01/02/2024 is the first of February."""
    below_limit: BelowLimit = "half"
    """The number used for a reading such as <0.01."""
    kinds: tuple[tuple[str, Kind], ...] = ()
    """Columns whose kind is not to be guessed."""
    keep_long_rows: bool = False
    """Whether a line with too many cells stays as a row without values, or the file is refused."""

    def to_dict(self) -> dict[str, Any]:
        values = super().to_dict()
        del values["keep_long_rows"]  # Only for batches, whose reading is never saved.
        return values

    def _check(self) -> None:
        separator = self.separator
        if separator is not None and not (
            len(separator) == 1 and separator.isascii() and separator not in '"\r\n\0'
        ):
            raise AssayError(f"The separator must be one character, or: {', '.join(SEPARATORS)}.")
        if self.decimal not in (None, *get_args(Mark)):
            raise AssayError("The decimal mark must be a point or a comma.")
        if self.below_limit not in get_args(BelowLimit):
            raise unknown("rule for below-limit readings", self.below_limit, get_args(BelowLimit))
        for lines in (self.skip, self.header_rows, self.footer_rows):
            if lines is not None and (not isinstance(lines, int) or lines < 0):
                raise AssayError(f"A number of lines must be 0 or more, not {lines}.")
        for _, kind in self.kinds:
            if kind not in get_args(Kind):
                raise unknown("kind of column", kind, get_args(Kind))


@dataclass(frozen=True)
class Roles(_Choices):
    """What the columns are for, and the fixes applied. Whatever is left out is guessed."""

    target: str | None = None
    group: str | None = None
    """An empty name says that there is no group column."""
    features: tuple[str, ...] | None = None
    """Exactly these columns are the features, whatever they look like."""
    drop: tuple[str, ...] = ()
    """Columns to ignore, besides those that are ignored anyway."""
    bins: int | None = None
    """Cut a numeric target into this many classes of about equal size."""
    cuts: tuple[float, ...] = ()
    """Cut a numeric target at these values. Each belongs to the class below it."""
    merge_labels: bool = True
    """Whether labels that differ only in case or spaces are one class."""

    def _check(self) -> None:
        if self.bins is not None and not 2 <= self.bins <= MOST_BINS:
            raise AssayError(f"The number of bins must be from 2 to {MOST_BINS}, not {self.bins}.")
        if self.bins and self.cuts:
            raise AssayError("Give a number of bins or the values to cut at, not both.")


def _frozen(value: Any) -> Any:
    """JSON gives lists, which cannot be hashed."""
    if isinstance(value, Mapping):
        value = list(value.items())
    return tuple(map(_frozen, value)) if isinstance(value, list | tuple) else value
