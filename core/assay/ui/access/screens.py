"""The few pages that are shown without Streamlit, to those who are not let in."""

from html import escape
from pathlib import Path
from string import Template

import streamlit as st
from starlette.requests import HTTPConnection
from starlette.responses import HTMLResponse, Response

_FRAME = Template(Path(__file__).with_name("screen.html").read_text(encoding="utf-8"))


def own_path(name: str = "") -> str:
    """A path of this server, which may be mounted under a prefix."""
    base = st.get_option("server.baseUrlPath").strip("/")
    return f"/{base}/{name}" if base else f"/{name}"


def screen(status: int, message: str, controls: str = "") -> HTMLResponse:
    """`message` is text, and `controls` is HTML."""
    page = _FRAME.substitute(message=escape(message), controls=controls)
    return HTMLResponse(page, status, {"Cache-Control": "no-store"})


def asked_for(request: HTTPConnection) -> str:
    query = request.scope["query_string"].decode("latin-1")
    return str(request.scope["path"]) + (f"?{query}" if query else "")


def onward(address: str) -> str:
    """Where to go after signing in: the link that was followed, unless it leads to another site."""
    here = address.startswith("/") and address[1:2] not in ("/", "\\") and address.isprintable()
    return address if here else own_path()


def set_cookie(response: Response, name: str, value: str) -> None:
    """A cookie that scripts cannot read, and that goes when the browser is closed."""
    response.set_cookie(name, value, httponly=True, samesite="lax")
