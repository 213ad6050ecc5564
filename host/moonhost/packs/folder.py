"""Reads a game's folder into `Content`, again and again, opening only the files that have changed."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar, cast

import msgspec

from moonhost.errors import ScriptError
from moonhost.packs.content import Content, Pack, Script, Window
from moonhost.packs.discovery import File, Found
from moonhost.packs.documents import BadDocument
from moonhost.packs.manifest import Manifest, name_from_path, read_manifest
from moonhost.packs.order import Candidate, arrange
from moonhost.packs.resources import Resource, identify
from moonhost.packs.scripts import read_script
from moonhost.sandbox.limits import Limits

T = TypeVar("T")

MAX_TEXT_BYTES = 16 << 20
MAX_RESOURCE_BYTES = 256 << 20
_CLOCK_STEP_NS = (
    2 * 10**9
)  # of the coarsest file systems: a file this fresh may change without its times changing


@dataclass
class Reading:
    content: Content
    problems: list[ScriptError]
    touched: set[str]
    """The scripts that were saved again with the same text."""


def _read(file: File, limit: int) -> bytes:
    if file.size > limit:
        raise OSError(f"it is larger than {limit >> 20} MB")
    return Path(file.location).read_bytes()


class GameFolder:
    def __init__(self, limits: Callable[[Limits], Limits]) -> None:
        """`limits` gives the host its say on those of the game."""
        self._limits = limits
        self._parsed: dict[str, tuple[File, int, Any]] = {}
        self._manifests: dict[str, Manifest] = {}  # the last good one, by the pack's path
        self._files: dict[str, File] = {}

    def read(self, found: list[Found]) -> Reading:
        """Raises ScriptError if the game itself cannot be read at all."""
        before, self._parsed = self._parsed, {}
        problems: list[ScriptError] = []
        touched: set[str] = set()

        def parse(file: File, parser: Callable[[bytes], T]) -> T:
            known, read_at, value = before.get(file.path, (None, 0, None))
            if known != file or read_at < max(file.modified_ns, file.changed_ns) + _CLOCK_STEP_NS:
                read_at, old = time.time_ns(), value
                try:
                    value = parser(_read(file, MAX_TEXT_BYTES))
                except OSError as error:
                    raise BadDocument(f"this file cannot be read: {error.strerror or error}") from error
                if known != file and value == old:
                    touched.add(file.path)
            self._parsed[file.path] = file, read_at, value
            return cast(T, value)

        def script(name: str, file: File) -> Script:
            try:
                return parse(file, lambda data: read_script(name, file.path, data))
            except BadDocument as error:
                return Script(file.path, b"", "server", (str(error), 1))

        def manifest(pack: Found) -> Manifest:
            file = pack.files.get("pack.toml")
            return parse(file, read_manifest) if file else Manifest()

        game, *mods = (self._candidate(pack, manifest, problems) for pack in found)
        if game.problem:
            raise (
                problems[0] if problems else ScriptError(f"{found[0].stem} cannot be a game: {game.problem}")
            )
        self._manifests = {
            pack.path: self._manifests[pack.path] for pack in found if pack.path in self._manifests
        }
        ordered = [game, *arrange(game, mods)]
        reported = {problem.file for problem in problems}
        problems += [_left_out(mod) for mod in mods if mod.problem and _manifest_path(mod) not in reported]
        self._files = {file.path: file for pack in ordered for file in pack.found.files.values()}
        packs = []
        resources: list[Resource] = []
        for pack in ordered:
            files = sorted(pack.found.files.items())
            scripts = {name: script(name, file) for name, file in files if name.endswith(".lua")}
            packs.append(_pack(pack, game, scripts))
            resources += _resources(pack, files, problems)
            problems += _misplaced(pack, pack is game)
        window = game.manifest.window or Window()
        window = msgspec.structs.replace(window, title=window.title or game.manifest.title or game.name)
        limits = self._limits(game.manifest.limits or Limits())
        return Reading(Content(tuple(packs), tuple(resources), window, limits), problems, touched)

    def resource(self, path: str) -> bytes:
        return _read(self._files[path], MAX_RESOURCE_BYTES)

    def _candidate(
        self, pack: Found, read: Callable[[Found], Manifest], problems: list[ScriptError]
    ) -> Candidate:
        """A pack whose manifest breaks during play goes on with its last good one."""
        problem, broken = pack.problem, None
        try:
            self._manifests[pack.path] = read(pack)
        except BadDocument as error:
            broken = error
            problem = None if pack.path in self._manifests else "its pack.toml is broken"
        manifest = self._manifests.get(pack.path, Manifest())
        candidate = Candidate(manifest.name or name_from_path(pack.stem), pack, manifest, problem)
        if broken:
            file = _manifest_path(candidate)
            problems.append(ScriptError(str(broken), pack=candidate.name, file=file, line=broken.line))
        return candidate


def _manifest_path(pack: Candidate) -> str:
    file = pack.found.files.get("pack.toml")
    return file.path if file else pack.found.path


def _left_out(mod: Candidate) -> ScriptError:
    return ScriptError(
        f"the mod '{mod.name}' is left out: {mod.problem}", pack=mod.name, file=_manifest_path(mod)
    )


def _pack(pack: Candidate, game: Candidate, scripts: dict[str, Script]) -> Pack:
    needs = [wanted.name for wanted in pack.requirements("depends") if wanted.name in pack.after]
    optional = [wanted.name for wanted in pack.requirements("optional") if pack is not game]
    sees = dict.fromkeys(name for name in (pack.name, *needs, *optional) if name != game.name)
    return Pack(pack.name, pack.manifest.version, pack.found.path, tuple(needs), (*sees, game.name), scripts)


def _resources(pack: Candidate, files: list[tuple[str, File]], problems: list[ScriptError]) -> list[Resource]:
    found: dict[tuple[str, str], Resource] = {}
    for name, file in files:
        if not (identity := identify(name)):
            continue
        if twin := found.get(identity):
            message = f"this and {twin.path} are both called '{identity[1]}'; rename or remove one"
            problems.append(ScriptError(message, pack=pack.name, file=file.path))
        else:
            full = f"{pack.name}:{identity[1]}"
            found[identity] = Resource(identity[0], full, pack.name, file.path, hash(file[2:]))
    return list(found.values())


def _misplaced(pack: Candidate, is_game: bool) -> list[ScriptError]:
    """What would otherwise be passed over in silence."""
    messages = {
        file.path: f"a main script runs only from scripts/; move it to scripts/{name}"
        for name, file in pack.found.files.items()
        if name.endswith(".main.lua") and "/" not in name
    }
    if not is_game and (pack.manifest.limits or pack.manifest.window):
        messages[_manifest_path(pack)] = "only the game sets [limits] and [window]; remove them from this mod"
    return [ScriptError(message, pack=pack.name, file=path) for path, message in messages.items()]
