"""A file as typed columns, before any of them has a role."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

import pandas as pd

from assay.data.choices import Kind, Reading
from assay.data.findings import Finding
from assay.errors import unknown

ODD_CELL = ("line", "column", "typed", "status", "limit")
"""The status is 'below' or 'above' a limit, 'unreadable' for a stray word, or 'missing' for n/a."""


@dataclass(frozen=True, eq=False)
class Table:
    """Every row of a file, indexed by its line.

    Numeric columns are float64 with NaN for missing, categorical ones are pandas categories
    of strings, dates are datetime64 and free text is str.
    """

    name: str
    frame: pd.DataFrame
    kinds: Mapping[str, Kind]
    units: Mapping[str, str] = field(default_factory=dict)
    odd_cells: pd.DataFrame = field(default_factory=lambda: pd.DataFrame(columns=ODD_CELL))
    """A row for each cell of a numeric or date column that held anything but a plain value:
    its `line` and `column`, what was `typed`, its `status` and, for `<0.01`, the `limit`."""
    findings: tuple[Finding, ...] = ()
    format: str = "frame"
    reading: Reading = field(default_factory=Reading)
    """What the user asked for. `read_table(content, reading, name=name)` gives this table again."""
    detected: Reading = field(default_factory=Reading)
    """What was used: `reading` with the gaps that apply to this format filled in."""
    content: bytes | None = field(default=None, repr=False)
    """The file itself, or None if the table came from a DataFrame."""
    sheets: tuple[str, ...] = ()
    declared: Mapping[str, str] = field(default_factory=dict)
    """Roles that the file itself states: 'target' or 'ignored'."""
    long_rows: Mapping[int, tuple[str, ...]] = field(default_factory=dict)
    """The cells of each line that has too many. Its row in `frame` holds no readings."""

    def __len__(self) -> int:
        return len(self.frame)

    @property
    def notes(self) -> tuple[str, ...]:
        return tuple(finding.text for finding in self.findings if finding.level != "detail")

    def find(self, name: str) -> str:
        return find_column(name, self.kinds)


def find_column(name: str, names: Iterable[str]) -> str:
    """The column that a user means, forgiving case and stray spaces."""
    known = names if isinstance(names, Mapping) else list(names)
    if name in known:
        return name
    wanted = str(name).casefold().split()
    alike = [other for other in known if other.casefold().split() == wanted]
    if len(alike) != 1:
        raise unknown("column", name, known)
    return alike[0]
