"""Decides which mods load, and in what order."""

import graphlib
import heapq
from dataclasses import dataclass, field

from moonhost.hints import hint
from moonhost.packs.discovery import Found
from moonhost.packs.manifest import Manifest, Requirement, parse_version


@dataclass(eq=False)
class Candidate:
    name: str
    found: Found
    manifest: Manifest
    problem: str | None = None
    """Why it is left out."""
    after: list[str] = field(default_factory=list)
    """The mods that load before it, and whose libraries it sees."""

    def requirements(self, key: str) -> list[Requirement]:
        return [Requirement.parse(text) for text in getattr(self.manifest, key)]


def arrange(game: Candidate, mods: list[Candidate]) -> list[Candidate]:
    """The mods that can load, by dependency and then by name. Each of the others is given its `problem`."""
    chosen = _newest_copies(game, mods)
    _drop_unsatisfied(game, chosen)
    for mod in reversed(_standing(chosen)):
        for conflict in mod.requirements("conflicts"):
            other = game if conflict.name == game.name else chosen.get(conflict.name)
            if other and other is not mod and not other.problem and conflict.allows(other.manifest.version):
                mod.problem = f"it conflicts with '{other.name}' {other.manifest.version}"
    _drop_unsatisfied(game, chosen)
    while cycle := _cycle(chosen):
        for name in cycle:
            chosen[name].problem = f"its dependencies form a cycle: {' -> '.join(cycle)}"
        _drop_unsatisfied(game, chosen)
    _add_optional(chosen)
    return _sorted(chosen)


def _standing(chosen: dict[str, Candidate]) -> list[Candidate]:
    return [chosen[name] for name in sorted(chosen) if not chosen[name].problem]


def _newest_copies(game: Candidate, mods: list[Candidate]) -> dict[str, Candidate]:
    copies: dict[str, list[Candidate]] = {}
    for mod in mods:
        if mod.name == game.name:
            mod.problem = mod.problem or "it has the game's name; give it its own in its pack.toml"
        else:
            copies.setdefault(mod.name, []).append(mod)
    for same in copies.values():
        if len(same) > 1:
            same.sort(key=lambda mod: (not mod.problem, parse_version(mod.manifest.version)), reverse=True)
        for other in same[1:]:
            kept = f"{same[0].found.path} (version {same[0].manifest.version})"
            other.problem = other.problem or f"it is a second copy, and {kept} is used; remove one of them"
    return {name: same[0] for name, same in copies.items()}


def _unsatisfied(game: Candidate, mod: Candidate, chosen: dict[str, Candidate]) -> str | None:
    for key in ("depends", "optional"):
        for wanted in mod.requirements(key):
            other = game if wanted.name == game.name else chosen.get(wanted.name)
            if other and not other.problem:
                if not wanted.allows(other.manifest.version):
                    return f"it needs {wanted}, and version {other.manifest.version} is installed"
            elif key == "depends" and other:
                return f"it needs '{wanted.name}', which is left out"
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
