"""Small pieces of HTML. One such element draws faster than the dozen widgets it stands for.

Every function escapes the text it is given, unless that text is already `Markup`.
"""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Literal

import streamlit as st
from markupsafe import Markup

Tone = Literal["good", "bad", "doubt"]


def use_style() -> None:
    st.html(Path(__file__).with_name("lab.css"))


def show(*parts: str) -> None:
    st.html(Markup('<div class="lab">{}</div>').format(joined(parts)))


def joined(parts: Iterable[str]) -> Markup:
    return Markup().join(parts)


def section(title: str, *parts: str, aside: str = "") -> Markup:
    template = Markup("<section><h3>{} <small>{}</small></h3>{}</section>")
    return template.format(title, aside, joined(parts))


def line(*parts: str) -> Markup:
    return Markup("<p>{}</p>").format(joined(parts))


def small(text: str) -> Markup:
    return Markup("<p><small>{}</small></p>").format(text)


def answer(text: str) -> Markup:
    return Markup('<span class="answer">{}</span>').format(text)


def tag(text: str, tone: Tone) -> Markup:
    return Markup('<span class="tag {}">{}</span>').format(tone, text)


def notice(text: str, tone: Tone = "doubt") -> Markup:
    return Markup('<p class="notice {}" role="alert">{}</p>').format(tone, text)


def bars(rows: Iterable[tuple[str, float, str, str]]) -> Markup:
    """Each row is a name, a share, a colour and the words for that share."""
    bar = Markup(
        '<span>{}</span><span class="bar" style="width:{:.1%};background:{}"></span><span>{}</span>'
    )
    return Markup('<div class="bars">{}</div>').format(joined(bar.format(*row) for row in rows))


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> Markup:
    def cells(kind: str, texts: Sequence[str]) -> Markup:
        cell = Markup("<{0}>{1}</{0}>")
        return Markup("<tr>{}</tr>").format(joined(cell.format(kind, text) for text in texts))

    body = joined([cells("th", header), *(cells("td", row) for row in rows)])
    return Markup('<div class="scroll"><table>{}</table></div>').format(body)
