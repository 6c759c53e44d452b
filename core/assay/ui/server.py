"""Starting Streamlit, and what runs around the pages for as long as it does."""

import asyncio
import ctypes
import logging
import platform
import socket
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import streamlit as st
from starlette.middleware import Middleware
from streamlit import config, runtime

from assay.bundle import ROOT
from assay.errors import AssayError
from assay.ui import classroom, preloading, visits
from assay.ui.access.gate import Gate
from assay.ui.access.policy import configured_policy, is_loopback
from assay.ui.text import plain

_M_ARENA_MAX = -8
_UNFORESEEN = (
    "Something went wrong that Assay did not foresee, but your table and saved work are safe: "
    "change a setting or reload the page to carry on."
)


def serve(host: str, port: int | None, headless: bool) -> None:
    from streamlit.web.cli import main as streamlit

    script = str(ROOT / "app.py")
    options: dict[str, object] = {"server.address": host}
    if port is not None:
        options["server.port"] = port
    if headless:
        options["server.headless"] = True
    if host in ("0.0.0.0", "::"):
        # Left to find an address to print, Streamlit would ask an outside host.
        options["browser.serverAddress"] = socket.gethostname()
    # Checked now as `middleware` will check it, so that a refusal comes before any port is open.
    config._main_script_path = script
    config.get_config_options(force_reparse=True, options_from_flags=options)
    configured_policy()
    flags = [f"--{name}={value}" for name, value in options.items()]
    streamlit(["run", script, *flags], standalone_mode=False)


def middleware() -> list[Middleware]:
    """The gate. A server that would be open by accident ends here, however it was started."""
    try:
        policy = configured_policy()
    except AssayError as error:
        print(f"assay: {error}", file=sys.stderr)
        raise SystemExit(2) from None
    if policy.classroom:
        config.set_option("server.maxUploadSize", classroom.UPLOAD_MEGABYTES)
    unencrypted = not is_loopback(policy.address) and not st.get_option("server.sslCertFile")
    if unencrypted and (policy.passphrase or policy.openid):
        print("assay: Without TLS in front of it, sign-ins travel unencrypted.", file=sys.stderr)
    return [Middleware(Gate, policy)]


@asynccontextmanager
async def lifespan(_: st.App) -> AsyncIterator[None]:
    _share_one_heap()
    preloading.start()
    tidying = asyncio.create_task(_tidy())
    yield
    tidying.cancel()


def _share_one_heap() -> None:
    """glibc gives threads heaps of their own, and each keeps the room that a long table took."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)


async def _tidy() -> None:
    while True:
        await asyncio.sleep(1)
        if sessions := visits.expired_sessions():
            for session in sessions:
                runtime.get_instance().close_session(session)
            try:
                await asyncio.to_thread(visits.release, sessions)
            except Exception:  # One failure must not end the tidying for good.
                logging.getLogger(__name__).exception("A closed tab's memory was not freed.")


def apologise(error: Exception) -> bool:
    """Show one sentence in place of a traceback, which Streamlit has already logged."""
    if isinstance(error, AssayError):
        st.error(plain(error), icon=":material/error:")
    else:
        st.error(_UNFORESEEN, icon=":material/error:")
        st.html('<span data-testid="stException"></span>')  # What browser tests look out for.
    return True
