"""A visitor without a browser: it speaks Streamlit's websocket protocol, and draws nothing."""

import json
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any
from urllib.parse import urlsplit

from streamlit.proto.Alert_pb2 import Alert
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.Element_pb2 import Element
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.sync.client import ClientConnection, connect
from websockets.typing import Subprotocol

PATIENCE_SECONDS = 120


class Tab:
    def __init__(self, socket: ClientConnection, page: str, query: str) -> None:
        self._socket, self._page, self._query = socket, page, query
        self._widgets: dict[str, WidgetState] = {}
        self._held: dict[str, ForwardMsg] = {}
        """Large messages of the last run, which a browser keeps so that they are not sent again."""
        self._drawn: dict[tuple[int, ...], Element] = {}
        self.pages: list[str] = []

    def ask(self) -> None:
        """Start a run with the controls as they stand."""
        message = BackMsg()
        rerun = message.rerun_script
        rerun.page_name, rerun.query_string = self._page, self._query
        rerun.widget_states.widgets.extend(self._widgets.values())
        rerun.cached_message_hashes.extend(self._held)
        self._socket.send(message.SerializeToString())

    def wait(self, seconds: float = PATIENCE_SECONDS) -> None:
        """Take in the page until its run ends, or raise TimeoutError."""
        earlier, self._held, self._drawn = self._held, {}, {}
        deadline = time.monotonic() + seconds
        while True:
            data = self._socket.recv(max(0, deadline - time.monotonic()))
            assert isinstance(data, bytes)
            message = ForwardMsg.FromString(data)
            place = tuple(message.metadata.delta_path)
            if message.ref_hash:
                message = (earlier | self._held)[message.ref_hash]
            if message.metadata.cacheable:
                self._held[message.hash] = message
            kind = message.WhichOneof("type")
            if kind == "delta" and message.delta.HasField("new_element"):
                self._drawn[place] = message.delta.new_element
            elif kind == "navigation":
                self.pages = [page.page_name for page in message.navigation.app_pages]
            elif kind == "page_info_changed":
                self._query = message.page_info_changed.query_string
            elif kind == "script_finished" and (
                message.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN
            ):
                return

    def run(self) -> "Tab":
        self.ask()
        self.wait()
        return self

    def elements(self, kind: str) -> list[Any]:
        return [getattr(each, kind) for each in self._drawn.values() if each.HasField(kind)]  # type: ignore[arg-type]

    @property
    def feed(self) -> dict[str, Any]:
        """The Workbench's last message to its script in the browser."""
        messages = (json.loads(each.json or "{}") for each in self.elements("bidi_component"))
        return next((message for message in messages if "position" in message), {})

    @property
    def scores(self) -> list[str]:
        return [score["text"] for score in (self.feed.get("frame") or {}).get("scores", ())]

    @property
    def errors(self) -> list[str]:
        alerts = [alert.body for alert in self.elements("alert") if alert.format == Alert.ERROR]
        return alerts + [exception.message for exception in self.elements("exception")]

    def slide(self, slider: Any, option: str) -> None:
        """Put one of the page's select sliders on an option. The next run sends it."""
        state = self._widgets[slider.id] = WidgetState(id=slider.id)
        state.string_array_value.data.append(option)


@contextmanager
def tab(address: str, headers: Mapping[str, str] | None = None, base: str = "") -> Iterator[Tab]:
    """Open a link such as http://127.0.0.1:8501/learn?data=wine. Nothing runs until asked."""
    link = urlsplit(address)
    with connect(
        f"ws://{link.netloc}{base}/_stcore/stream",
        subprotocols=[Subprotocol("streamlit")],
        additional_headers=headers,
        proxy=None,
        max_size=None,
        open_timeout=PATIENCE_SECONDS,
        ping_interval=None,
    ) as socket:
        yield Tab(socket, link.path.strip("/"), link.query)
