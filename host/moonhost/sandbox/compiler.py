"""Turns a script's bytes into metered Lua text, by way of the caches."""

import functools
import hashlib
import re
import threading
from collections.abc import Callable
from pathlib import Path

from moonhost.sandbox.cache import DiskCache
from moonhost.sandbox.source import SourceError, check_size, normalise

Compiled = tuple[bytes | None, bytes | None, int | None]
"""The metered text; or None, a message and a line."""

_RECENT_BYTES = 8 << 20
_POSITION = re.compile(rb"script:(\d+): ")


class _Recent:
    """The latest text of each file, and of recent chunks, which all the engines of a process share."""

    def __init__(self) -> None:
        self.texts: dict[bytes, tuple[bytes, bytes]] = {}
        self.size = 0
        self.lock = threading.Lock()

    def get(self, entry: bytes, key: bytes) -> bytes | None:
        known_key, text = self.texts.get(entry, (None, None))
        return text if known_key == key else None

    def add(self, entry: bytes, key: bytes, text: bytes) -> None:
        with self.lock:
            if self.size > _RECENT_BYTES:
                self.texts.clear()
                self.size = 0
            replaced = self.texts.get(entry)
            self.texts[entry] = key, text
            self.size += len(text) - len(replaced[1]) if replaced else len(text) + 256


_recent = _Recent()


class Compiler:
    """Compiles for one engine."""

    def __init__(self, engine: str, cache: Path | None) -> None:
        self._engine = engine
        self._disk = DiskCache(cache) if cache else None

    def compile(
        self, source: bytes, path: bytes | None, redirect: bool, check: Callable[[bytes], bytes | None]
    ) -> Compiled:
        """`check` gives the engine's own complaint about a text, if any. Only files are cached on disk."""
        variant = f"{self._engine} {redirect:d} ".encode()
        key = hashlib.sha256(_compiler_digest() + variant + source).digest()
        is_file = path is not None and path.endswith(b".lua")
        entry = variant + path if path and is_file else key
        if known := _recent.get(entry, key):
            return known, None, None
        disk = self._disk if is_file else None
        text = disk.read(entry, key) if disk else None
        if text is None:
            try:
                text = self._meter(normalise(source), redirect, check)
            except SourceError as error:
                return None, str(error).encode(), error.line
            if disk:
                disk.write(entry, key, text)
        _recent.add(entry, key, text)
        return text, None, None

    def _meter(self, source: bytes, redirect: bool, check: Callable[[bytes], bytes | None]) -> bytes:
        check_size(source)
        # The engine goes first: its messages are the familiar ones, and it bounds the nesting.
        if complaint := check(source):
            position = _POSITION.match(complaint)
            message = complaint[position.end() if position else 0 :].decode(errors="replace")
            raise SourceError(message, int(position[1]) if position else 1)
        from moonhost.sandbox.metering import meter

        return meter(source, redirect=redirect, raw_length=self._engine == "lua52")


@functools.cache
def _compiler_digest() -> bytes:
    """Changes with the compiler, so that text from another version is never used."""
    folder = Path(__file__).parent
    code = b"".join((folder / name).read_bytes() for name in ("source.py", "syntax.py", "metering.py"))
    return hashlib.sha256(code).digest()
