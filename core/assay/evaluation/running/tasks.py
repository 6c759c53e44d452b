"""A unit of work, and who is waiting for it."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from assay.data.dataset import Dataset
from assay.evaluation.running.cache import Key, key_for


@dataclass(frozen=True)
class Task:
    """The call `function(dataset, *arguments)`, whose result is cached.

    The function is one at the top level of a module, and its result is never None.
    """

    function: Callable[..., Any]
    dataset: Dataset
    arguments: tuple[Hashable, ...] = ()
    isolated: bool = False
    """Whether it runs in a process, which can be ended, or else in a thread."""

    @cached_property
    def key(self) -> Key:
        return key_for(self.function, self.dataset, *self.arguments)

    def run(self) -> Any:
        return self.function(self.dataset, *self.arguments)


@dataclass(frozen=True)
class Visitor:
    name: str
    """The cores are shared fairly between names."""
    pulse: Callable[[], object]
    """Called many times a second during a wait. Raising from it gives the work up."""


VISITOR: ContextVar[Visitor | None] = ContextVar("visitor", default=None)
INSIDE_TASK: ContextVar[bool] = ContextVar("inside_task", default=False)


@contextmanager
def attending(visitor: Visitor) -> Iterator[None]:
    """Do the work of this block for someone who may change their mind."""
    token = VISITOR.set(visitor)
    try:
        yield
    finally:
        VISITOR.reset(token)


@contextmanager
def as_task() -> Iterator[None]:
    """Tasks that this block asks for run in place: it already holds a core."""
    token = INSIDE_TASK.set(True)
    try:
        yield
    finally:
        INSIDE_TASK.reset(token)
