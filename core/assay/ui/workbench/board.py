"""The row of scores, and the frames that it and the charts show.

A page run takes too long to follow a hand, so the browser keeps the frames that it has been sent,
fetches those of the next moves while idle, and shows whichever its controls name.
"""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict
from functools import partial
from pathlib import Path

import streamlit as st

from assay.data.dataset import Dataset
from assay.errors import AssayError
from assay.evaluation.boundary import View
from assay.evaluation.experiment import Experiment
from assay.evaluation.result import Evaluation
from assay.evaluation.running.foresight import foresee
from assay.ui.components import component
from assay.ui.offers import offer
from assay.ui.text import plain
from assay.ui.workbench.frames import (
    TILES,
    Part,
    basis_part,
    foreseen_frame,
    position_part,
    scores_part,
)
from assay.ui.workbench.moves import next_moves, position

_FOLDER = Path(__file__).with_name("browser")
_LONG_SECONDS = 8


class Board:
    def __init__(self, dataset: Dataset, experiment: Experiment, average: str) -> None:
        self._dataset, self._experiment, self._average = dataset, experiment, average
        self._table = f"{dataset.digest[:20]} {average}"
        tiles = component("tiles", (_FOLDER / "tiles.css", _FOLDER / "tiles.js"), isolated=False)
        tiles(key="tiles", data={"tiles": TILES, "table": self._table})
        self._feed = st.container(key="feed").empty()
        self._problem = st.empty()
        self._sent = 0
        self._frame = position_part(experiment)
        self._state = "working", "No fold has finished yet."
        self._view = View()

    def begin(self, view: View) -> None:
        """Name the setting, of which the browser may have a frame. `view` is the picture's."""
        self._view = view
        self.send(frame=self._frame if "line" in self._frame else None)

    @contextmanager
    def showing_errors(self) -> Iterator[None]:
        """An error leaves nothing of another setting on show. A user's ends the page, up here."""
        try:
            yield
        except Exception as error:
            self._frame = {"picture": {}, "failed": True}
            self.send()
            if not isinstance(error, AssayError):
                raise
            self._problem.error(plain(error), icon=":material/error:")
            st.stop()

    def waiting(self, seconds: float) -> None:
        if not self._frame.get("final"):
            badge, text = self._state
            text += f" {seconds:.0f} s so far."
            if seconds > _LONG_SECONDS:
                text += " This is slow. Change any control to stop it; "
                text += "scaling or a smaller C helps most."
            self._frame["line"] = {"badge": badge, "text": text}
        self.send()

    def add(self, part: Part) -> None:
        self._frame |= part

    def add_estimate(self, result: Evaluation, rows: int) -> None:
        text = f"from {rows:,} rows, until the first fold is done."
        self._add_unfinished(result, "estimate", text)

    def add_scores(self, result: Evaluation, gap: str = "") -> None:
        if result.provisional:
            text = f"{result.folds_done:,} of {result.folds_total:,} folds are done."
            self._add_unfinished(result, "provisional", text)
        else:
            average = self._average
            self.add(scores_part(result, average) | basis_part(result, average, gap))
            self.add({"final": True})

    def _add_unfinished(self, result: Evaluation, badge: str, text: str) -> None:
        self._state = badge, text
        self.add(scores_part(result, self._average) | {"line": {"badge": badge, "text": text}})

    def finish(self) -> None:
        """Send the whole frame, which the browser may keep."""
        self.add({"whole": True})
        self.send()

    def foresee(self, afterwards: Callable[[Experiment], object] | None) -> None:
        """Tell the browser which frames it may fetch.

        `afterwards` works out what the page would show beside a frame, for the other features.
        """
        dataset, now, axes = self._dataset, self._experiment, set(self._view.axes or ())
        toggling = st.session_state.get("features-before", now.features) != now.features
        st.session_state["features-before"] = now.features
        # A move that changes the picture's axes needs a new chart, and so a run of the page.
        moves = [
            move
            for move in next_moves(dataset, now, toggling)
            if move.features == now.features or (axes and axes <= set(move.features or axes))
        ]
        frames = [partial(foreseen_frame, dataset, m, self._average, self._view) for m in moves]
        toggles = [move for move in moves if move.features != now.features]
        chores = [partial(foresee, partial(afterwards, m)) for m in toggles] if afterwards else []
        ahead = {
            "address": offer([*frames, *chores]),
            "positions": list(map(self._position, moves)),
            "chores": len(chores),
        }
        self.send(ahead=ahead)

    def _position(self, experiment: Experiment) -> Part:
        plane = self._view.axes or experiment.features  # Components are made of every feature.
        return asdict(position(self._dataset, experiment, self._average, self._view, plane))

    def send(self, **more: object) -> None:
        self._sent += 1
        message = {
            "frame": self._frame,
            "position": self._position(self._experiment),
            "setting": hash(self._experiment) % 2**48,
            "table": self._table,
            "sent": time.monotonic(),
        }
        with self._feed:
            feed = component("feed", [_FOLDER / "feed.js"])
            feed(key=f"feed-{self._sent}", data=message | more)
