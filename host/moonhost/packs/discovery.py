"""Finds a game's packs and their files on disk, without opening any."""

import os
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from moonhost.packs.resources import identify

PARTS = {"pack.toml", "scripts", "libraries", "mixins", "resources", "tests"}
MAX_FILES = 100_000
MAX_DEPTH = 32
_NOT_CONTENT = {"__MACOSX", "__pycache__", "node_modules"}
_WRITTEN_BY_OTHERS = {"mods", "saves"}


class File(NamedTuple):
    location: str
    """On disk."""
    path: str
    """From the game's folder, as errors show it."""
    size: int
    modified_ns: int
    changed_ns: int


@dataclass
class Found:
    """A pack's files, by their path within it."""

    path: str
    stem: str
    """What it is called if its manifest does not say."""
    files: dict[str, File] = field(default_factory=dict)
    problem: str | None = None
    folders: list[str] = field(default_factory=list, compare=False)
    """Those to watch for changes."""


class _Refused(Exception):
    pass


def discover(root: Path) -> list[Found]:
    """The game, then its mods. `root` is absolute, with no links in it."""
    game = _folder_pack(str(root), "", root.name, confined=False)
    found = [game]
    for entry in _entries(str(root)):
        if entry.name.lower() == "mods" and entry.is_dir():
            game.folders.append(entry.path)
            found.extend(_mods(entry.path, entry.name, depth=0))
    return found


def _entries(folder: str) -> list[os.DirEntry[str]]:
    """What a folder holds, less hidden files and editors' leavings. It may be changing as we look."""
    try:
        with os.scandir(folder) as entries:
            kept = [
                entry for entry in entries if entry.name[0] not in ".#" and entry.name not in _NOT_CONTENT
            ]
    except (FileNotFoundError, NotADirectoryError, PermissionError):
        return []
    return sorted(kept, key=lambda entry: entry.name)


def _text(name: str) -> str:
    """A file's name as the same text on every system."""
    return (
        name if name.isascii() else unicodedata.normalize("NFC", os.fsencode(name).decode(errors="replace"))
    )


def _file(entry: os.DirEntry[str], path: str) -> File | None:
    try:
        status = entry.stat()
    except OSError:
        return None
    return File(entry.path, path, status.st_size, status.st_mtime_ns, status.st_ctime_ns)


def _mods(folder: str, path: str, depth: int) -> Iterator[Found]:
    for entry in _entries(folder):
        name = _text(entry.name)
        inner = f"{path}/{name}"
        if entry.is_dir():
            if any(part.name.lower() in PARTS for part in _entries(entry.path)):
                yield _folder_pack(entry.path, inner, name, confined=True)
            elif depth < 4:
                yield from _mods(entry.path, inner, depth + 1)
        elif name.lower().endswith(".lua") and entry.is_file() and (file := _file(entry, inner)):
            stem = name[: -len(".lua")].removesuffix(".main")
            yield Found(inner, stem, {f"scripts/{stem}.main.lua": file})


def canonical(name: str) -> str | None:
    """How moonhost spells a path within a pack, or None for a file that it has no use for."""
    first, slash, rest = name.partition("/")
    if first.lower() in PARTS:
        name = first.lower() + slash + rest
    if name.lower().endswith(".main.lua"):
        return name[: -len(".main.lua")] + ".main.lua"
    if name.lower().endswith(".lua"):
        return name[: -len(".lua")] + ".lua"
    return name if name == "pack.toml" or identify(name) else None


def _folder_pack(folder: str, path: str, stem: str, *, confined: bool) -> Found:
    """`confined` refuses links that lead out of the pack: a mod must not be a way to read other files."""
    pack = Found(path, stem)
    prefix = f"{path}/" if path else ""
    home = Path(folder).resolve()
    visited = 0

    def walk(location: str, inside: str, above: tuple[Path, ...]) -> None:
        nonlocal visited
        entries = _entries(location)
        is_extra = inside and inside.partition("/")[0].lower() not in PARTS
        if is_extra and any(entry.name in ("pyvenv.cfg", "pack.toml") for entry in entries):
            return  # a Python environment, or another game
        visited += len(entries)
        if visited > MAX_FILES or inside.count("/") > MAX_DEPTH:
            raise _Refused(f"it has over {MAX_FILES:,} files, or folders over {MAX_DEPTH} deep")
        for entry in entries:
            name = inside + _text(entry.name)
            target = Path(os.path.realpath(entry.path)) if entry.is_symlink() else None
            if target and confined and not target.is_relative_to(home):
                raise _Refused(f"{prefix}{name} is a link that leads outside it")
            if entry.is_dir():
                loops_back = target and any(passed.is_relative_to(target) for passed in above)
                if loops_back or name.lower() in _WRITTEN_BY_OTHERS:
                    continue
                count = len(pack.files)
                walk(entry.path, f"{name}/", (*above, target) if target else above)
                if not confined and (
                    name.lower() in PARTS or (len(pack.files) > count and (target or not inside))
                ):
                    pack.folders.append(entry.path)
            elif (spelt := canonical(name)) and entry.is_file() and (file := _file(entry, prefix + name)):
                pack.files[spelt] = file

    if confined and home != Path(folder):  # reached through a link, so outside what is watched already
        pack.folders.append(folder)
    try:
        walk(folder, "", (home,))
    except (_Refused, OSError) as refusal:
        pack.files, pack.problem = {}, str(refusal)
    return pack
