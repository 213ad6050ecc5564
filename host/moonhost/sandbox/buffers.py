"""The host's end of kernel/buffer.lua: many numbers in one crossing."""

import ctypes
from array import array
from itertools import islice
from typing import Any

from .engine import Engine

DOUBLE = 8


def read_numbers(buffer: Any, count: int) -> bytes:
    """The first `count` numbers of a kernel buffer, as native doubles."""
    if address := buffer[b"address"]:
        return ctypes.string_at(address, count * DOUBLE)
    return array("d", islice(buffer[b"data"].values(), count)).tobytes()


def write_numbers(engine: Engine, buffer: Any, doubles: bytes) -> int:
    """Fills a kernel buffer and gives the count of numbers."""
    count = len(doubles) // DOUBLE
    if buffer[b"address"]:
        if count > buffer[b"capacity"]:
            engine.require("buffer")[b"reserve"](buffer, count)
        ctypes.memmove(buffer[b"address"], doubles, count * DOUBLE)
    else:
        buffer[b"data"] = engine.lua.table_from(memoryview(doubles).cast("d").tolist())
        buffer[b"capacity"] = count
    return count
