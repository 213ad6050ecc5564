"""Decides which mods load, and in what order."""

import graphlib
import heapq
from functools import cached_property

from moonhost.hints import hint
from moonhost.packs.manifest import Requirement, name_from_path, parse_requirements, parse_version
from moonhost.packs.reader import PackReader


class Candidate:
    def __init__(self, reader: PackReader, problem: str | None = None, *, disabled: bool = False) -> None:
        self.reader = reader
        self.name = reader.name
        self.manifest = reader.manifest
        self.problem = problem
        """Why it is left out."""
        self.disabled = disabled
        self.is_spare = False
        """It is left out only because another copy is used."""
        self.after: list[str] = []
        """The mods that load before it, and whose libraries it sees."""

    @cached_property
    def alias(self) -> str:
        """What its files call it now."""
        return self.manifest.name or name_from_path(self.reader.found.stem)

    def requirements(self, key: str) -> tuple[Requirement, ...]:
        return parse_requirements(getattr(self.manifest, key))


def arrange(game: Candidate, mods: list[Candidate]) -> list[Candidate]:
    """The mods that can load, by dependency and then by name. Each of the others is given its `problem`."""
    copies = _copies(game, mods)
    while True:
        chosen = {name: same[0] for name, same in copies.items()}
        sound = _standing(chosen)
        _sift(game, chosen)
        failed = [mod for mod in sound if mod.problem and any(not c.problem for c in copies[mod.name][1:])]
        if not failed:
            break
        # An older copy may load where the newest cannot, and then so may what depends on it.
        names = {mod.name for mod in failed}
        stuck = [mod for mod in failed if names.isdisjoint(mod.after)] or failed
        for mod in stuck:
            copies[mod.name].remove(mod)
        for mod in set(sound) - set(stuck):
            mod.problem = None
    for used, *others in copies.values():
        for other in others:
            if not other.problem:
                kept = f"{used.reader.found.path} (version {used.manifest.version})"
                other.problem = f"it is a second copy, and {kept} is used; remove one of them"
                other.is_spare = True
    _add_optional(chosen)
    return _sorted(chosen)


def unmet(game: Candidate, loaded: list[Candidate]) -> list[str]:
    """The game plays without the mods that it depends on, but says so."""
    return [
        f"the game needs the mod '{wanted}', which is not loaded"
        for wanted in game.requirements("depends")
        if not any(mod.name == wanted.name and wanted.allows(mod.manifest.version) for mod in loaded)
    ]


def _sift(game: Candidate, chosen: dict[str, Candidate]) -> None:
    for conflict in game.requirements("conflicts"):
        if (mod := chosen.get(conflict.name)) and not mod.problem and conflict.allows(mod.manifest.version):
            mod.problem = f"the game conflicts with {conflict}"
    _drop_unsatisfied(game, chosen)
    while cycle := _cycle(chosen):
        for name in cycle:
            chosen[name].problem = f"its dependencies form a cycle: {' -> '.join(cycle)}"
        _drop_unsatisfied(game, chosen)
    for mod in reversed(_standing(chosen)):
        for conflict in mod.requirements("conflicts"):
            other = _named(conflict.name, game, chosen)
            if mod.problem or not other or other is mod or other.problem:
                continue
            if conflict.allows(other.manifest.version):
                mod.problem = f"it conflicts with '{other.name}' {other.manifest.version}"
                _drop_unsatisfied(game, chosen)


def _named(name: str, game: Candidate, chosen: dict[str, Candidate]) -> Candidate | None:
    return game if name in (game.name, game.alias) else chosen.get(name)


def _standing(chosen: dict[str, Candidate]) -> list[Candidate]:
    return [chosen[name] for name in sorted(chosen) if not chosen[name].problem]


def _copies(game: Candidate, mods: list[Candidate]) -> dict[str, list[Candidate]]:
    """The copies of each mod, the best first."""
    copies: dict[str, list[Candidate]] = {}
    for mod in mods:
        if mod.name in (game.name, game.alias):
            mod.problem = mod.problem or "it has the game's name; give it its own in its pack.toml"
        else:
            copies.setdefault(mod.name, []).append(mod)
    for same in copies.values():
        if len(same) > 1:
            same.sort(
                key=lambda mod: (not mod.problem, parse_version(mod.manifest.version), _modified(mod)),
                reverse=True,
            )
    return copies


def _modified(mod: Candidate) -> int:
    return max((file.times[0] for file in mod.reader.found.files.values()), default=0)


def _unsatisfied(game: Candidate, mod: Candidate, chosen: dict[str, Candidate]) -> str | None:
    for key in ("depends", "optional"):
        for wanted in mod.requirements(key):
            other = _named(wanted.name, game, chosen)
            if other and not other.problem:
                if not wanted.allows(other.manifest.version):
                    return f"it needs {wanted}, and version {other.manifest.version} is installed"
            elif key == "depends" and other:
                return f"it needs '{wanted.name}', which is {'disabled' if other.disabled else 'left out'}"
            elif key == "depends":
                advice = hint(wanted.name, chosen.keys() - {mod.name})
                return f"it needs '{wanted}', which is not in mods/{advice}"
    return None


def _drop_unsatisfied(game: Candidate, chosen: dict[str, Candidate]) -> None:
    dropped = True
    while dropped:
        dropped = False
        for mod in _standing(chosen):
            mod.problem = _unsatisfied(game, mod, chosen)
            mod.after = [wanted.name for wanted in mod.requirements("depends") if wanted.name in chosen]
            dropped |= mod.problem is not None


def _graph(chosen: dict[str, Candidate]) -> graphlib.TopologicalSorter[str]:
    return graphlib.TopologicalSorter({mod.name: mod.after for mod in _standing(chosen)})


def _cycle(chosen: dict[str, Candidate]) -> list[str] | None:
    try:
        _graph(chosen).prepare()
    except graphlib.CycleError as error:
        return list(reversed(error.args[1]))
    return None


def _comes_after(chosen: dict[str, Candidate], name: str, other: str) -> bool:
    pending, seen = [name], {name}
    while pending:
        fresh = set(chosen[pending.pop()].after) - seen
        seen |= fresh
        pending.extend(fresh)
    return other in seen


def _add_optional(chosen: dict[str, Candidate]) -> None:
    """Of two mods that are optional to each other, the first by name loads first."""
    for mod in reversed(_standing(chosen)):
        for wanted in mod.requirements("optional"):
            other = chosen.get(wanted.name)
            if other and not other.problem and not _comes_after(chosen, other.name, mod.name):
                mod.after.append(other.name)


def _sorted(chosen: dict[str, Candidate]) -> list[Candidate]:
    graph = _graph(chosen)
    graph.prepare()
    ready: list[str] = []
    order = []
    while graph.is_active():
        for name in graph.get_ready():
            heapq.heappush(ready, name)
        order.append(chosen[heapq.heappop(ready)])
        graph.done(order[-1].name)
    return order
