"""A table at a glance, for the Data page and `assay inspect`."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd

from assay.data.choices import SEPARATORS
from assay.data.dataset import Column
from assay.data.identifiers import naming
from assay.data.table import Table
from assay.words import count


def how_it_was_read(table: Table) -> str:
    """Such as 'text, cp1252, semicolons, decimal comma, header on line 3'."""
    used = table.detected
    parts = [table.format]
    if used.sheet is not None:
        parts.append(f"sheet '{used.sheet}'")
    if used.encoding:
        parts.append(used.encoding)
    if used.separator:
        names = {sign: f"{name}s" for name, sign in SEPARATORS.items()}
        parts.append(f"separated by {names.get(used.separator, used.separator)}")
    if used.separator or used.decimal == ",":
        parts.append(f"decimal {'comma' if used.decimal == ',' else 'point'}")
    if used.header_rows is not None and used.skip is not None:
        rows = "" if used.header_rows == 1 else f" of {used.header_rows} rows"
        parts.append(f"header{rows} on line {used.skip + 1}" if used.header_rows else "no header")
    if used.footer_rows:
        parts.append(f"{count(used.footer_rows, 'footer row')} left out")
    return ", ".join(parts)


def rows_as_typed(
    table: Table,
    lines: "pd.Index[int] | None" = None,
    names: list[str] | None = None,
    *,
    mixed: bool = False,
) -> pd.DataFrame:
    """Rows by their line in the file. A cell that was no plain number shows what was typed.

    Its column becomes text, as a grid on a page needs, unless it may be `mixed` with numbers.
    """
    frame = table.frame.loc[slice(None) if lines is None else lines, names or list(table.kinds)]
    odd = table.odd_cells
    odd = odd[odd["line"].isin(frame.index) & odd["column"].isin(frame.columns)]
    for name, cells in odd.groupby("column"):
        frame[name] = frame[name].astype(object if mixed else "str")
        frame.loc[cells["line"], str(name)] = cells["typed"].to_numpy()
    return frame.rename_axis("Line")


def columns_without_roles(table: Table, target: str | None) -> list[Column]:
    """The columns of a table from which no Dataset can be made."""
    columns = []
    for name, kind in table.kinds.items():
        if name == target:
            columns.append(Column(name, kind, "target"))
        else:
            why = kind if kind in ("date", "text") else naming(name, table.frame[name]) or ""
            columns.append(Column(name, kind, "ignored" if why else "feature", reason=why))
    return columns


def describe_columns(frame: pd.DataFrame, columns: Iterable[Column]) -> list[dict[str, Any]]:
    """Plain values for JSON: an entry for each column."""
    described = []
    for column in columns:
        values = frame[column.name]
        entry: dict[str, Any] = {"name": column.name, "kind": column.kind, "role": column.role}
        if column.kind == "numeric":
            numbers = values.to_numpy()
            gaps = np.isnan(numbers)
            known = numbers[~gaps] if gaps.any() else numbers
            entry["missing"] = len(numbers) - len(known)
            for key, measure in (("mean", _mean), ("min", np.min), ("max", np.max)):
                entry[key] = float(measure(known)) if len(known) else None
        else:
            entry |= {"missing": int(values.isna().sum()), "values": int(values.nunique())}
        extras = {"unit": column.unit, "reason": column.reason}
        described.append(entry | {key: text for key, text in extras.items() if text})
    return described


def _mean(numbers: np.ndarray) -> float:
    return float(np.sum(numbers / len(numbers)))  # Dividing first cannot overflow.


def contents(entry: dict[str, Any]) -> str:
    """'0.2 to 9.6, mean 5.1' or '4 values', from an entry of `describe_columns`."""
    if entry["kind"] != "numeric":
        return count(entry["values"], "value")
    if entry["mean"] is None:
        return ""
    low, high, mean = (_short(entry[key]) for key in ("min", "max", "mean"))
    return f"{low} to {high}, mean {mean}"


def _short(number: float) -> str:
    return f"{number:,.0f}" if 1000 <= abs(number) < 1e12 else f"{number:.4g}"
