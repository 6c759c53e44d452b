"""What is kept of each tab: enough to survive a refresh, and only for a short while."""

import gc
import time
from dataclasses import dataclass, field
from threading import Lock
from typing import Any

import streamlit as st
from streamlit import runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.state import SafeSessionState, SessionState

from assay.ui.identity import browser_key

_SETTINGS = ("experiment", "experiment_table", "controls")


@dataclass(eq=False)
class _Visit:
    browser: object
    state: SafeSessionState
    seen: float = 0
    """When its page last ran or, once it is closed, when that was noticed."""
    closed: bool = False
    resumed: bool = False
    uploads: set[str] = field(default_factory=set)
    """The digest of every table of its own that it has had."""

    def look(self) -> dict[str, Any]:
        values = self.state.filtered_state
        if "dataset" in values and values.get("sample") is None:
            self.uploads.add(values["dataset"].digest)
        return values

    def end(self) -> set[str]:
        """Empty its state, as Streamlit holds on to the last session that it wrote to."""
        self.look()
        SessionState.__init__(self.state._state)  # `clear` would leave the widgets' callbacks.
        return self.uploads


_visits: dict[str, _Visit] = {}
_lock = Lock()


def kept_seconds() -> float:
    """Well within Streamlit's own limit, past which it can no longer be told to let a tab go."""
    return float(st.get_option("server.disconnectedSessionTTL")) / 2


def attend(link_has_settings: bool) -> None:
    """Note that this tab is in use. A new one takes up the work of its browser's last."""
    context = get_script_run_ctx()
    if context is None or not runtime.exists():
        return
    browser, earlier = browser_key(), None
    with _lock:
        visit = _visits.get(context.session_id)
        if visit is None:
            earlier = _last_visit(browser) if browser else None
            visit = _visits[context.session_id] = _Visit(browser, context.session_state)
        visit.state, visit.seen = context.session_state, time.monotonic()
        visit.closed = visit.resumed = False
        visit.look()
        work = earlier.look() if earlier else {}
    if work:
        st.session_state.update(_carried_over(work, link_has_settings))


def _last_visit(browser: object) -> _Visit | None:
    """The tab that closed last, which after a refresh is this one, or else the last one used."""
    _notice_closed()
    own = [visit for visit in _visits.values() if visit.browser == browser and not visit.resumed]
    last = max(own, key=lambda visit: visit.seen, default=None)
    if last:
        last.resumed = last.closed
    return last


def _carried_over(work: dict[str, Any], link_has_settings: bool) -> dict[str, Any]:
    """A link to a sample always shows that sample, and with the settings that it names."""
    linked, sample = st.query_params.get("data"), work.get("sample")
    keys: tuple[str, ...] = ()
    if linked is None and sample is None:
        keys = ("dataset", "sample", *_SETTINGS)
    elif linked == sample and not link_has_settings:
        keys = _SETTINGS
    pins = {digest: list(pins) for digest, pins in work.get("pinned", {}).items()}
    return {key: work[key] for key in keys if key in work} | {"pinned": pins}


def _notice_closed() -> None:
    for session, visit in _visits.items():
        closed = not runtime.get_instance().is_active_session(session)
        if closed and not visit.closed:
            visit.seen = time.monotonic()
        visit.closed = closed


def expired_sessions() -> list[str]:
    with _lock:
        _notice_closed()
        limit = time.monotonic() - kept_seconds()
        return [session for session, v in _visits.items() if v.closed and v.seen < limit]


def release(sessions: list[str]) -> None:
    """Drop these tabs' tables and all that was computed from them, unless another tab has them."""
    from assay.evaluation.running import cache
    from assay.evaluation.running.scheduler import SCHEDULER

    with _lock:
        unused = set().union(*(_visits.pop(session).end() for session in sessions))
        for visit in _visits.values():
            shown = getattr(visit.look().get("dataset"), "digest", None)
            unused -= {shown, *visit.uploads}
        nobody_left = not _visits
    for digest in unused:
        cache.forget(digest)
        SCHEDULER.pool.forget(digest)
    if unused:
        st.cache_resource.clear()  # It cannot drop one table's entries, and they are quick to make.
    if nobody_left:
        cache.forget()
    gc.collect()
