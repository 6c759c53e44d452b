"""A lesson's settings, which live in the page's address so that a link restores them."""

from collections.abc import Sequence
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from assay.errors import AssayError
from assay.models.parameters import Parameter
from assay.ui.parameters import parameter_widget
from assay.ui.state import current_sample
from assay.ui.text import plain


class Controls:
    """Draws a lesson's controls: in the sidebar, or when presenting only the main ones, in a row.

    Values are kept as text, apart from the widgets, so that one out of sight keeps its setting.
    """

    def __init__(self, lesson: str, presenting: bool, first_visit: bool) -> None:
        self.lesson, self.presenting = lesson, presenting
        lessons: dict[str, dict[str, str]] = st.session_state.setdefault("lessons", {})
        self._values = lessons.setdefault(lesson, st.query_params.to_dict() if first_visit else {})
        self._link: dict[str, str] = {}
        if presenting:
            self._main = st.container(horizontal=True, vertical_alignment="bottom")
        else:
            self._main = st.sidebar.container()

    @property
    def restarts(self) -> int:
        """How often the values were set from outside, and the widgets drawn afresh."""
        return int(st.session_state.get(f"lesson-{self.lesson}-restarts", 0))

    def place(self, main: bool = True) -> DeltaGenerator:
        """Where a control goes. The main ones come first, whenever they are asked for."""
        if self.presenting:
            return self._main.container(width=270)
        return self._main if main else st.sidebar

    def ask(self, parameter: Parameter, main: bool = False) -> Any:
        """The parameter's value. Only a `main` control is drawn when presenting."""
        name = parameter.name
        try:
            value = parameter.check(self._values.get(name, parameter.default))
        except AssayError as error:
            st.toast(plain(f"{error} Using {parameter.default}."))
            value = parameter.default
        if main or not self.presenting:
            with self.place(main):
                value = parameter_widget(parameter, value, self._key(name, parameter.default))
        self.keep(name, "" if value == parameter.default else str(value))
        return value

    def pick(
        self, name: str, label: str, options: Sequence[str], default: str, private: bool = False
    ) -> str:
        """One of a table's own names. A `private` one stays out of the address."""
        value = self._values.get(name, default)
        value = value if value in options else default
        if not self.presenting:
            key = self._key(name, hash((*options, default)))
            if key not in st.session_state:
                st.session_state[key] = value
            value = st.sidebar.selectbox(label, options, key=key)
        self.keep(name, "" if value == default else value, private)
        return value

    def recall(self, name: str) -> str:
        return self._values.get(name, "")

    def keep(self, name: str, text: str, private: bool = False) -> None:
        """Remember a setting. No text stands for its default."""
        self._values.pop(name, None)
        self._link.pop(name, None)
        if text:
            self._values[name] = text
            if not private:
                self._link[name] = text

    def restart(self, **values: str) -> None:
        """Put every setting back to its default, but for these. Use it in a callback."""
        self._values.clear()
        self.move(**values)

    def move(self, **values: str) -> None:
        """Change some settings, and their widgets with them. Use it in a callback."""
        self._values.update(values)
        st.session_state[f"lesson-{self.lesson}-restarts"] = self.restarts + 1

    def write_link(self) -> None:
        link = {"data": current_sample(), "lesson": self.lesson, **self._link}
        link["present"] = "yes" if self.presenting else None
        wanted = {name: text for name, text in link.items() if text}
        if wanted != st.query_params.to_dict():
            st.query_params.from_dict(wanted)

    def _key(self, name: str, version: object) -> str:
        return f"lesson-{self.lesson}-{name}-{version}-{self.restarts}-{self.presenting}"
