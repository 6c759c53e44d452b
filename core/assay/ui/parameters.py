"""A widget for any declared parameter."""

from typing import Any

import streamlit as st

from assay.errors import AssayError
from assay.models.parameters import Choice, Number, Parameter, Several, Value
from assay.ui.text import plain

_MOST_BUTTON_LETTERS = 30


def parameter_widget(parameter: Parameter, value: Value, key: str) -> Value:
    """Draw the control and return its value. `value` is where it starts when `key` is new."""
    if key not in st.session_state:
        st.session_state[f"{key}-start"] = value
    start = st.session_state.get(f"{key}-start", value)
    common: dict[str, Any] = {"label": parameter.label, "help": parameter.help, "key": key}
    try:
        return parameter.check(_widget(parameter, start, common))
    except AssayError as error:
        st.error(plain(f"{error} Still using {value}."))
        return value


def reading(parameter: Parameter, value: Value) -> str | None:
    """What a script in the browser can read off the control at this value, if anything."""
    if isinstance(parameter, Choice) and _is_buttons(parameter):
        return "".join(str(int(option == value)) for option in parameter.options)
    return _number(value) if isinstance(parameter, Number) and _is_slider(parameter) else None


def _is_buttons(parameter: Choice) -> bool:
    letters = sum(map(len, parameter.options.values()))
    return letters <= _MOST_BUTTON_LETTERS and not isinstance(parameter, Several)


def _is_slider(parameter: Number) -> bool:
    return bool(parameter.stops) or parameter.high <= 200


def _widget(parameter: Parameter, start: Value, common: dict[str, Any]) -> object:
    if isinstance(parameter, Choice):
        options, words = list(parameter.options), parameter.options.__getitem__
        if isinstance(parameter, Several):
            chosen = str(start).split(",")
            return ",".join(
                st.multiselect(options=options, default=chosen, format_func=words, **common)
            )
        if not _is_buttons(parameter):
            index = options.index(str(start))
            return st.selectbox(options=options, index=index, format_func=words, **common)
        return st.segmented_control(
            options=options,
            default=start,
            format_func=words,
            required=True,
            width="stretch",
            **common,
        )
    if isinstance(parameter, Number) and _is_slider(parameter):
        stops = _stops(parameter, start)
        return st.select_slider(options=stops, value=start, format_func=_number, **common)
    return st.text_input(value=str(start), **common)


def _stops(parameter: Number, start: Value) -> list[Value]:
    """The slider's positions, among them a starting value from a link or a search."""
    stops = list(parameter.stops or range(int(parameter.low), int(parameter.high) + 1))
    if start not in stops:
        lower = [i for i, stop in enumerate(stops) if _below(stop, start)]
        stops.insert(lower[-1] + 1 if lower else 0, start)
    return stops


def _below(one: Value, other: Value) -> bool:
    return not isinstance(one, str) and not isinstance(other, str) and one < other


def _number(value: Value) -> str:
    return value if isinstance(value, str) else f"{value:,.10g}"
