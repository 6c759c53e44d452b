"""Signing in with OpenID Connect, through the routes and the cookie of `st.login`.

`st.login` itself needs a running page, and no page runs for somebody who has not signed in.
"""

import json
import time
from collections.abc import Mapping, Sequence
from html import escape
from typing import Any
from urllib.parse import quote, unquote

from cachetools import TTLCache
from starlette.requests import HTTPConnection, Request
from starlette.responses import RedirectResponse, Response
from streamlit.auth_util import get_cookie_with_chunks
from streamlit.user_info import generate_login_redirect_url
from streamlit.web.server.server_util import get_cookie_secret
from streamlit.web.server.starlette.starlette_app_utils import decode_signed_value
from streamlit.web.server.starlette.starlette_server_config import USER_COOKIE_NAME

from assay.ui.access.policy import LONGEST_NAME, SIGN_IN_SECONDS
from assay.ui.access.screens import asked_for, onward, own_path, screen, set_cookie

_NEXT = "assay_next"
Claims = Mapping[str, Any]


class OpenIdDoor:
    def __init__(self, allowed: Sequence[str]) -> None:
        self._allowed = allowed
        # Clearing the cookie would not reach another open tab, or a copy of the cookie.
        self._signed_out: TTLCache[str, bool] = TTLCache(10_000, SIGN_IN_SECONDS)
        self.open_paths = tuple(map(own_path, ("auth/login", "oauth2callback", "auth/logout")))

    def name(self, connection: HTTPConnection) -> str | None:
        claims = self._claims(connection)
        return name_in(claims) if claims and admits(self._allowed, claims) else None

    def challenge(self, request: Request) -> Response:
        if claims := self._claims(request):
            refusal = f"{name_in(claims)} has no access here. Ask whoever runs this server."
            return screen(403, refusal, _button("Use another account", request))
        return screen(401, "Sign in to continue.", _button("Sign in", request))

    async def sign_in(self, request: Request) -> Response:
        response = RedirectResponse(generate_login_redirect_url("default"), 303)
        set_cookie(response, _NEXT, quote(request.query_params.get("next", ""), ""))
        return response

    def sign_out(self, request: Request) -> Response:
        if claims := self._claims(request):
            self._signed_out[json.dumps(claims)] = True
        return RedirectResponse(own_path("auth/logout"), 303)

    def _claims(self, connection: HTTPConnection) -> Claims | None:
        claims = _vouched_for(connection)
        return None if json.dumps(claims) in self._signed_out else claims


def resumed_link(request: Request) -> Response | None:
    """Streamlit ends a sign-in on the front page. This leads on to the link that was followed."""
    if _NEXT not in request.cookies or request.scope["path"] != own_path():
        return None
    response = RedirectResponse(onward(unquote(request.cookies[_NEXT])), 303)
    response.delete_cookie(_NEXT)
    return response


def admits(allowed: Sequence[str], claims: Claims) -> bool:
    if "*" in allowed:
        return True
    # Some providers let users type any address, so only one that they have checked counts.
    email = str(claims.get("email", ""))
    if claims.get("email_verified") not in (True, "true") or not email.isascii():
        return False
    person, _, domain = email.lower().rpartition("@")
    return bool(person) and (f"{person}@{domain}" in allowed or f"@{domain}" in allowed)


def name_in(claims: Claims) -> str:
    """People choose their own display names, so the address stands beside it."""
    account = str(claims.get("email") or claims.get("preferred_username") or claims["sub"])
    name = " ".join(str(claims.get("name") or "").split())
    both = f"{name} ({account})"
    wanted = name not in ("", account) and len(both) <= LONGEST_NAME
    return both if wanted else account[:LONGEST_NAME]


def _vouched_for(connection: HTTPConnection) -> Claims | None:
    def signed(name: str) -> bytes | None:
        value = connection.cookies.get(name, "").encode("latin-1", errors="replace")
        return decode_signed_value(get_cookie_secret(), name, value) if value else None

    claims = json.loads(get_cookie_with_chunks(signed, USER_COOKIE_NAME) or "{}")
    # Streamlit's cookie lasts a month, which is too long for somebody who has left the lab.
    fresh = claims.get("is_logged_in") and time.time() - claims.get("iat", 0) < SIGN_IN_SECONDS
    return claims if fresh else None


def _button(label: str, request: Request) -> str:
    action = f"{own_path('sign-in')}?next={quote(asked_for(request), '')}"
    return f'<form method="post" action="{escape(action)}"><button>{label}</button></form>'
