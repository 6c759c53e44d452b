"""Results that a tab may fetch before its visitor asks for them, without running its page."""

import secrets
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from weakref import WeakValueDictionary

import streamlit as st
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from assay.errors import AssayError
from assay.ui.access.screens import own_path


@dataclass(frozen=True)
class _Offer:
    results: Sequence[Callable[[], object]]


_offers: WeakValueDictionary[str, _Offer] = WeakValueDictionary()


def offer(results: Sequence[Callable[[], object]]) -> str:
    """The address under which they are numbered from 0, until this tab's next offer or its end.

    Each gives plain values, or None for "not now". An `AssayError` tells the tab to stop asking.
    """
    token = secrets.token_urlsafe(32)
    st.session_state["offer"] = _offers[token] = _Offer(results)
    return own_path(f"ahead/{token}/")


def routes() -> list[Route]:
    return [Route(own_path("ahead/{token}/{number:int}"), _answer)]


def _answer(request: Request) -> Response:
    offered, number = _offers.get(request.path_params["token"]), request.path_params["number"]
    answer: dict[str, object] = {"over": True}
    if offered and number < len(offered.results):
        with suppress(AssayError):
            answer = {"result": offered.results[number]()}
    return JSONResponse(answer, headers={"Cache-Control": "private, no-store"})
