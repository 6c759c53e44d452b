"""How large a table may be. Each limit is checked before the work that it guards."""

from assay.errors import AssayError

MEGABYTE = 2**20
BYTES = 1000 * MEGABYTE
UNPACKED_BYTES = 2000 * MEGABYTE
ROWS = 5_000_000
COLUMNS = 20_000
CELLS = 100_000_000
CLASSES = 200


def check_bytes(size: int) -> None:
    if size > BYTES:
        raise AssayError(
            f"The file is {size / MEGABYTE:,.0f} MB, and the limit is {BYTES // MEGABYTE:,} MB. "
            "Save fewer rows or columns."
        )


def check_unpacked(size: int) -> None:
    if size > UNPACKED_BYTES:
        raise AssayError(
            f"The file unpacks to {size / MEGABYTE:,.0f} MB, and the limit is "
            f"{UNPACKED_BYTES // MEGABYTE:,} MB. Save fewer rows or columns."
        )


def check_shape(rows: int, columns: int) -> None:
    sizes = [(rows, ROWS, "rows"), (columns, COLUMNS, "columns"), (rows * columns, CELLS, "cells")]
    for size, limit, things in sizes:
        if size > limit:
            raise AssayError(
                f"The table has {size:,} {things}, and the limit is {limit:,}. Save a part of it."
            )
