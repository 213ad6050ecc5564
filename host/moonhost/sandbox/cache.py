"""Metered text on disk. It runs unchecked, so only entries that this user's own runs wrote are used."""

import contextlib
import functools
import hashlib
import hmac
import os
from pathlib import Path

MAX_ENTRIES = 8192
MAX_ENTRY_BYTES = 64 << 20
_ENTRY_NAMES = "[0-9a-f]" * 32 + ".metered"
_SECRET_BYTES = 32


class DiskCache:
    """One file for each script, replaced at each edit. A folder that cannot be used is an empty cache."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._pruned = False

    def read(self, entry: bytes, key: bytes) -> bytes | None:
        """The text stored as `entry`, if it was stored with this `key`."""
        path = self._path(entry)
        with contextlib.suppress(OSError):
            if path.is_file() and path.stat().st_size <= MAX_ENTRY_BYTES:
                signature, _, text = path.read_bytes().partition(b"\n")
                if hmac.compare_digest(signature, _sign(key, text)):
                    return text
        return None

    def write(self, entry: bytes, key: bytes, text: bytes) -> None:
        path = self._path(entry)
        with contextlib.suppress(OSError):
            content = _sign(key, text) + b"\n" + text
            self._folder.mkdir(parents=True, exist_ok=True)
            self._prune()
            # Never write through a link that came with the folder. A torn write fails its signature.
            path.unlink(missing_ok=True)
            with path.open("xb") as file:
                file.write(content)

    def _path(self, entry: bytes) -> Path:
        return self._folder / f"{hashlib.sha256(entry).hexdigest()[:32]}.metered"

    def _prune(self) -> None:
        """Once a run, drops the oldest entries: those of scripts since renamed or deleted are among them."""
        if self._pruned:
            return
        self._pruned = True
        entries = list(self._folder.glob(_ENTRY_NAMES))
        if len(entries) > MAX_ENTRIES:
            for path in sorted(entries, key=lambda path: path.lstat().st_mtime)[: -MAX_ENTRIES // 2]:
                path.unlink()


def _sign(key: bytes, text: bytes) -> bytes:
    return b"-- " + hmac.digest(_secret(), key + text, "sha256").hex().encode()


@functools.cache
def _secret() -> bytes:
    """Random bytes kept in the user's own cache folder. Raises OSError if they cannot be kept."""
    try:
        home = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA") or Path.home() / ".cache"
    except RuntimeError as error:  # this user has no home folder
        raise OSError(error) from error
    path = Path(home, "moonhost", "script-cache.key")
    if path.is_file() and len(secret := path.read_bytes()) == _SECRET_BYTES:
        return secret
    secret = os.urandom(_SECRET_BYTES)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.touch(mode=0o600)
    path.write_bytes(secret)
    return secret
