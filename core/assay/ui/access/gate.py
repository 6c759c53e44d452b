"""The middleware that every page, socket, upload and download passes through."""

import secrets
from urllib.parse import quote, urlsplit

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection, Request
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from assay.ui.access.openid import OpenIdDoor, resumed_link
from assay.ui.access.passphrase import PassphraseDoor
from assay.ui.access.policy import WAYS_TO_SHARE, Policy, is_loopback
from assay.ui.access.screens import own_path, screen, set_cookie
from assay.ui.identity import BROWSER_COOKIE, NAME_HEADER

_PROXY_HEADERS = ("forwarded", "x-forwarded-for", "x-forwarded-host", "x-real-ip")
_POLICY_VIOLATION = 1008


class Gate:
    def __init__(self, app: ASGIApp, policy: Policy) -> None:
        self._app, self._policy = app, policy
        self._door: PassphraseDoor | OpenIdDoor | None = None
        if policy.openid:
            self._door = OpenIdDoor(policy.allowed)
        elif policy.passphrase:
            self._door = PassphraseDoor(policy.passphrase)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
            return
        connection = HTTPConnection(scope)
        name = self._door.name(connection) if self._door else None
        # Whatever the browser itself sent under this header is overwritten.
        MutableHeaders(scope=scope)[NAME_HEADER] = quote(name or "", errors="replace")
        refusal = self._refusal(connection)
        if scope["type"] == "http":
            request = Request(scope, receive)
            answer = refusal or await self._at_the_door(request, name) or self._app
            await answer(scope, receive, self._with_headers(request, send))
        elif refusal or (self._door and name is None):
            await WebSocketClose(_POLICY_VIOLATION)(scope, receive, send)
        else:
            await self._app(scope, self._while_signed_in(connection, receive, send), send)

    def _refusal(self, connection: HTTPConnection) -> Response | None:
        """Requests that no sign-in makes right."""
        headers, client = connection.headers, connection.client
        host = headers.get("host", "").lower()
        from_afar = client is None or not is_loopback(client.host)
        if not self._policy.shared and (from_afar or any(h in headers for h in _PROXY_HEADERS)):
            return screen(403, f"This server is for its own computer only. {WAYS_TO_SHARE}")
        if not self._policy.answers_to(_host_name(host)):
            return screen(403, "This server does not go by that name. See assay --public-host.")
        origin = headers.get("origin")
        if origin is not None and origin.lower().partition("://")[2] != host:
            return screen(403, "Other sites may not send requests to this server.")
        return None

    async def _at_the_door(self, request: Request, name: str | None) -> Response | None:
        """The answer, if it is not Streamlit's to give."""
        door, path = self._door, request.scope["path"]
        if door is None or path in (*door.open_paths, own_path("_stcore/health")):
            return None
        if request.method == "POST" and path == own_path("sign-in"):
            return await door.sign_in(request)
        if request.method == "POST" and path == own_path("sign-out"):
            response = door.sign_out(request)
            response.delete_cookie(BROWSER_COOKIE)  # The next person here starts afresh.
            return response
        return door.challenge(request) if name is None else resumed_link(request)

    def _while_signed_in(self, connection: HTTPConnection, receive: Receive, send: Send) -> Receive:
        """A tab that was left open stops working when its sign-in ends."""

        async def checked() -> Message:
            message = await receive()
            lapsed = self._door and self._door.name(connection) is None
            if lapsed and message["type"] == "websocket.receive":
                await send({"type": "websocket.close", "code": _POLICY_VIOLATION})
                return {"type": "websocket.disconnect", "code": _POLICY_VIOLATION}
            return message

        return checked

    def _with_headers(self, request: Request, send: Send) -> Send:
        async def sending(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                if request.scope["path"].startswith(own_path("media/")):
                    headers["Cache-Control"] = "private, no-store"
                elif headers.get("content-type", "").startswith("text/html"):
                    if not self._policy.classroom:  # A lesson may be shown inside a course's page.
                        headers["X-Frame-Options"] = "SAMEORIGIN"
                    if message["status"] == 200 and BROWSER_COOKIE not in request.cookies:
                        headers.append("Set-Cookie", _new_browser())
                if request.scope["scheme"] == "https":  # Streamlit cannot see a proxy's TLS.
                    message["headers"] = [
                        (name, value + b"; Secure" if name == b"set-cookie" else value)
                        for name, value in headers.raw
                    ]
            await send(message)

        return sending


def _new_browser() -> str:
    carrier = Response()
    set_cookie(carrier, BROWSER_COOKIE, secrets.token_urlsafe(32))
    return carrier.headers["set-cookie"]


def _host_name(host: str) -> str:
    try:
        return urlsplit(f"//{host}").hostname or ""
    except ValueError:
        return ""
