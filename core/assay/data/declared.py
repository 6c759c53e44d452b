"""Formats that declare their columns: Weka's ARFF, Orange's .tab, Parquet and DataFrames."""

import io
import re

import numpy as np
import pandas as pd
import pyarrow as pa

from assay.data import limits
from assay.data.choices import Kind
from assay.data.grid import Grid, grid_of, trimmed
from assay.data.layout import Layout
from assay.data.workbooks import as_text
from assay.errors import AssayError

_QUOTED = r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\""""
_ARFF_VALUE = re.compile(rf"{_QUOTED}|%.*|[{{}}]|[^\s,{{}}%]+")
_ARFF_KINDS: dict[str, Kind] = {
    **dict.fromkeys(("numeric", "real", "integer"), "numeric"),
    "string": "text",
    "date": "date",
}
_ORANGE_KINDS: dict[str, Kind] = {
    **dict.fromkeys(("c", "continuous"), "numeric"),
    **dict.fromkeys(("d", "discrete"), "categorical"),
    **dict.fromkeys(("s", "string", "text"), "text"),
    **dict.fromkeys(("t", "time"), "date"),
}
_ORANGE_ROLES = {
    **dict.fromkeys(("c", "class"), "target"),
    **dict.fromkeys(("m", "meta", "i", "ignore", "w", "weight"), "ignored"),
}
_ORANGE_PREFIX = re.compile(r"([cmi]?)([CDST]?)(?<=\w)#(.+)")


def is_arff(text: bytes) -> bool:
    lines = (line.strip() for line in text[: 2**20].splitlines())
    first = next((line for line in lines if line and not line.startswith(b"%")), b"")
    return first.lower().startswith(b"@relation")


def read_arff(text: bytes) -> Layout:
    """SciPy's reader takes neither strings nor sparse rows, and gives no line numbers."""
    names: list[str] = []
    kinds: dict[int, Kind] = {}
    levels: dict[int, tuple[str, ...]] = {}
    rows: list[list[str]] = []
    lines: list[int] = []
    zeros = None
    for number, line in enumerate(io.StringIO(text.decode(), newline=None), start=1):
        words = [word for word in _ARFF_VALUE.findall(line) if not word.startswith("%")]
        if not words:
            continue
        if zeros is not None:
            rows.append(_arff_row(words, zeros, number))
            lines.append(number)
        elif words[0].lower() == "@data":
            zeros = [(levels.get(at) or ("0",))[0] for at in range(len(names))]
            limits.check_shape(text.count(b"\n") - number, len(names))
        elif words[0].lower() == "@attribute":
            if words[2:3] == ["{"]:
                kinds[len(names)] = "categorical"
                levels[len(names)] = tuple(_unquoted(word).strip() for word in words[3:-1])
            elif len(words) > 2 and words[2].lower() in _ARFF_KINDS:
                kinds[len(names)] = _ARFF_KINDS[words[2].lower()]
            else:
                raise AssayError(
                    f"The attribute on line {number} is not numeric, nominal, string or date."
                )
            names.append(_unquoted(words[1]))
    if not rows:
        raise AssayError("The ARFF file has no rows after @data.")
    body = grid_of(rows, np.array(lines))
    return Layout(names, body, kinds=kinds, levels=levels)


def _arff_row(words: list[str], zeros: list[str], line: int) -> list[str]:
    try:
        if words[0] == "{":  # A sparse row lists only the cells that are not zero.
            pairs = words[1 : words.index("}")]
            row = list(zeros)
            for at, word in zip(pairs[::2], pairs[1::2], strict=True):
                row[int(at)] = _unquoted(word)
            return row
    except (ValueError, IndexError):
        raise AssayError(f"Line {line} is not a sparse row such as {{0 1.5, 3 yes}}.") from None
    if "{" in words:
        raise AssayError(f"Line {line} gives its row a weight, which Assay cannot use.")
    if len(words) != len(zeros):
        raise AssayError(f"Line {line} has {len(words)} values for {len(zeros)} attributes.")
    return [_unquoted(word) for word in words]


def _unquoted(word: str) -> str:
    if word[0] not in "'\"":
        return "" if word == "?" else word
    escapes = {"n": "\n", "t": "\t", "r": "\r"}
    return re.sub(r"\\(.)", lambda match: escapes.get(match[1], match[1]), word[1:-1])


def read_orange(grid: Grid) -> Layout | None:
    """A table whose header is Orange's: names, types and roles, or names such as cD#grade."""
    head = grid.rows(0, 3)
    if len(head) < 2:
        return None
    kinds: dict[int, Kind] = {}
    levels: dict[int, tuple[str, ...]] = {}
    roles: dict[int, str] = {}
    names = list(head[0])
    if len(head) == 3 and _are_orange_rows(head[1], head[2]):
        size = 3
        for at, (kind, role) in enumerate(zip(head[1], head[2], strict=True)):
            if kind in _ORANGE_KINDS:
                kinds[at] = _ORANGE_KINDS[kind]
            elif kind:
                values = re.split(r"(?<!\\) ", kind)
                kinds[at], levels[at] = "categorical", tuple(v.replace("\\ ", " ") for v in values)
            for word in _ORANGE_ROLES.keys() & role.split():
                roles[at] = _ORANGE_ROLES[word]
    elif any((m := _ORANGE_PREFIX.fullmatch(name)) and m[1] for name in names):
        size = 1
        for at, name in enumerate(head[0]):
            if match := _ORANGE_PREFIX.fullmatch(name):
                names[at] = match[3]
                kinds |= {at: _ORANGE_KINDS[match[2].lower()]} if match[2] else {}
                roles |= {at: _ORANGE_ROLES[match[1]]} if match[1] else {}
    else:
        return None
    body = grid.keep(np.arange(len(grid)) >= size).without_empty_rows()
    if not len(body):
        raise AssayError("The file has a header but no rows of data below it.")
    return Layout(names, body, kinds=kinds, levels=levels, roles=roles)


def _are_orange_rows(types: tuple[str, ...], roles: tuple[str, ...]) -> bool:
    flags = [word for cell in roles for word in cell.split() if "=" not in word]
    if not all(word in _ORANGE_ROLES for word in flags):
        return False
    if not all(cell in _ORANGE_KINDS or " " in cell or not cell for cell in types):
        return False
    # Rows of single letters, as in a table of mushrooms, fill every cell.
    stated = "class" in flags or any(cell in _ORANGE_KINDS for cell in types)
    return stated and ("" in roles or "class" in flags)


def read_parquet(content: bytes) -> Layout:
    import pyarrow.parquet

    try:
        file = pyarrow.parquet.ParquetFile(pa.BufferReader(content))
        about = file.metadata
        limits.check_shape(about.num_rows, about.num_columns)
        groups = range(about.num_row_groups)
        limits.check_unpacked(sum(about.row_group(at).total_byte_size for at in groups))
        frame = file.read().to_pandas()
    except (pa.ArrowException, OSError) as error:
        raise AssayError("The Parquet file is damaged or cut short. Export it again.") from error
    return read_frame(frame)


def read_frame(frame: pd.DataFrame) -> Layout:
    """Rows are numbered as in a spreadsheet with a header: the first is line 2."""
    limits.check_shape(*frame.shape)
    if frame.empty:
        raise AssayError("The table is empty: it has no rows or no columns.")
    if any(name is not None for name in frame.index.names):
        frame = frame.reset_index(allow_duplicates=True)
    columns, stored = [], []
    kinds: dict[int, Kind] = {}
    levels: dict[int, tuple[str, ...]] = {}
    for at, (_, values) in enumerate(frame.items()):
        numbers = np.zeros(len(values), dtype=bool)
        if isinstance(values.dtype, pd.CategoricalDtype):
            kinds[at] = "categorical"
            known = as_text([*values.cat.categories.tolist(), None])[0]
            levels[at] = tuple(known.to_pylist()[:-1])
            cells = known.take(values.cat.codes.to_numpy(dtype=np.intp) % len(known))
        elif values.dtype.kind in "iuf":
            cells = pa.array(values.to_numpy(dtype=float, na_value=np.nan, copy=True))
        elif isinstance(values.dtype, pd.StringDtype):
            cells = trimmed(pa.array(values.fillna("").to_numpy(), pa.string()))
        else:
            cells, numbers = as_text(values.astype(object).where(values.notna(), None).to_numpy())
        columns.append(cells)
        stored.append(numbers)
    names = [
        " ".join(map(str, name)).strip() if isinstance(name, tuple) else str(name).strip()
        for name in frame.columns
    ]
    body = Grid(columns, np.arange(2, len(frame) + 2), stored)
    return Layout(names, body, kinds=kinds, levels=levels)
