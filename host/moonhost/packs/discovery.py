"""Finds a game's packs and their files. It opens none but the zips that have changed."""

from __future__ import annotations

import itertools
import os
import re
from collections.abc import Collection, Iterator, Sequence
from operator import attrgetter
from pathlib import Path
from typing import TYPE_CHECKING

from moonhost.packs import layout
from moonhost.packs.files import MAX_DEPTH, MAX_FILES, MAX_SCRIPTS_BYTES, File, Found, Refused
from moonhost.packs.layout import GAME_ONLY, PARTS, portable
from moonhost.packs.switches import DISABLED

if TYPE_CHECKING:
    from moonhost.packs.archives import Archive, Node

    Entry = os.DirEntry[str] | Node

__all__ = ["PARTS", "Found", "discover", "find_mod"]

MAX_NESTING = 8
"""Of folders of mods."""

_COPY_NUMBER = re.compile(r"(?<=\S) ?\(\d+\)\Z")  # what a browser adds to a second download
_NOTES = (".txt", ".md", ".part", ".crdownload", ".tmp", ".bak", ".disabled", "~")
_TOO_LARGE = f"it has over {MAX_FILES:,} files, or folders over {MAX_DEPTH} deep"


def discover(root: Path, known: Sequence[Found] = (), changed: Collection[str] | None = None) -> list[Found]:
    """The game, then its mods. `root` is absolute, with no links in it.

    `known` is an earlier result. If `changed` gives the paths where something has happened since, the
    folders of the other packs are not looked into.
    """
    entries = _entries(str(root))
    homes = [entry for entry in entries if _is_mods(entry)]
    inside = tuple(home.path + os.sep for home in homes if isinstance(home, os.DirEntry))
    if known and changed is not None and all(_is_in_a_mod(path, inside) for path in changed):
        game = known[0]
    else:
        game = Found("", root.name, str(root), home=str(root))
        _Walk(game, is_mod=False).fill(entries)
    search = _Search(known[1:], changed)
    found = [game]
    for home in homes:
        found += search.mods(_entries(home), home.name, 0)
    return found


def find_mod(folder: Path) -> Found:
    """The files of the mod in this very folder."""
    pack = Found("", folder.name, str(folder), home=str(folder))
    _Walk(pack, is_mod=True).fill(_entries(str(folder)))
    return pack


def _is_mods(entry: Entry) -> bool:
    return entry.name.lower() == "mods" and _is_dir(entry)


def _is_in_a_mod(path: str, inside: tuple[str, ...]) -> bool:
    return path.startswith(inside) and not path.lower().endswith(DISABLED.rpartition("/")[2])


def _is_dir(entry: Entry) -> bool:
    try:
        return entry.is_dir()
    except OSError:  # a link to itself, or to where we may not look
        return False


def _is_file(entry: Entry) -> bool:
    try:
        return entry.is_file()
    except OSError:
        return False


def _entries(folder: str | Entry) -> list[Entry]:
    """What a folder holds, less junk. It may be changing as we look."""
    kept: list[Entry]
    if isinstance(folder, (str, os.DirEntry)):
        try:
            with os.scandir(folder) as entries:
                kept = [
                    entry
                    for entry in itertools.islice(entries, MAX_FILES + 1)
                    if not layout.is_junk(entry.name)
                ]
        except OSError:
            return []
    else:
        kept = list(folder.children.values())
    kept.sort(key=attrgetter("name"))
    return kept


def _file(entry: Entry, path: str, archive: Archive | None) -> File | None:
    if isinstance(entry, os.DirEntry):
        return File.on_disk(entry, path) if _is_file(entry) else None
    return archive.member(entry.info, path) if archive and entry.info else None


class _Search:
    """One look through mods/."""

    def __init__(self, known: Sequence[Found], changed: Collection[str] | None) -> None:
        self._archives = {pack.location: pack.archive for pack in known if pack.archive}
        self._zipped: dict[str, list[Found]] = {}
        for pack in known:
            if pack.archive:
                self._zipped.setdefault(pack.location, []).append(pack)
        self._unchanged = {} if changed is None else _untouched(known, changed)
        self._homes: dict[str, str] = {}
        self._visited = 0
        self._meant_something = False

    def mods(
        self, entries: list[Entry], path: str, depth: int, zipped: Archive | None = None
    ) -> Iterator[Found]:
        """The mods among the entries of a folder that is not itself one."""
        for entry in entries:
            if isinstance(entry, os.DirEntry):
                location = entry.path
                if same := self._unchanged.get(location):
                    yield same
                    continue
            else:
                location = zipped.file.location if zipped else ""
            name = portable(entry.name)
            pack = Found(f"{path}/{name}", name, location, archive=zipped)
            if depth == 0:
                self._visited, self._meant_something = 0, False
            found = self._folder(pack, entry, depth) if _is_dir(entry) else self._single(pack, entry)
            if depth == 0 and not found and _is_dir(entry) and self._meant_something:
                pack.problem, found = layout.NO_MOD, [pack]
            yield from found

    def _folder(self, pack: Found, folder: Entry, depth: int) -> list[Found]:
        entries = _entries(folder)
        if isinstance(folder, os.DirEntry):
            parent = folder.path[: -len(folder.name)]
            above = self._homes.get(parent) or self._homes.setdefault(parent, _real(parent))
            pack.home = _real(folder.path) if folder.is_symlink() else above + os.sep + folder.name
            if (above + os.sep).startswith(pack.home.rstrip(os.sep) + os.sep):
                return []  # a link that loops back
            if pack.home != folder.path:  # so outside what is watched already
                pack.folders.append(folder.path)
        if any(entry.name.lower() in PARTS for entry in entries):
            _Walk(pack, is_mod=True).fill(entries)
            return [pack]
        self._visited += len(entries)
        if depth >= MAX_NESTING or self._visited > MAX_FILES:
            pack.problem = f"folders of mods may be {MAX_NESTING} deep, and hold {MAX_FILES:,} entries"
            return [pack]
        return list(self.mods(entries, pack.path, depth + 1, pack.archive))

    def _single(self, pack: Found, entry: Entry) -> list[Found]:
        name = pack.stem.lower()
        self._meant_something |= "." in name and not name.endswith(_NOTES)
        pack.stem = _COPY_NUMBER.sub("", pack.stem.rpartition(".")[0]).removesuffix(".main")
        if name.endswith(".lua") and (file := _file(entry, pack.path, pack.archive)):
            pack.files[f"scripts/{pack.stem}.main.lua"] = file
        elif name.endswith(".zip") and pack.archive:
            pack.problem = "a zip inside a zip is not opened; unpack the outer one into mods/"
        elif name.endswith(".zip") and (file := _file(entry, pack.path, None)):
            return self._zip(pack, file)
        elif name.endswith(layout.OTHER_ARCHIVES):
            pack.problem = "only .zip archives are read; unpack this one into mods/"
        elif entry.is_symlink() and not Path(pack.location).exists():
            pack.stem, pack.problem = portable(entry.name), "it is a link to something that is not there"
        else:
            pack.problem = layout.hidden_suffix(portable(entry.name))
        return [pack] if pack.files or pack.problem else []

    def _zip(self, pack: Found, file: File) -> list[Found]:
        old = self._archives.get(file.location)
        if old and old.file == file and not file.fresh and not old.locked:
            return self._zipped[file.location]
        from moonhost.packs.archives import Archive

        pack.archive = Archive(file)
        found = [] if pack.archive.problem else self._folder(pack, pack.archive.root, 1)
        if not found:
            pack.problem = pack.archive.problem or layout.NO_MOD
        return found or [pack]


def _real(path: str) -> str:
    return os.path.realpath(path)


def _untouched(known: Sequence[Found], changed: Collection[str]) -> dict[str, Found]:
    """The folder mods that nothing has happened in, or to a folder above, by location."""
    holding = {str(parent) for path in changed for parent in (Path(path), *Path(path).parents)}
    replaced = tuple(path + os.sep for path in changed)
    return {
        pack.location: pack
        for pack in known
        if pack.home
        and pack.files
        and pack.home not in holding
        and pack.location not in holding
        and not pack.location.startswith(replaced)
    }


class _Walk:
    """Lists one pack. A mod is refused a link that leads out of it: it must not be a way to other files."""

    def __init__(self, pack: Found, *, is_mod: bool) -> None:
        self._pack = pack
        self._is_mod = is_mod
        self._prefix = f"{pack.path}/" if pack.path else ""
        self._visited = self._script_bytes = 0

    def fill(self, entries: list[Entry]) -> None:
        try:
            self._folder(entries, "", ())
        except (Refused, OSError) as refusal:
            self._pack.files, self._pack.strays, self._pack.problem = {}, {}, str(refusal)

    def _folder(self, entries: list[Entry], inside: str, links: tuple[Path, ...]) -> None:
        self._visited += len(entries)
        if self._visited > MAX_FILES or inside.count("/") > MAX_DEPTH:
            raise Refused(_TOO_LARGE)
        for entry in entries:
            name = inside + portable(entry.name)
            target = None
            if entry.is_symlink() and isinstance(entry, os.DirEntry):
                target = Path(_real(entry.path))
                if self._is_mod and not target.is_relative_to(self._pack.home):
                    raise Refused(f"{self._prefix}{name} is a link that leads outside it")
            if not _is_dir(entry):
                self._file(entry, name)
            elif name.lower() in GAME_ONLY:
                self._game_only(entry, name)
            elif not target:
                self._subfolder(entry, name, links)
            elif not any(passed.is_relative_to(target) for passed in (Path(self._pack.home), *links)):
                self._subfolder(entry, name, (*links, target))

    def _subfolder(self, folder: Entry, name: str, links: tuple[Path, ...]) -> None:
        entries, count = _entries(folder), len(self._pack.files)
        is_part = name.partition("/")[0].lower() in PARTS
        if not is_part and any(entry.name in ("pyvenv.cfg", "pack.toml") for entry in entries):
            return  # a Python environment, or another game
        self._folder(entries, f"{name}/", links)
        if not self._is_mod and isinstance(folder, os.DirEntry):
            is_top = "/" not in name
            if (is_top and is_part) or (len(self._pack.files) > count and (is_top or folder.is_symlink())):
                self._pack.folders.append(folder.path)

    def _game_only(self, folder: Entry, name: str) -> None:
        if name.lower() != "mods":
            return
        if self._is_mod:
            if _entries(folder):
                self._pack.strays[self._prefix + name] = "only a game has mods/; move these beside this mod"
        elif isinstance(folder, os.DirEntry):
            self._pack.folders.append(folder.path)
            for entry in _entries(folder):
                path = f"{name}/{entry.name}"
                if path.lower() == DISABLED and (file := _file(entry, path, None)):
                    self._pack.files[DISABLED] = file

    def _file(self, entry: Entry, name: str) -> None:
        pack, path = self._pack, self._prefix + name
        spelt = layout.canonical(name)
        if spelt is None:
            if advice := layout.stray(name, in_mod=self._is_mod):
                pack.strays[path] = advice
        elif file := _file(entry, path, pack.archive):
            if twin := pack.files.get(spelt):
                pack.strays[path] = f"this and {twin.path} differ only in spelling; remove one"
                return
            pack.files[spelt] = file
            if self._is_mod and spelt.endswith(".lua"):
                self._script_bytes += file.size
                if self._script_bytes > MAX_SCRIPTS_BYTES:
                    raise Refused(f"its scripts are larger than {MAX_SCRIPTS_BYTES >> 20} MB in all")
