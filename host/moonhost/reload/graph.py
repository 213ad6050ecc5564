"""What each loaded file depends on, and so what an edit makes stale."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from moonhost.packs.content import Script


class Question(NamedTuple):
    """A name that a top level looked up."""

    function: Literal["require", "require_all"]
    pack: str
    name: str


Answer = str | tuple[str, ...] | None
"""A module's path, a folder's modules, or nothing."""


@dataclass
class Run:
    """One run of a file's top level."""

    pack: str
    script: Script
    asked: dict[Question, Answer] = field(default_factory=dict)
    fills: set[str] = field(default_factory=set)
    """The files that were requiring it, and whose tables it wrote to."""

    def requires(self) -> list[str]:
        return [answer for answer in self.asked.values() if isinstance(answer, str)]


def transactions(changed: Iterable[str], runs: dict[str, Run]) -> list[set[str]]:
    """Groups the changed files with all that require them. Groups that share a file are one group."""
    required_by: dict[str, list[str]] = {}
    for path, run in runs.items():
        for required in (*run.requires(), *run.fills):
            required_by.setdefault(required, []).append(path)
    groups: list[set[str]] = []
    for path in changed:
        group, pending = {path}, [path]
        while pending:
            fresh = set(required_by.get(pending.pop(), ())) - group
            group |= fresh
            pending.extend(fresh)
        overlapping = [other for other in groups if other & group]
        groups = [other for other in groups if not other & group]
        groups.append(group.union(*overlapping))
    return groups


def reachable(paths: Iterable[str], runs: dict[str, Run]) -> set[str]:
    """Those of the files that are loaded, and all that they require."""
    found: set[str] = set()
    pending = list(paths)
    while pending:
        if (path := pending.pop()) in runs and path not in found:
            found.add(path)
            pending += runs[path].requires()
    return found
