"""Copies values between Python and Lua, through the flat lists of kernel/flat.lua."""

from collections.abc import Callable, Sequence
from typing import Any

Flat = list[bytes | float | bool]

_NIL, _FALSE, _OBJECT = 0, -1, -2
_MAPPING = -1
_EXACT = 2**53


def flatten(values: Sequence[object], refer: Callable[[object], int | None]) -> Flat:
    """`refer` gives the number of a handle, or None for any other object."""
    flat: Flat = [len(values)]
    tables: list[Sequence[object] | dict[object, object]] = []
    numbers: dict[int, int] = {}

    def put(value: object) -> None:
        if value is None or value is False:
            flat.extend((False, _NIL if value is None else _FALSE))
        elif isinstance(value, str):
            flat.append(value.encode())
        elif isinstance(value, int) and abs(value) > _EXACT:
            shown = value if value.bit_length() < 200 else f"an int of {value.bit_length()} bits"
            raise ValueError(f"{shown} cannot cross to Lua, whose numbers are exact only up to 2**53")
        elif isinstance(value, bytes | int | float):
            flat.append(value)
        elif isinstance(value, list | tuple | dict):
            if id(value) not in numbers or value == ():  # every empty tuple is the same object
                tables.append(value)
                numbers[id(value)] = len(tables)
            flat.extend((False, numbers[id(value)]))
        elif (number := refer(value)) is not None:
            flat.extend((False, _OBJECT, number))
        else:
            raise TypeError(
                f"a {type(value).__name__} cannot cross to Lua;"
                " use None, bool, int, float, str, bytes, list, dict or one of this side's handles"
            )

    for value in values:
        put(value)
    for table in tables:
        if isinstance(table, dict):
            flat.extend((_MAPPING, len(table)))
            for key, value in table.items():
                if key is None or isinstance(key, tuple) or key != key:
                    raise ValueError(f"a dict with the key {key} cannot cross to Lua")
                if isinstance(key, bytes) and isinstance(twin := _text(key), str) and twin in table:
                    raise ValueError(f"a dict with both {key!r} and {twin!r} as keys cannot cross to Lua")
                put(key)
                put(value)
        else:
            flat.extend((len(table), 0))
            for value in table:
                put(value)
    return flat


def _text(raw: bytes) -> str | bytes:
    try:
        return raw.decode()
    except UnicodeDecodeError:
        return raw


class _Table:
    """Stands for a table until its own header has shown whether it is a list or a dict."""

    __slots__ = ("number",)

    def __init__(self, number: int) -> None:
        self.number = number


def restore(flat: Flat, resolve: Callable[[bytes], object]) -> list[object]:
    """A table with the keys 1 to n becomes a list, any other a dict. Text that is not UTF-8 stays bytes."""
    entries: Any = iter(flat)
    mentioned = 0

    def take() -> object:
        nonlocal mentioned
        value = next(entries)
        if type(value) is int and abs(value) > _EXACT:
            return float(value)  # so that it can cross back
        if value is not False:
            return _text(value) if type(value) is bytes else value
        mark = next(entries)
        if mark > 0:
            mentioned = max(mentioned, mark)
            return _Table(mark)
        return resolve(next(entries)) if mark == _OBJECT else False if mark == _FALSE else None

    def take_many(count: int) -> list[object]:
        return [take() for _ in range(count)]

    contents = [(take_many(next(entries)), list[object]())]
    tables: list[Any] = [[]]
    while len(tables) <= mentioned:
        length, others = next(entries), next(entries)
        contents.append((take_many(length), take_many(2 * others)))
        tables.append({} if others or length == _MAPPING else [])

    def real(value: object) -> object:
        return tables[value.number] if type(value) is _Table else value

    for table, (items, pairs) in zip(tables, contents, strict=True):
        if isinstance(table, list):
            table.extend(map(real, items))
            continue
        if any(type(key) is _Table for key in pairs[::2]):
            raise ValueError("a table with tables as keys cannot cross to Python")
        table.update((index, real(item)) for index, item in enumerate(items, 1) if item is not None)
        size = len(table) + len(pairs) // 2
        table.update(zip(pairs[::2], map(real, pairs[1::2]), strict=True))
        if len(table) < size:
            raise ValueError("a table with both true and 1, or false and 0, as keys cannot cross to Python")
    return list(tables[0])
