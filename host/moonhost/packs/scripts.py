"""What the host reads in a script without running it: its side, and the modules that it names."""

import re
from collections.abc import Iterator
from typing import Literal

from moonhost.hints import hint
from moonhost.packs.content import Script, is_main
from moonhost.packs.documents import BadDocument, text_of
from moonhost.sandbox.source import STRING_OR_COMMENT, normalise

SIDES: dict[str, Literal["server", "client", "both"]] = {
    "server": "server",
    "client": "client",
    "both": "both",
}

_LEADING_COMMENTS = re.compile(rb"(?:\s++|--\[(=*)\[.*?\]\1\]|--[^\n]*+)*+", re.DOTALL)
_SIDE = re.compile(rb"[ \t]*--+[ \t]*@side\b[ \t:=]*(\S*)")
_BEFORE_NAME = re.compile(rb"(?<![\w.:])(require|require_all)\s*[(,]?\s*\Z")


def read_script(name: str, path: str, data: bytes) -> Script:
    """`name` is its path within its pack."""
    is_module = not (is_main(name) or name.endswith(".story.lua") or name.startswith("mixins/"))
    default: Literal["server"] | None = None if is_module else "server"
    try:
        text_of(data)
        return Script(path, data, _declared_side(normalise(data)) or default)
    except BadDocument as error:
        return Script(path, data, "server", (str(error), error.line or 1))


def _declared_side(source: bytes) -> Literal["server", "client", "both"] | None:
    if b"@side" not in source:
        return None
    for comment in STRING_OR_COMMENT.finditer(source):
        if not (mark := _SIDE.match(comment[0])):
            continue
        side, line = mark[1].decode().lower(), source.count(b"\n", 0, comment.start()) + 1
        if not _LEADING_COMMENTS.fullmatch(source, 0, comment.start()):
            raise BadDocument("---@side must come before the file's first line of code", line)
        if side not in SIDES:
            raise BadDocument(
                f"---@side must be server, client or both, not '{side}'{hint(side, SIDES)}", line
            )
        return SIDES[side]
    return None


def literal_requires(script: Script) -> Iterator[tuple[str, str]]:
    """Each `require` or `require_all` of a literal string: the function's name and that string."""
    source, code_start = normalise(script.source), 0
    for token in STRING_OR_COMMENT.finditer(source):
        call = _BEFORE_NAME.search(source, max(code_start, token.start() - 200), token.start())
        code_start = token.end()
        is_part = source[token.end() : token.end() + 80].lstrip().startswith(b"..")
        if call and not token[0].startswith(b"--") and not is_part:
            yield call[1].decode(), token[0].strip(b"\"'[]=").decode()
