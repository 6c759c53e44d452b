"""A mock OpenID Connect provider on loopback. It signs in whoever `claims` describes."""

import json
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from urllib.parse import parse_qsl, urlencode, urlsplit

from joserfc import jwt
from joserfc.jwk import RSAKey

CLIENT = "assay-under-test"


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        provider, link = self.server, urlsplit(self.path)
        if link.path == "/authorize":
            query = dict(parse_qsl(link.query))
            provider.nonce = query["nonce"]
            back = urlencode({"code": "a-code", "state": query["state"]})
            self.send_response(302)
            self.send_header("Location", f"{query['redirect_uri']}?{back}")
            self.end_headers()
        elif link.path == "/keys":
            self._answer({"keys": [provider.key.as_dict(private=False)]})
        else:
            paths = {"authorization_endpoint": "authorize", "token_endpoint": "token"}
            paths |= {"jwks_uri": "keys"}
            links = {name: f"{provider.address}/{path}" for name, path in paths.items()}
            self._answer({"issuer": provider.address, **links})

    def do_POST(self):
        provider, now = self.server, int(time.time())
        self.rfile.read(int(self.headers["Content-Length"]))
        claims = {"iss": provider.address, "aud": CLIENT, "sub": "1", "nonce": provider.nonce}
        claims |= {"iat": now, "exp": now + 300, **provider.claims}
        token = jwt.encode({"alg": "RS256", "kid": "1"}, claims, provider.key)
        self._answer({"access_token": "unused", "token_type": "Bearer", "id_token": token})

    def _answer(self, values):
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(values).encode())

    def log_message(self, *_):
        pass


@contextmanager
def mock_provider():
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as provider:
        provider.address = f"http://127.0.0.1:{provider.server_port}"
        provider.key = RSAKey.generate_key(2048, {"kid": "1"})
        provider.claims = {}
        Thread(target=provider.serve_forever, daemon=True).start()
        try:
            yield provider
        finally:
            provider.shutdown()
