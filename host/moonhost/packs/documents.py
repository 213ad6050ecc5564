"""Reads the text files that people write: scripts, and TOML or JSON against a schema."""

import re
from typing import TypeVar

import msgspec
from msgspec import inspect

from moonhost.hints import hint

T = TypeVar("T")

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

    def __init__(self, message: str, line: int | None = None) -> None:
        super().__init__(message)
        self.line = line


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
    text = text_of(data)
    try:
        return msgspec.json.decode(text, type=schema) if json else msgspec.toml.decode(text, type=schema)
    except msgspec.ValidationError as error:
        message, key = _explain(str(error), schema)
        found = re.search(rf'^[ \t\[]*"?{re.escape(key)}"?\s*[=:\]]', text, re.MULTILINE)
        raise BadDocument(message, text.count("\n", 0, found.start()) + 1 if found else None) from None
    except msgspec.DecodeError as error:
        line = re.search(r"at line (\d+)", str(error))
        message = f"this is not valid {'JSON' if json else 'TOML'}: {error}"
        raise BadDocument(message, int(line[1]) if line else None) from None
    except RecursionError:
        raise BadDocument("this file is nested too deeply") from None


def _explain(problem: str, schema: type) -> tuple[str, str]:
    """Rewords one of msgspec's complaints. Gives the message, and the key to point at."""
    complaint, _, location = problem.partition(" - at `$")
    path = location.rstrip("`").lstrip(".")
    described = _described(schema, path)
    if unknown := re.fullmatch("Object contains unknown field `(.*)`", complaint, re.DOTALL):
        keys = [field.encode_name for field in getattr(described, "fields", ())]
        where = f" in [{path.replace('[...]', '.*')}]" if path else ""
        fix = hint(unknown[1], keys) or f"; the keys are {', '.join(keys)}"
        return f"there is no key '{unknown[1]}'{where}{fix}", unknown[1]
    if isinstance(described, inspect.Metadata) and described.extra_json_schema:
        complaint = f"expected {described.extra_json_schema['description']}"
    complaint = re.sub(r"`(\w+)(?: \| null)?`", lambda name: _TYPE_NAMES.get(name[1], name[0]), complaint)
    complaint = complaint[0].lower() + complaint[1:]
    return f"{path}: {complaint}" if path else complaint, re.sub(r"\[.*?\]", "", path).rpartition(".")[2]


def _described(schema: type, path: str) -> object:
    """The part of a schema that a path such as `animations[...].fps` leads to."""
    part: object = inspect.type_info(schema)
    for step in re.findall(r"\[.*?\]|[^.\[]+", path):
        if step.startswith("["):
            part = getattr(part, "value_type", None) or getattr(part, "item_type", None)
        else:
            part = next(
                (field.type for field in getattr(part, "fields", ()) if field.encode_name == step), None
            )
        if isinstance(part, inspect.UnionType):  # an optional key
            part = part.types[0]
    return part
