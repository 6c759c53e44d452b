"""Assay's own files are zip archives with a JSON description. Neither is trusted when read."""

import io
import json
import zipfile
import zlib
from collections.abc import Mapping
from typing import Any

from assay.errors import AssayError

_UNREADABLE = (zipfile.BadZipFile, zlib.error, KeyError, EOFError, RuntimeError, ValueError)


def read_members(content: bytes, most_bytes: Mapping[str, int], otherwise: str) -> list[bytes]:
    """The named members, each within its limit. `otherwise` is said of any other file."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            return [_member(archive, name, most) for name, most in most_bytes.items()]
    except AssayError:
        raise
    except (*_UNREADABLE, OverflowError) as error:
        raise AssayError(otherwise) from error


def _member(archive: zipfile.ZipFile, name: str, most: int) -> bytes:
    about = archive.getinfo(name)
    if about.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise zipfile.BadZipFile("Other methods unpack without regard to the stated size.")
    if about.file_size > most:
        raise AssayError(f"The file's {name} is over the limit of {most >> 20:,} MB.")
    with archive.open(about) as member:
        return member.read(about.file_size + 1)


def exactly(**properties: object) -> dict[str, object]:
    """The JSON Schema of an object with these properties and no others."""
    return {
        "type": "object",
        "properties": properties,
        "required": list(properties),
        "additionalProperties": False,
    }


def read_description(text: str | bytes, schema: Mapping[str, Any], thing: str) -> dict[str, Any]:
    """JSON that meets the schema, whose `format` is a constant. `thing` names it in messages."""
    from jsonschema import Draft202012Validator

    try:
        values: dict[str, Any] = json.loads(text, parse_constant=int)  # Refuses NaN.
        # Refuses half a character, and numbers such as 1e999.
        json.dumps(values, ensure_ascii=False, allow_nan=False).encode()
        stated = values.get("format") if isinstance(values, dict) else None
        fault = next(Draft202012Validator(schema).iter_errors(values), None)
    except (ValueError, RecursionError):
        raise AssayError(f"The {thing} is damaged: its description is not JSON.") from None
    if isinstance(stated, int) and stated > schema["properties"]["format"]["const"]:
        raise AssayError(f"The {thing} was saved by a newer Assay. Upgrade Assay to open it.")
    if fault:
        where = fault.json_path[:80]
        raise AssayError(f"The {thing} is damaged: its description is wrong at {where}.")
    return values
