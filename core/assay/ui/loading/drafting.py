"""The Data page's draft. Only one that works replaces the table that the other pages use."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from assay.data.draft import Draft
from assay.ui.state import current_dataset, use_dataset


def propose(draft: Draft) -> None:
    """For callbacks, which cannot show a spinner: the next run does the work."""
    st.session_state["data-proposed"] = draft


def current_draft() -> Draft:
    """The last proposal if it failed, and otherwise the table in use."""
    state = st.session_state
    if proposed := state.get("data-proposed"):
        with st.spinner("Reading the table…"):
            built = proposed.built()
        del state["data-proposed"]
        if built.error is None:
            use_dataset(built.dataset)
        state["data-draft"] = (current_dataset(), built)
    dataset = current_dataset()
    if state.get("data-draft", (None,))[0] is not dataset:
        state["data-draft"] = (dataset, Draft.of(dataset))
    draft: Draft = state["data-draft"][1]
    return draft


def discard_draft() -> None:
    st.session_state.pop("data-draft", None)


def showing(key: str, value: object, changed: Callable[[Any], Draft]) -> dict[str, Any]:
    """Arguments for a widget that shows `value`, and proposes a new draft when it is changed."""
    key = f"data-{key}"
    st.session_state[key] = value
    return {"key": key, "on_change": lambda: propose(changed(st.session_state[key]))}
