"""The fields for one sample, built from a model's columns: for a new record or a correction."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date
from typing import Any

import streamlit as st

from assay.lab import entries
from assay.lab.entries import Entry, Sample
from assay.lab.fields import Field, rounded
from assay.ui.identity import signed_in_name
from assay.ui.lab import markup
from assay.ui.text import plain

MOST_FIELDS = 100
_MOST_CHOICES = 1000


@dataclass(frozen=True)
class SampleForm:
    """Readings are text fields, because a number field reads a typed 1,5 as 15."""

    key: str
    fields: tuple[Field, ...]
    start: Sample
    """What the fields hold at first."""

    def sample(self) -> Sample:
        """As last submitted. It can be read before the fields are drawn."""
        start = self.start
        tested = st.session_state.get(self._key("tested_on"), start.tested_on)
        return Sample(
            {f.name: self._text(f"={f.name}", start.typed.get(f.name, "")) for f in self.fields},
            self._text("sample_id", start.sample_id),
            self._text("lot", start.lot),
            start.operator if signed_in_name() else self._text("operator", start.operator),
            str(tested or ""),
            self._text("note", start.note),
        )

    def assigned(self, start: str | None = None) -> str | None:
        return st.session_state.get(self._key("assigned"), start) or None

    def fill(self, column: str, text: str) -> None:
        st.session_state[self._key(f"={column}")] = text

    def forget(self) -> None:
        for key in [key for key in st.session_state if str(key).startswith(self._key(""))]:
            del st.session_state[key]

    def draw(self, errors: Mapping[str, str], flags: Mapping[str, str]) -> None:
        """`errors` and `flags` are shown beside the fields that they name."""
        start = self.start
        with st.container(key=f"grid-{self.key}-about"):
            with _beside(errors.get(entries.SAMPLE_ID)):
                self._line(entries.SAMPLE_ID, "sample_id", start.sample_id)
            self._line(entries.LOT, "lot", start.lot)
            with _beside(errors.get(entries.OPERATOR)):
                self._line(entries.OPERATOR, "operator", start.operator, bool(signed_in_name()))
            # The date carries over from sample to sample, and a tablet may be left on overnight.
            stale = self.sample().tested_on != date.today().isoformat()
            with _beside(errors.get(entries.TEST_DATE), hint="not today" if stale else ""):
                day = date.fromisoformat(start.tested_on)
                options = self._kept("tested_on", min_value=date(1970, 1, 1))
                st.date_input(entries.TEST_DATE, day, format="YYYY-MM-DD", **options)
        st.text_input(entries.NOTE, start.note, entries.LONGEST_NOTE, **self._kept("note"))
        with st.container(key=f"grid-{self.key}-readings"):
            for field in self.fields:
                with _beside(errors.get(field.name), flags.get(field.name), _hint(field)):
                    self._reading(field)

    def draw_grade(self, entry: Entry, label: str) -> None:
        """It never starts at the suggestion: a grade must be someone's own choice."""
        grades = ["", *entry.probabilities]
        options = self._kept("assigned", index=grades.index(entry.assigned or ""))
        if len(grades) > 9:
            st.selectbox(label, grades, format_func=lambda g: g or "Not yet", **options)
        else:
            st.radio(
                label,
                grades,
                format_func=lambda g: plain(g or "Not yet"),
                horizontal=True,
                **options,
            )

    def _reading(self, field: Field) -> None:
        typed, label = self.start.typed.get(field.name, ""), plain(field.label)
        if field.categories is None or len(field.categories) > _MOST_CHOICES:
            self._line(label, f"={field.name}", typed)
            return
        choices = list(dict.fromkeys(filter(None, [*field.categories, typed])))
        st.selectbox(
            label,
            choices,
            choices.index(typed) if typed else None,
            placeholder="Choose or type",
            accept_new_options=True,
            **self._kept(f"={field.name}"),
        )

    def _line(self, label: str, name: str, value: str, disabled: bool = False) -> None:
        options = self._kept(name, autocomplete="off", disabled=disabled)
        st.text_input(label, value, entries.LONGEST_TEXT, **options)

    def _kept(self, name: str, **options: object) -> dict[str, Any]:
        return {"key": self._key(name), "persist_state": "session", **options}

    def _key(self, name: str) -> str:
        return f"{self.key}/{name}"

    def _text(self, name: str, start: str) -> str:
        return str(st.session_state.get(self._key(name), start) or "").strip()


def flags_by_field(entry: Entry | None) -> dict[str, str]:
    found: dict[str, str] = {}
    for column, problem in entry.flags if entry else ():
        found[column] = f"{found.get(column, '')} {problem}".strip()
    return found


@contextmanager
def _beside(error: str | None, flag: str | None = None, hint: str = "") -> Iterator[None]:
    with st.container(gap=None):
        yield
        said = markup.notice(error, "bad") if error else markup.notice(flag) if flag else ""
        if said or hint:
            markup.show(markup.small(hint) if hint else "", said)


def _hint(field: Field) -> str:
    return (
        "usually {} to {}".format(*(rounded(end, 3) for end in field.usual)) if field.usual else ""
    )
