"""How the server is shared, and the refusal to start if that would leave it open by accident."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from ipaddress import ip_address
from typing import Any

import streamlit as st
from streamlit.auth_util import validate_auth_credentials
from streamlit.errors import StreamlitAuthError, StreamlitSecretNotFoundError

from assay.errors import AssayError
from assay.ui.classroom import in_classroom

SHORTEST_SECRET = 12
LONGEST_NAME = 80
"""What a record has room for."""
SIGN_IN_SECONDS = 12 * 3600
WAYS_TO_SHARE = (
    "Set ASSAY_PASSPHRASE to a shared passphrase, or set up OpenID Connect under [auth] in "
    ".streamlit/secrets.toml. For the teaching pages alone, open to all, use --classroom."
)


@dataclass(frozen=True)
class Policy:
    address: str = "127.0.0.1"
    """Where the server listens."""
    public_hosts: tuple[str, ...] = ()
    """The names under which others reach it, as through a reverse proxy."""
    classroom: bool = False
    passphrase: str = field(default="", repr=False)
    openid: bool = False
    allowed: tuple[str, ...] = ()
    """Whom OpenID Connect lets in: addresses, `@domain`, or `*` for the provider's every user."""

    @property
    def shared(self) -> bool:
        """Whether people at other computers may use it."""
        return self.classroom or self.openid or bool(self.passphrase)

    def answers_to(self, host: str) -> bool:
        """A site that points its own name at this computer must not get to read the answers."""
        if is_loopback(host) or host in self.public_hosts:
            return True
        return self.shared and not self.public_hosts and not is_loopback(self.address)

    def check(self) -> None:
        if not self.shared and (self.public_hosts or not is_loopback(self.address)):
            where = ", ".join(self.public_hosts) or self.address or "every address"
            raise AssayError(f"Serving on {where} needs a sign-in. {WAYS_TO_SHARE}")
        if self.passphrase and self.openid:
            raise AssayError("Set either ASSAY_PASSPHRASE or OpenID Connect, not both.")
        if 0 < len(self.passphrase) < SHORTEST_SECRET:
            raise AssayError(f"ASSAY_PASSPHRASE must have at least {SHORTEST_SECRET} characters.")
        if self.openid and not self.allowed:
            raise AssayError(
                "Anybody can get an account with a public provider, so say who may come in: set "
                "ASSAY_ALLOW to e-mail addresses or @domains, separated by commas, or to * if "
                "the provider signs in your own people only."
            )


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def configured_policy() -> Policy:
    """From Streamlit's options, its secrets file and the environment."""
    secrets = _secrets()

    def setting(name: str) -> str:
        return (os.environ.get(name) or str(secrets.get(name, ""))).strip()

    def names(name: str) -> tuple[str, ...]:
        return tuple(setting(name).lower().replace(",", " ").split())

    policy = Policy(
        address=st.get_option("server.address") or "",
        public_hosts=names("ASSAY_PUBLIC_HOST"),
        classroom=in_classroom(),
        passphrase=setting("ASSAY_PASSPHRASE"),
        openid="auth" in secrets,
        allowed=names("ASSAY_ALLOW"),
    )
    policy.check()
    if policy.openid:
        _check_provider(secrets["auth"])
    return policy


def _secrets() -> Mapping[str, Any]:
    try:
        return st.secrets.to_dict()
    except StreamlitSecretNotFoundError as error:
        if error.error_id == "no-secrets-found":
            return {}
        # Carrying on without it could mean carrying on without the sign-in that it sets.
        raise AssayError("The file .streamlit/secrets.toml is not valid TOML.") from error


def _check_provider(auth: Mapping[str, Any]) -> None:
    try:
        validate_auth_credentials("default")
    except StreamlitAuthError as error:
        raise AssayError(" ".join(str(error).split())) from error
    if len(str(auth["cookie_secret"])) < 2 * SHORTEST_SECRET:
        raise AssayError(
            f"Whoever guesses cookie_secret can sign in as anybody. Make it at least "
            f"{2 * SHORTEST_SECRET} random characters."
        )
