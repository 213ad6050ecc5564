"""The files under packs' resources/ folders, by type and name."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from msgspec import Struct

SUFFIXES = {
    "textures": (".png", ".gif", ".jpg", ".jpeg", ".bmp", ".webp"),
    "sounds": (".ogg", ".wav", ".mp3", ".flac"),
    "fonts": (".ttf", ".otf"),
    "models": (".toml", ".json"),
    "lang": (".toml", ".json"),
}


class Resource(Struct, frozen=True):
    type: str
    name: str
    """In full: "pack:name"."""
    pack: str
    path: str
    """From the game's folder."""
    stamp: int
    """Changes when the file does."""


def identify(name: str) -> tuple[str, str] | None:
    """The type and bare name of the resource at a path within a pack, if that is one."""
    folder, _, rest = name.partition("/")
    kind, _, rest = rest.partition("/")
    stem, dot, suffix = rest.rpartition(".")
    if folder == "resources" and dot + suffix.lower() in SUFFIXES.get(kind.lower(), ()):
        return kind.lower(), stem
    return None


class Resources:
    """What one side knows of the resources. `read` raises OSError for a file that cannot be had."""

    def __init__(self, read: Callable[[Resource], bytes]) -> None:
        self.read = read
        self.revision = 0
        self.alias: str | None = None
        """The game's second name, if it has one."""
        self._by_name: dict[tuple[str, str], Resource] = {}
        self._by_path: dict[str, Resource] = {}
        self._sees: Mapping[str, Sequence[str]] = {}

    def __iter__(self) -> Iterator[Resource]:
        return iter(self._by_name.values())

    def install(self, resources: Iterable[Resource], sees: Mapping[str, Sequence[str]]) -> list[Resource]:
        """Takes the current list, and gives those that have changed or gone."""
        before = self._by_name
        self._by_name = {(resource.type, resource.name): resource for resource in resources}
        if self._by_name != before or sees != self._sees:
            self.revision += 1
            self._by_path = {resource.path: resource for resource in self}
        self._sees = sees
        return [resource for key, resource in before.items() if self._by_name.get(key) != resource]

    def at(self, path: str) -> Resource | None:
        return self._by_path.get(path)

    def find(self, kind: str, name: str, pack: str | None = None) -> Resource | None:
        """The resource that a name means to a pack, which is the game unless one is given."""
        if ":" in name:
            owner, _, bare = name.partition(":")
            return self._by_name.get(
                (kind, f"{next(iter(self._sees))}:{bare}" if owner == self.alias else name)
            )
        owners = self._sees.get(pack or next(iter(self._sees)), ())
        return next(filter(None, (self._by_name.get((kind, f"{owner}:{name}")) for owner in owners)), None)
