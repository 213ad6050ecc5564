"""Reads a zip where it lies. It is never unpacked, and is open only while it is being read."""

import contextlib
import io
import os
import posixpath
import re
import stat
import struct
import threading
import unicodedata
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import BinaryIO

from moonhost.packs.files import (
    MAX_DEPTH,
    MAX_RESOURCE_BYTES,
    MAX_SCRIPTS_BYTES,
    MAX_TEXT_BYTES,
    File,
    Refused,
)
from moonhost.packs.layout import is_junk

MAX_ENTRIES = 50_000
MAX_LISTING_BYTES = 8 << 20
MAX_UNPACKED_BYTES = 1000 << 20

_ENCRYPTED, _UTF8_NAME, _UNICODE_PATH = 0x1, 0x800, 0x7075
_MAX_LINK_BYTES = 4096
_LEADS_OUTSIDE = re.compile(r"\A/|\A[A-Za-z]:|(?:\A|/)\.\.(?:/|\Z)")
_DAMAGE = (zipfile.BadZipFile, zlib.error, struct.error, EOFError, ValueError, OverflowError, RuntimeError)
_OTHER_FORMATS = {b"Rar!": "RAR", b"7z\xbc\xaf": "7z", b"\x1f\x8b": "gzip", b"<": "web page"}
_TOO_MANY = f"it has too many files; a zip may list {MAX_ENTRIES:,}, in {MAX_LISTING_BYTES >> 20} MB"


@dataclass(slots=True)
class Node:
    """A file or folder in a zip, with the calls of `os.DirEntry`."""

    name: str
    info: zipfile.ZipInfo | None = None
    children: dict[str, "Node"] = field(default_factory=dict)

    def is_dir(self) -> bool:
        return self.info is None

    def is_file(self) -> bool:
        return self.info is not None

    def is_symlink(self) -> bool:
        return False


class _Door(io.RawIOBase):
    """Stands for the zip's file, so that its listing outlives each opening."""

    file: BinaryIO
    largest_read: int | None = MAX_LISTING_BYTES

    def read(self, size: int = -1) -> bytes:
        if self.largest_read and size > self.largest_read:
            raise Refused(_TOO_MANY)
        return self.file.read(size)

    def seek(self, offset: int, whence: int = 0) -> int:
        return self.file.seek(offset, whence)

    def seekable(self) -> bool:
        return True


class Archive:
    """One version of a zip. Its text is read at once, so a zip that loads has all its scripts whole."""

    def __init__(self, file: File) -> None:
        self.file = file
        self.root = Node("")
        self.problem: str | None = None
        self.locked = False
        """It could not be opened, as on Windows while it is being copied; that may pass by itself."""
        self._door = _Door()
        self._lock = threading.Lock()
        self._texts: dict[zipfile.ZipInfo, bytes] = {}
        try:
            with self._opened():
                self._index()
        except Refused as refusal:
            self.problem = str(refusal)
        except OSError as error:
            self.problem, self.locked = f"it cannot be read: {error.strerror or error}", True

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Archive) and (self.file, self.problem) == (other.file, other.problem)

    def member(self, info: zipfile.ZipInfo, path: str) -> File:
        return File(self.file.location, path, info.file_size, self.file.times, self.file.fresh, (self, info))

    def read(self, info: zipfile.ZipInfo) -> bytes:
        """Raises OSError."""
        if info in self._texts:
            return self._texts[info]
        with self._opened() as file:
            status = os.fstat(file.fileno())
            if (status.st_size, status.st_mtime_ns) != (self.file.size, self.file.times[0]):
                raise OSError("its zip is being replaced")
            try:
                return self._unpack(info)
            except Refused as refusal:
                raise OSError(str(refusal)) from None

    @contextlib.contextmanager
    def _opened(self) -> Iterator[BinaryIO]:
        with self._lock, Path(self.file.location).open("rb") as self._door.file:
            yield self._door.file

    def _index(self) -> None:
        try:
            self._zip = zipfile.ZipFile(self._door)
        except (*_DAMAGE, OSError):
            raise Refused(self._what_it_is()) from None
        self._door.largest_read = None
        entries = self._zip.infolist()
        if len(entries) > MAX_ENTRIES:
            raise Refused(_TOO_MANY)
        if (size := sum(info.file_size for info in entries)) > MAX_UNPACKED_BYTES:
            raise Refused(
                f"it unpacks to {size >> 20:,} MB, and the limit is {MAX_UNPACKED_BYTES >> 20:,} MB"
            )
        files = _files(entries)
        texts = [info for name, info in files.items() if _is_text(name)]
        if sum(info.file_size for info in texts) > MAX_SCRIPTS_BYTES:
            raise Refused(f"its scripts are larger than {MAX_SCRIPTS_BYTES >> 20} MB in all")
        for name, info in files.items():
            if target := self._linked(name, info, files) if _is_link(info) else info:
                self._add(name, target)
        self._texts = {info: self._unpack(info) for info in texts}

    def _what_it_is(self) -> str:
        self._door.seek(0)
        start = self._door.read(64).lstrip()
        for mark, kind in _OTHER_FORMATS.items():
            if start.startswith(mark):
                return f"it is a {kind} file named .zip; unpack it yourself, or download the mod again"
        return (
            "it is not a whole zip; if it is still being copied it will load, and if not, download it again"
        )

    def _linked(
        self, name: str, link: zipfile.ZipInfo, files: dict[str, zipfile.ZipInfo]
    ) -> zipfile.ZipInfo | None:
        """The file in the zip that a link names, if there is one."""
        written = self._unpack(link).decode(errors="replace") if link.file_size <= _MAX_LINK_BYTES else "/"
        written = written.replace("\\", "/")
        path = posixpath.normpath(posixpath.join(posixpath.dirname(name), written))
        if _LEADS_OUTSIDE.search(path) or written[1:2] == ":":
            raise Refused(f"{name} is a link that leads outside it")
        target = files.get(path)
        return target if target and not _is_link(target) else None

    def _add(self, name: str, info: zipfile.ZipInfo) -> None:
        *folders, base = name.split("/")
        node = self.root
        for folder in folders:
            node = node.children.get(folder) or node.children.setdefault(folder, Node(folder))
            node.info = None  # some tools list a folder as an empty file
        node.children.setdefault(base, Node(base, info))

    def _unpack(self, info: zipfile.ZipInfo) -> bytes:
        """Never unpacks more than the entry claims to hold: if it holds more, its checksum fails."""
        try:
            with self._zip.open(info) as entry:
                data = entry.read(info.file_size + 1)
        except (*_DAMAGE, OSError):
            data = None
        if data is None or len(data) != info.file_size:
            raise Refused(f"{_name(info)} is damaged in the zip; download the mod again")
        return data


def _is_text(name: str) -> bool:
    return name.lower().endswith(".lua") or name.lower().rpartition("/")[2] == "pack.toml"


def _is_link(info: zipfile.ZipInfo) -> bool:
    return stat.S_ISLNK(info.external_attr >> 16)


def _name(info: zipfile.ZipInfo) -> str:
    name = info.orig_filename
    if not name.isascii() and not info.flag_bits & _UTF8_NAME:
        # Windows tools write a code page, and most add the UTF-8; macOS writes UTF-8 and does not say so.
        raw, extra = name.encode("cp437"), io.BytesIO(info.extra)
        while len(header := extra.read(4)) == 4:
            kind, size = struct.unpack("<HH", header)
            value = extra.read(size)
            raw = value[5:] if kind == _UNICODE_PATH else raw
        with contextlib.suppress(UnicodeDecodeError):
            name = raw.decode()
    return unicodedata.normalize("NFC", name).replace("\\", "/")


def _files(entries: list[zipfile.ZipInfo]) -> dict[str, zipfile.ZipInfo]:
    """The files that are not junk, by path, from the listing alone."""
    files: dict[str, zipfile.ZipInfo] = {}
    for info in entries:
        written = _name(info)
        if _LEADS_OUTSIDE.search(written):
            raise Refused(f"its entry {written[:200]} leads outside it")
        parts = [part for part in written.split("/") if part not in ("", ".")]
        if not parts or written.endswith("/") or any(map(is_junk, parts)):
            continue
        name = "/".join(parts)
        limit = MAX_TEXT_BYTES if _is_text(name) else MAX_RESOURCE_BYTES
        if len(parts) > MAX_DEPTH + 1:
            raise Refused(f"it has folders over {MAX_DEPTH} deep")
        if info.file_size > limit:
            raise Refused(f"{name} is larger than {limit >> 20} MB")
        if info.flag_bits & _ENCRYPTED:
            raise Refused(f"{name} is encrypted; zip the mod again with no password")
        # zipfile cannot bound what the other methods unpack to.
        if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            method = zipfile.compressor_names.get(info.compress_type, "an unknown method")  # type: ignore[attr-defined]
            raise Refused(f"{name} is compressed with {method}; zip the mod again with the usual Deflate")
        first = files.setdefault(name, info)
        if (first.CRC, first.file_size) != (info.CRC, info.file_size):
            raise Refused(f"it holds two different files called {name}; zip the mod afresh")
    return files
