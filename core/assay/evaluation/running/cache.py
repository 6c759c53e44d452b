"""Results kept under the digest of the data they came from, within a bound on memory."""

import pickle
from collections.abc import Callable, Hashable
from contextvars import ContextVar
from functools import wraps
from threading import Lock
from typing import Any, Concatenate, ParamSpec, TypeVar

from cachetools import LRUCache

from assay.data.dataset import Dataset

P = ParamSpec("P")
T = TypeVar("T")
Key = tuple[Hashable, ...]
"""Its first item is the digest of a dataset."""


FORESEEING: ContextVar[bool] = ContextVar("foreseeing", default=False)
"""Whether the work in hand is a guess at what will be wanted."""


class Cache:
    """Drops what was used least recently. Values are shared, so nobody may change one.

    Guesses have room of their own until they are asked for, so they push out nothing that was.
    """

    def __init__(self, megabytes: int, for_guesses: int = 0) -> None:
        self._lock = Lock()
        self._entries, self._guesses = _room(megabytes), _room(for_guesses)

    def get(self, key: Key) -> Any:
        """The value, or None."""
        with self._lock:
            if key in self._guesses and not FORESEEING.get():
                self._entries[key] = self._guesses.pop(key)
            entry = self._entries.get(key) or self._guesses.get(key)
            return entry and entry[0]

    def put(self, key: Key, value: object) -> None:
        size, room = _size(value), self._guesses if FORESEEING.get() else self._entries
        with self._lock:
            if size <= room.maxsize / 4:
                room[key] = value, size

    def fetch(self, key: Key, compute: Callable[[], T]) -> T:
        value: T | None = self.get(key)
        if value is None:
            value = compute()
            self.put(key, value)
        return value

    def forget(self, digest: str | None = None) -> list[object]:
        """Drop one dataset's entries, or all, and return their values."""
        with self._lock:
            rooms = self._entries, self._guesses
            held = [(room, key) for room in rooms for key in room if digest in (None, key[0])]
            return [room.pop(key)[0] for room, key in held]


def _room(megabytes: int) -> LRUCache[Key, tuple[Any, int]]:
    return LRUCache(megabytes * 2**20, getsizeof=lambda entry: entry[1])


RESULTS = Cache(256, for_guesses=128)
PREPARED = Cache(96, for_guesses=24)
"""Prepared folds are large and quick to make again, so they may not push results out."""


def forget(digest: str | None = None) -> None:
    """Drop all that was computed from one dataset and from tables made of it, or from any."""
    PREPARED.forget(digest)
    for value in RESULTS.forget(digest):
        if digest and isinstance(value, Dataset):
            forget(value.digest)


def key_for(function: Callable[..., object], dataset: Dataset, *arguments: Hashable) -> Key:
    return dataset.digest, function.__module__, function.__qualname__, arguments


def cached(function: Callable[Concatenate[Dataset, P], T]) -> Callable[Concatenate[Dataset, P], T]:
    """Remember a function of a dataset and hashable arguments. Its result must pickle.

    Equal cells may come under another name or origin. The digest covers neither, but a result
    may carry them on, so they are part of the key.
    """

    @wraps(function)
    def remembering(dataset: Dataset, /, *args: P.args, **kwargs: P.kwargs) -> T:
        labels = dataset.name, dataset.origin, dataset.credit, dataset.notes, dataset.roles
        key = key_for(function, dataset, labels, *args, *kwargs.items())
        return RESULTS.fetch(key, lambda: function(dataset, *args, **kwargs))

    return remembering


def _size(value: object) -> int:
    """Bytes held. Pickle walks the value for us, and hands arrays over without copying them."""
    arrays: list[pickle.PickleBuffer] = []
    rest = pickle.dumps(value, protocol=5, buffer_callback=arrays.append)
    return 1024 + len(rest) + sum(array.raw().nbytes for array in arrays)
