"""Reads the text files that people write: scripts, and TOML or JSON against a schema."""

import re
from collections.abc import Sequence
from typing import Any, TypeVar

import msgspec
from msgspec import inspect

from moonhost.hints import hint

T = TypeVar("T")

MAX_DOCUMENT_BYTES = 1 << 20

_STEPS = re.compile(r"\[.*?\]|[^.\[]+")
_UNSEEN_OR_PASTED = (
    ("^```", "remove the ``` lines that were pasted with it"),
    ("\r", "its lines end in CR alone; save it with LF or CRLF"),
    ("[\u201c\u201d\u2018\u2019\u201e\u00ab\u00bb]", 'use straight quotes ("), not curly ones'),
    ("[\u00a0\u200b\u202f\u3000\ufeff]", "this line has an invisible or no-break space; type it again"),
)
_MISTAKES = {
    "TOML": (
        *_UNSEEN_OR_PASTED,
        (r"^\s*(--|//|;)", "a comment starts with #"),
        (r"^\s*[\w\"]+\s*:", "write key = value"),
        (r"=\s*(True|False|TRUE|FALSE)\b", "write true or false in small letters"),
        (r"=\s*\d+,\d", "write a decimal point, not a comma"),
        (r",\s*$", "leave out the comma at the end of the line"),
        (r"=\s*\{[^=]*$", "write a list in [brackets]"),
        (r"=\s*\[?\s*([^\W\d]|#|\d+\.\d+\.)", 'put text in "quotes"'),
        (r'"[^"]*\\', "write a backslash twice"),
    ),
    "JSON": (
        *_UNSEEN_OR_PASTED,
        (r"^\s*(//|/\*|#)|\s//", "JSON has no comments; a .toml file may have them"),
        (r"'", 'use double quotes (")'),
    ),
}
_TYPE_NAMES = {
    "str": "text in quotes",
    "int": "a whole number",
    "float": "a number",
    "bool": "true or false",
    "array": "a list in [brackets]",
    "object": "a table",
}


class BadDocument(Exception):
    """What is wrong with a file, in words for its author."""

    def __init__(self, message: str, line: int | None = None, text: str = "") -> None:
        super().__init__(message)
        self.line = line
        self.text = text

    @classmethod
    def at_key(cls, message: str, text: str, keys: Sequence[str]) -> "BadDocument":
        """Points at the last of some keys, each of which is inside the one before."""
        offset, line = 0, None
        for key in keys:
            pattern = rf"""(?:^[ \t]*|[{{\[,.][ \t]*)["']?({re.escape(key)})["']?[ \t]*[=:\].]"""
            for found in re.compile(pattern, re.MULTILINE).finditer(text, offset):
                start = text.rfind("\n", 0, found.start(1)) + 1
                if not text[start : start + 80].lstrip().startswith("#"):
                    offset, line = found.end(1), text.count("\n", 0, start) + 1
                    break
        return cls(message, line, text)

    @property
    def source_line(self) -> str | None:
        lines = self.text.split("\n", self.line) if self.line and self.text else []
        return lines[self.line - 1].rstrip("\r")[:500] if self.line and self.line <= len(lines) else None


def text_of(data: bytes) -> str:
    """The text of a UTF-8 file, with or without a byte-order mark."""
    try:
        text = data.decode("utf-8-sig")
        offset = data.find(b"\0")  # UTF-16 with no mark is valid UTF-8, but full of these
    except UnicodeDecodeError as error:
        offset = error.start
    if offset < 0:
        return text
    raise BadDocument("this file is not UTF-8 text; save it as UTF-8", data.count(b"\n", 0, offset) + 1)


def decode(data: bytes, schema: type[T], *, json: bool = False) -> T:
    if len(data) > MAX_DOCUMENT_BYTES:
        raise BadDocument(f"this file is larger than {MAX_DOCUMENT_BYTES >> 20} MB")
    text = text_of(data)
    try:
        document = msgspec.json.decode(text) if json else msgspec.toml.decode(text)
    except (msgspec.DecodeError, ValueError) as error:
        raise _syntax_error(str(error), text, "JSON" if json else "TOML") from None
    except RecursionError:
        raise BadDocument("this file is nested too deeply") from None
    try:
        return msgspec.convert(document, schema)
    except msgspec.ValidationError as error:
        message, keys = _explain(str(error), schema, document)
        raise BadDocument.at_key(message, text, keys) from None


def _syntax_error(complaint: str, text: str, language: str) -> BadDocument:
    if place := re.search(r"at line (\d+)", complaint):
        line = int(place[1])
    elif place := re.search(r" \(byte (\d+)\)", complaint):
        line = text.encode().count(b"\n", 0, int(place[1])) + 1
        complaint = complaint.replace(place[0], "").removeprefix("JSON is malformed: ")
    else:
        line = text.rstrip().count("\n") + 1
    written = BadDocument("", line, text).source_line or ""
    fix = next((f"; {fix}" for mistake, fix in _MISTAKES[language] if re.search(mistake, written)), "")
    return BadDocument(f"this is not valid {language}: {complaint}{fix}", line, text)


def _keys_to(path: str, schema: type, document: Any) -> list[str]:
    """The keys along a path. msgspec writes `[...]` for a key of the author's own, so those are tried."""
    keys, part = [], document
    for step in _STEPS.findall(path):
        if step == "[...]":
            entries = dict(part)
            for step, value in entries.items():
                part.clear()
                part[step] = value
                try:
                    msgspec.convert(document, schema)
                except msgspec.ValidationError as error:
                    if f"`${'.' * bool(path)}{path}`" in str(error):
                        break
        elif step.startswith("["):
            break
        keys.append(step)
        part = part[step]
    return keys


def _explain(problem: str, schema: type, document: Any) -> tuple[str, list[str]]:
    """Rewords one of msgspec's complaints. Gives the message, and the keys to point at."""
    complaint, _, location = problem.partition(" - at `$")
    path = location.rstrip("`").lstrip(".")
    keys = _keys_to(path, schema, document)
    described = _described(schema, path)
    if unknown := re.fullmatch("Object contains unknown field `(.*)`", complaint, re.DOTALL):
        known = [field.encode_name for field in getattr(described, "fields", ())]
        where = f" in [{'.'.join(keys)}]" if keys else ""
        fix = hint(unknown[1], known) or f"; the keys are {', '.join(known)}"
        if keys and unknown[1] in getattr(schema, "__struct_fields__", ()):
            fix = "; move it above the first [table]"
        return f"there is no key '{unknown[1]}'{where}{fix}", [*keys, unknown[1]]
    if isinstance(described, inspect.Metadata) and described.extra_json_schema:
        complaint = f"expected {described.extra_json_schema['description']}"
    elif isinstance(described, inspect.LiteralType):
        complaint = f"expected one of {', '.join(map(repr, described.values))}"
    complaint = re.sub(r"`(\w+)(?: \| null)?`", lambda name: _TYPE_NAMES.get(name[1], name[0]), complaint)
    complaint = complaint[0].lower() + complaint[1:]
    if complaint.endswith("number, got text in quotes"):
        complaint += "; leave out the quotes"
    complaint = complaint.replace("a whole number, got a number", "a whole number, with no decimal point")
    return f"{'.'.join(keys)}: {complaint}" if keys else complaint, keys


def _described(schema: type, path: str) -> object:
    """The part of a schema that a path such as `animations[...].fps` leads to."""
    part: object = inspect.type_info(schema)
    for step in _STEPS.findall(path):
        if step.startswith("["):
            part = getattr(part, "value_type", None) or getattr(part, "item_type", None)
        else:
            part = next(
                (field.type for field in getattr(part, "fields", ()) if field.encode_name == step), None
            )
        if isinstance(part, inspect.UnionType):  # an optional key
            part = part.types[0]
    return part
