"""The gate around a stand-in app. Other computers are only described to it, never contacted."""

import asyncio
from urllib.parse import urlencode

import pytest
from starlette.requests import Request
from starlette.responses import PlainTextResponse

from assay.ui.access import passphrase
from assay.ui.access.gate import Gate
from assay.ui.access.openid import admits, name_in
from assay.ui.access.policy import SIGN_IN_SECONDS, Policy
from assay.ui.access.screens import onward
from tests.sharing.clients import PASSPHRASE

HERE, AFAR = "127.0.0.1", "192.0.2.7"


def described(kind="http", client=HERE, **headers):
    headers = {"host": "localhost:8501", **headers}
    pairs = [(name.replace("_", "-").encode(), value.encode()) for name, value in headers.items()]
    scope = {"type": kind, "method": "GET", "scheme": "http", "path": "/", "query_string": b""}
    return scope | {"client": (client, 1), "headers": pairs}


def reaches_app(policy, kind, **request):
    reached = []

    async def app(scope, receive, send):
        reached.append(scope)
        await PlainTextResponse("")(scope, receive, send)

    async def send(message):
        pass

    asyncio.run(Gate(app, policy)(described(kind, **request), None, send))
    return bool(reached)


ROOM, PROXIED = Policy("0.0.0.0", classroom=True), Policy(HERE, ("lab.test",), classroom=True)


@pytest.mark.parametrize("kind", ["http", "websocket"])
@pytest.mark.parametrize(
    ("policy", "asked", "reached"),
    [
        (Policy(), {}, True),
        (Policy(), {"host": "[::1]:8501", "origin": "http://[::1]:8501"}, True),
        (Policy(), {"host": "rebound.test:8501", "origin": "http://rebound.test:8501"}, False),
        (Policy(), {"host": "127.0.0.1.rebound.test"}, False),
        (Policy(), {"host": "["}, False),
        (Policy(), {"host": ""}, False),
        (Policy(), {"origin": "http://localhost:3000"}, False),
        (Policy(), {"origin": "null"}, False),
        (Policy(), {"client": AFAR}, False),
        (Policy(), {"x_forwarded_for": AFAR}, False),
        (Policy(classroom=True), {"host": "rebound.test"}, False),
        (ROOM, {"client": AFAR, "host": "teacher.test:8501"}, True),
        (ROOM, {"client": AFAR, "origin": "http://other.test"}, False),
        (PROXIED, {"host": "lab.test", "origin": "https://lab.test", "client": AFAR}, True),
        (PROXIED, {"host": "rebound.test"}, False),
        (Policy(passphrase=PASSPHRASE), {"x_assay_name": "Tester"}, False),
        (Policy(passphrase=PASSPHRASE, classroom=True), {}, False),
    ],
)
def test_who_gets_through(policy, asked, reached, kind):
    assert reaches_app(policy, kind, **asked) == reached


class Door:
    def __init__(self):
        self.now = 0
        self.door = passphrase.PassphraseDoor(PASSPHRASE, lambda: self.now)

    def attempt(self, phrase, client=AFAR, name="Tester"):
        async def receive():
            body = urlencode({"name": name, "passphrase": phrase})
            return {"type": "http.request", "body": body.encode()}

        return asyncio.run(self.door.sign_in(Request(described(client=client), receive)))


def test_attempts_are_limited_for_each_address_and_for_a_while():
    door = Door()
    assert [door.attempt("wrong").status_code for _ in range(6)] == [401] * 5 + [429]
    assert door.attempt(PASSPHRASE).status_code == 429
    assert door.attempt(PASSPHRASE, client="192.0.2.8").status_code == 303
    door.now += passphrase.PAUSE_SECONDS + 1
    assert door.attempt(PASSPHRASE).status_code == 303


def test_many_addresses_share_one_limit():
    door = Door()
    answers = [door.attempt("wrong", client=f"192.0.2.{n}").status_code for n in range(102)]
    assert answers == [401] * 100 + [429] * 2


def test_a_sign_in_runs_out():
    door = Door()
    cookie = door.attempt(PASSPHRASE).headers["set-cookie"]
    assert "HttpOnly" in cookie
    visitor = Request(described(cookie=cookie.partition(";")[0]))
    assert door.door.name(visitor) == "Tester"
    door.now += SIGN_IN_SECONDS + 1
    assert door.door.name(visitor) is None


@pytest.mark.parametrize("name", ["", "  ", "x" * 81, "a\0b", "x" * 40_000], ids=len)
def test_a_name_is_needed(name):
    assert Door().attempt(PASSPHRASE, name=name).status_code == 400


def test_a_name_stays_text_in_the_form():
    assert b"<b>" not in Door().attempt("wrong", name='"><b>').body


@pytest.mark.parametrize(
    "link", ["//other.test", "/\\other.test", "http://other.test", "/\t/x", ""]
)
def test_signing_in_never_leads_to_another_site(link):
    assert onward(link) == "/"


@pytest.mark.parametrize(
    ("email", "verified", "admitted"),
    [
        ("Tester@Lab.test", True, True),
        ("guest@other.test", "true", True),
        ("tester@lab.test", False, False),
        ("tester@lab.test", None, False),
        ("tester@lab.test.other.test", True, False),
        ("tester@notlab.test", True, False),
        ("second@other.test", True, False),
        ("lab.test", True, False),
    ],
)
def test_whom_the_list_admits(email, verified, admitted):
    claims = {"email": email, "email_verified": verified}
    assert admits(["@lab.test", "guest@other.test"], claims) == admitted


def test_a_long_display_name_cannot_push_the_address_off_a_record():
    assert name_in({"name": "x" * 70, "email": "tester@lab.test"}) == "tester@lab.test"
