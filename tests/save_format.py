"""Reads and writes format 1 from its description in docs/saves.md alone."""

import json
import math
import sqlite3
import struct
import zlib
from contextlib import closing
from itertools import accumulate, pairwise

CONSTANTS = [False, True, math.inf, -math.inf, math.nan, -0.0]


class Table(dict):
    tag = None
    __hash__ = object.__hash__
    __eq__ = object.__eq__


def alter(save, script="", **parts):
    """The save after an SQL script, and with other parts under right checksums."""
    with closing(sqlite3.connect(":memory:")) as database:
        database.deserialize(save)
        for name, data in parts.items():
            database.execute("DELETE FROM parts WHERE name = ?", [name])
            database.execute("INSERT INTO parts VALUES (?, ?, ?)", [name, zlib.crc32(data), data])
        database.executescript(script)
        return database.serialize()


def parts_of(save):
    with closing(sqlite3.connect(":memory:")) as database:
        database.deserialize(save)
        return dict(database.execute("SELECT name, data FROM parts"))


def head_of(save):
    return json.loads(parts_of(save)["head"])


def entries_of(save):
    parts = parts_of(save)
    codes, numbers, lengths = (
        [item for (item,) in struct.iter_unpack(form, parts[name])]
        for name, form in (("codes", "<i"), ("numbers", "<d"), ("lengths", "<i"))
    )
    strings = [parts["text"][start:end] for start, end in pairwise([0, *accumulate(lengths)])]
    sorts = [int, lambda n: strings[n - 1], lambda n: numbers[n - 1], CONSTANTS.__getitem__]
    return [sorts[code & 3](code >> 2) for code in codes]


def with_entries(save, entries):
    codes, numbers, strings = [], [], []
    for entry in entries:
        if isinstance(entry, bytes):
            strings.append(entry)
            codes.append(len(strings) * 4 + 1)
        elif isinstance(entry, bool) or not math.isfinite(entry):
            codes.append((4 if math.isnan(entry) else CONSTANTS.index(entry)) * 4 + 3)
        else:
            numbers.append(entry)
            codes.append(len(numbers) * 4 + 2)
    return alter(
        save,
        codes=struct.pack(f"<{len(codes)}i", *codes),
        numbers=struct.pack(f"<{len(numbers)}d", *numbers),
        lengths=struct.pack(f"<{len(strings)}i", *map(len, strings)),
        text=b"".join(strings),
    )


def game_of(save):
    """Keys that Python takes for equal, such as true and 1, are not kept apart."""
    entries, tables = iter(entries_of(save)), []

    def value():
        if (entry := next(entries)) is not False:
            return entry.decode("latin-1") if isinstance(entry, bytes) else entry
        mark = next(entries)
        if mark > len(tables):
            tables.append(Table())
        return (
            tables[int(mark) - 1] if mark > 0 else (value(),) if mark == -2 else False if mark == -1 else None
        )

    assert next(entries) == 1
    game = value()
    for table in tables:
        if (length := next(entries)) is True:
            table.tag, length = value(), next(entries)
        others = next(entries)
        table.update({index + 1: value() for index in range(int(length))})
        table.update([(value(), value()) for _ in range(int(others))])
    assert next(entries, None) is None
    return game


def with_game(save, game):
    entries, tables, numbers = [1], [], {}

    def put(value):
        if isinstance(value, dict):
            if id(value) not in numbers:
                tables.append(value)
                numbers[id(value)] = len(tables)
            entries.extend([False, numbers[id(value)]])
        elif isinstance(value, tuple):
            entries.extend([False, -2, value[0].encode("latin-1")])
        elif value is None or value is False:
            entries.extend([False, 0 if value is None else -1])
        else:
            entries.append(value.encode("latin-1") if isinstance(value, str) else value)

    put(game)
    for table in tables:
        if getattr(table, "tag", None) is not None:
            entries.append(True)
            put(table.tag)
        entries.extend([0, len(table)])
        for key, item in table.items():
            put(key)
            put(item)
    return with_entries(save, entries)
