"""A cache that forgets what has gone unused for longest."""

from collections import OrderedDict
from collections.abc import Hashable
from typing import Generic, TypeVar

from pygame import Surface

T = TypeVar("T")
MEGABYTE = 1024 * 1024


class Cache(Generic[T]):
    def __init__(self, capacity: int) -> None:
        self._free = self._capacity = capacity
        self._entries: OrderedDict[Hashable, tuple[T, int]] = OrderedDict()

    def get(self, key: Hashable) -> T | None:
        entry = self._entries.get(key)
        if entry is None:
            return None
        self._entries.move_to_end(key)
        return entry[0]

    def put(self, key: Hashable, value: T, weight: int = 1) -> T:
        """Adds a value under a key that `get` did not find."""
        while self._entries and weight > self._free:
            self._free += self._entries.popitem(last=False)[1][1]
        self._entries[key] = value, weight
        self._free -= weight
        return value

    def clear(self) -> None:
        self._entries.clear()
        self._free = self._capacity


def weigh(surface: Surface) -> int:
    """About the bytes that a cached surface takes."""
    return surface.width * surface.height * 4 + 1024
