"""Signing in with a name and a shared passphrase."""

import secrets
import time
from collections import deque
from collections.abc import Callable
from hashlib import sha256
from html import escape
from urllib.parse import parse_qsl

from cachetools import TTLCache
from starlette.requests import HTTPConnection, Request
from starlette.responses import RedirectResponse, Response

from assay.ui.access.policy import LONGEST_NAME, SIGN_IN_SECONDS
from assay.ui.access.screens import asked_for, onward, own_path, screen, set_cookie

TRIES_EACH, TRIES_IN_ALL = 5, 100
"""Wrong passphrases allowed within `PAUSE_SECONDS`: from one address, and from all together."""
PAUSE_SECONDS = 600
_LONGEST_FORM = 32_768
_COOKIE = "assay_pass"
_FORM = """<form method="post" action="{action}">
<input type="hidden" name="next" value="{next}">
<label>Your name <input name="name" value="{name}" maxlength="{longest}" autocomplete="name"
  required autofocus></label>
<label>Passphrase <input name="passphrase" type="password" autocomplete="current-password"
  required></label>
<button>Sign in</button>
</form>"""


class PassphraseDoor:
    """Only the event loop calls it, so it needs no lock."""

    open_paths: tuple[str, ...] = ()

    def __init__(self, passphrase: str, clock: Callable[[], float] = time.monotonic) -> None:
        self._digest, self._clock = _digest(passphrase), clock
        self._names: TTLCache[str, str] = TTLCache(10_000, SIGN_IN_SECONDS, clock)
        self._failures: deque[tuple[float, str]] = deque(maxlen=TRIES_IN_ALL)

    def name(self, connection: HTTPConnection) -> str | None:
        return self._names.get(connection.cookies.get(_COOKIE, ""))

    def challenge(self, request: Request) -> Response:
        return _form(401, "Sign in to continue.", asked_for(request))

    async def sign_in(self, request: Request) -> Response:
        fields = await _fields(request)
        # Nothing is awaited from here on, so guesses sent all at once are still counted in turn.
        name = " ".join(fields.get("name", "").split())
        target = onward(fields.get("next", ""))
        client = request.client.host if request.client else ""
        if self._locked(client):
            wait = f"Too many wrong passphrases. Try again in {PAUSE_SECONDS // 60} minutes."
            return _form(429, wait, target, name)
        if not (0 < len(name) <= LONGEST_NAME and name.isprintable()):
            return _form(400, "Type your name. It goes on the records that you save.", target)
        if not secrets.compare_digest(_digest(fields.get("passphrase", "")), self._digest):
            self._failures.append((self._clock(), client))
            return _form(401, "That is not the passphrase.", target, name)
        token = secrets.token_urlsafe(32)
        self._names[token] = name
        response = RedirectResponse(target, 303)
        set_cookie(response, _COOKIE, token)
        return response

    def sign_out(self, request: Request) -> Response:
        self._names.pop(request.cookies.get(_COOKIE, ""), None)
        return RedirectResponse(own_path(), 303)

    def _locked(self, client: str) -> bool:
        recent = [who for when, who in self._failures if when > self._clock() - PAUSE_SECONDS]
        return len(recent) >= TRIES_IN_ALL or recent.count(client) >= TRIES_EACH


def _digest(passphrase: str) -> bytes:
    return sha256(passphrase.strip().encode(errors="replace")).digest()


async def _fields(request: Request) -> dict[str, str]:
    body = b""
    async for chunk in request.stream():
        body += chunk
        if len(body) > _LONGEST_FORM:
            return {}
    return dict(parse_qsl(body.decode(errors="replace")))


def _form(status: int, message: str, target: str, name: str = "") -> Response:
    values = {"action": own_path("sign-in"), "next": target, "name": name}
    escaped = {key: escape(value) for key, value in values.items()}
    return screen(status, message, _FORM.format(**escaped, longest=LONGEST_NAME))
