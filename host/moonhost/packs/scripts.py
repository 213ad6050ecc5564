"""What the host reads in a script without running it: its side, and the modules that it names."""

import re
from collections.abc import Iterator
from typing import Literal

from moonhost.hints import hint
from moonhost.packs.content import Script, is_main, is_mixin, is_story
from moonhost.packs.documents import BadDocument, text_of
from moonhost.sandbox.source import STRING_OR_COMMENT, normalise

SIDES: dict[str, Literal["server", "client", "both"]] = {
    "server": "server",
    "client": "client",
    "both": "both",
}

_LEADING_COMMENTS = re.compile(rb"(?:\s++|--\[(=*)\[.*?\]\1\]|--[^\n]*+)*+", re.DOTALL)
_MARK = re.compile(rb"[ \t]*--+[ \t]*@(\w+)[ \t:=]*(\S*)")
_BEFORE_NAME = re.compile(rb"(?<![\w.:])(require|require_all)\s*[(,]?\s*\Z")


def read_script(name: str, path: str, data: bytes) -> Script:
    """`name` is its path within its pack."""
    is_module = not (is_main(name) or name.endswith(".story.lua") or is_mixin(name))
    default: Literal["server"] | None = None if is_module else "server"
    try:
        text_of(data)
        source = normalise(data)
        opening = is_story(name) and _leading_mark(source, "start_on_first_join") is not None
        return Script(path, data, _declared_side(source) or default, opening=opening)
    except BadDocument as error:
        return Script(path, data, "server", (str(error), error.line or 1))


def _leading_mark(source: bytes, name: str) -> tuple[str, int] | None:
    """The word after ---@name, and its line."""
    if f"@{name}".encode() not in source:
        return None
    for comment in STRING_OR_COMMENT.finditer(source):
        if (mark := _MARK.match(comment[0])) and mark[1] == name.encode():
            line = source.count(b"\n", 0, comment.start()) + 1
            if not _LEADING_COMMENTS.fullmatch(source, 0, comment.start()):
                raise BadDocument(f"---@{name} must come before the file's first line of code", line)
            return mark[2].decode().lower(), line
    return None


def _declared_side(source: bytes) -> Literal["server", "client", "both"] | None:
    if not (mark := _leading_mark(source, "side")):
        return None
    side, line = mark
    if side not in SIDES:
        raise BadDocument(f"---@side must be server, client or both, not '{side}'{hint(side, SIDES)}", line)
    return SIDES[side]


def literal_requires(script: Script) -> Iterator[tuple[str, str]]:
    """Each `require` or `require_all` of a literal string: the function's name and that string."""
    source, code_start = normalise(script.source), 0
    for token in STRING_OR_COMMENT.finditer(source):
        call = _BEFORE_NAME.search(source, max(code_start, token.start() - 200), token.start())
        code_start = token.end()
        is_part = source[token.end() : token.end() + 80].lstrip().startswith(b"..")
        if call and not token[0].startswith(b"--") and not is_part:
            yield call[1].decode(), token[0].strip(b"\"'[]=").decode()
