"""mods/disabled.txt: the names of the mods that a player has switched off, one a line."""

from moonhost.packs.documents import text_of

DISABLED = "mods/disabled.txt"
_HEADING = "# The mods named here, one a line, do not load.\n"


def disabled_names(data: bytes) -> frozenset[str]:
    lines = (line.strip() for line in text_of(data).splitlines())
    return frozenset(line for line in lines if line and not line.startswith("#"))


def switched(data: bytes, name: str, *, on: bool) -> bytes:
    """The file with one mod switched. Its other lines stay as they were written."""
    lines = [line for line in (text_of(data) or _HEADING).splitlines() if line.strip() != name]
    return "".join(f"{line}\n" for line in (lines if on else [*lines, name])).encode()
