"""Buttons that save a table."""

from collections.abc import Callable
from functools import partial

import pandas as pd
import streamlit as st

from assay.data.export import CSV_TYPE, XLSX_TYPE, fits_sheet, to_csv, to_xlsx


def download_buttons(
    table: pd.DataFrame | Callable[[], pd.DataFrame], name: str, *, key: str | None = None
) -> None:
    """Offer a frame, without its index, as `name`.csv and `name`.xlsx.

    Nothing is written until a click. A function given as `table` is called only then, on
    another thread, so it must not use Streamlit.
    """

    def content(write: Callable[[pd.DataFrame], bytes]) -> bytes:
        return write(table if isinstance(table, pd.DataFrame) else table())

    forms: list[tuple[str, str, str, Callable[[pd.DataFrame], bytes]]]
    forms = [("CSV", "csv", CSV_TYPE, to_csv)]
    if not isinstance(table, pd.DataFrame) or fits_sheet(table):
        forms.append(("Excel", "xlsx", XLSX_TYPE, to_xlsx))
    with st.container(horizontal=True, width="content"):
        for label, ending, mime, write in forms:
            st.download_button(
                label,
                partial(content, write),
                file_name=f"{name}.{ending}",
                mime=mime,
                key=f"download-{key or name}-{ending}",
                on_click="ignore",
                type="tertiary",
                icon=":material/download:",
            )
