import os
import struct
import zipfile
import zlib
from pathlib import Path

import pygame
import pytest

from shipped import announce, mod, png, roll, zipped

MAIN = "scripts/mod.main.lua"
SHOW = """---@side client
events.on("draw_ui", function() draw.image("tile", 0, 0) end)"""


@pytest.fixture
def engine():
    """What is tested here happens before any Lua runs."""


def link(name, target):
    info = zipfile.ZipInfo(name)
    info.external_attr = 0o120777 << 16
    return info, target


def falsify(name, **fields):
    def edit(info):
        for field, value in fields.items() if info.filename == name else ():
            setattr(info, field, value)

    return edit


def corner(client):
    surface = pygame.Surface((640, 480))
    client.draw(surface)
    return tuple(surface.get_at((2, 2)))[:3]


MAC_JUNK = {"__MACOSX/scripts/._mod.main.lua": b"\0\5", "scripts/._a.main.lua": b"\0\5", ".DS_Store": b"\0"}
SHIPPED = {
    "plain": mod("m"),
    "made on a Mac": mod("m") | MAC_JUNK,
    "wrapped": mod("m", inside="mod-main/") | {"mod-main/": "", "README.md": "hi", "__MACOSX/._x": "."},
    "wrapped twice": mod("m", inside="download/mod-main/"),
    "backslashes": {name.replace("/", "\\"): text for name, text in mod("m", inside="m/").items()},
    "dot slash": mod("m", inside="./"),
    "capitals": {
        name.replace("scripts", "Scripts").replace("pack", "Pack"): t for name, t in mod("m").items()
    },
    "marks and CRLF": {name: "\ufeff" + text.replace("\n", "\r\n") for name, text in mod("m").items()},
    "spaces and accents": mod("m", inside="Мой мод é/"),
    "one entry twice": [*mod("m").items(), *mod("m").items()],
    "a folder listed as a file": {"scripts": ""} | mod("m"),
    "a link within it": [
        *mod("m", more="require 'b'").items(),
        ("a.lua", ""),
        link("scripts/b.lua", "../a.lua"),
    ],
    "a lone file": {"m.lua": announce("m 1")},
}


@pytest.mark.parametrize("entries", SHIPPED.values(), ids=SHIPPED)
def test_a_zip_loads_as_people_ship_it_and_is_not_unpacked(play, entries):
    game = play({"mods/mod (1).ZIP": zipped(entries)})
    assert (roll(game), game.errors, game.eval("1", pack="m")) == (["m 1"], [], 1)
    assert [path.name for path in (play.root / "mods").iterdir()] == ["mod (1).ZIP"]


def test_a_zip_with_no_manifest_is_named_after_its_file_less_the_browsers_number(play):
    game = play({"mods/pets (2).zip": zipped({MAIN: "x = 1"})})
    assert game.eval("x", pack="pets") == 1


def test_a_zip_may_hold_several_mods(play):
    entries = mod("a", manifest='depends = ["b"]', inside="set/a/") | mod("b", inside="set/b/")
    game = play({"mods/set.zip": zipped(entries | {"set/c.lua": announce("c"), "set/shot.png": png("red")})})
    assert (roll(game), game.errors) == (["b 1", "a 1", "c"], [])


@pytest.mark.parametrize(
    ("name", "encoding", "extra"),
    [
        ("café", "cp437", False),
        ("утил", "utf-8", False),
        ("cafe\u0301", "utf-8", False),
        ("утил", "cp866", True),
    ],
)
def test_names_that_are_not_marked_as_utf8_are_read(play, name, encoding, extra):
    raw = f"scripts/{name}.lua".encode(encoding)
    info = zipfile.ZipInfo("X" * len(raw))
    if extra:
        field = struct.pack("<BI", 1, zlib.crc32(raw)) + f"scripts/{name}.lua".encode()
        info.extra = struct.pack("<HH", 0x7075, len(field)) + field
    typed = name.replace("e\u0301", "é")
    data = zipped([(MAIN, f"x = require '{typed}'"), (info, "return 7")]).replace(b"X" * len(raw), raw)
    assert play({"mods/m.zip": data}).eval("x", pack="m") == 7


def test_an_error_in_a_zip_names_the_file_within_it(play):
    (error,) = play({"mods/m.zip": zipped(mod("m", more="error('oops')"))}).errors
    assert (error.pack, error.file, error.line) == ("m", f"mods/m.zip/{MAIN}", 2)


def test_a_utf16_script_in_a_zip_says_to_save_it_as_utf8(play):
    (error,) = play({"mods/m.zip": zipped({MAIN: "x = 1".encode("utf-16")})}).errors
    assert error.file == f"mods/m.zip/{MAIN}"
    assert "save it as UTF-8" in error.message


M = mod("m")
REFUSED = {
    "leads outside it": lambda: zipped(M | {"../evil.lua": ""}),
    "entry a/../../b leads outside": lambda: zipped(M | {"a\\..\\..\\b": ""}),
    "entry /x.lua leads outside": lambda: zipped(M | {"/x.lua": ""}),
    "entry C:/x.lua leads outside": lambda: zipped(M | {"C:\\x.lua": ""}),
    "scripts/a.lua is a link that leads outside": lambda: zipped(
        [*M.items(), link("scripts/a.lua", "../../x")]
    ),
    "unpacks to 3,072 MB": lambda: zipped(M | {"a.bin": ""}, edit=falsify("a.bin", file_size=3 << 30)),
    "larger than 16 MB": lambda: zipped(M, edit=falsify(MAIN, file_size=17 << 20)),
    "larger than 64 MB in all": lambda: zipped(
        {f"{n}.lua": "" for n in range(9)}, edit=lambda info: setattr(info, "file_size", 8 << 20)
    ),
    "too many files": lambda: zipped({f"{n}{'x' * 60_000}": "" for n in range(150)}),
    "over 32 deep": lambda: zipped(M | {"a/" * 2000 + "b.lua": ""}),
    "is encrypted": lambda: zipped(M, edit=falsify(MAIN, flag_bits=1)),
    "compressed with bzip2": lambda: zipped(M, zipfile.ZIP_BZIP2),
    "mod.main.lua is damaged": lambda: zipped(M, zipfile.ZIP_STORED).replace(b"events", b"evints"),
    "more.lua is damaged": lambda: zipped(
        M | {"more.lua": " " * 10**7}, edit=falsify("more.lua", file_size=0)
    ),
    "less.lua is damaged": lambda: zipped(M | {"less.lua": " "}, edit=falsify("less.lua", file_size=99)),
    "two different files called": lambda: zipped([*M.items(), (MAIN, "")]),
    "not a whole zip": lambda: zipped(M)[:-30],
    "still being copied": lambda: b"",
    "a RAR file": lambda: b"Rar!\x1a\x07\x00",
    "a web page": lambda: b"\n<!DOCTYPE html>",
    "holds no mod": lambda: zipped({"readme.txt": ""}),
    "a zip inside a zip": lambda: zipped({"inner.zip": zipped(M)}),
}


@pytest.mark.parametrize("reason", REFUSED)
def test_a_bad_zip_is_refused_and_the_other_mods_play(play, reason):
    game = play({"mods/m.zip": REFUSED[reason](), "mods/fine.lua": announce("fine")})
    assert roll(game) == ["fine"]
    (error,) = game.errors
    assert error.file.startswith("mods/m.zip")
    assert reason in error.message


def test_no_damage_to_a_zip_stops_the_game_or_runs_altered_code(play):
    whole, game = zipped(mod("m")), play()
    for offset in range(len(whole)):
        play.edit("mods/m.zip", whole[:offset] + bytes([whole[offset] ^ 0xA5]) + whole[offset + 1 :])
        assert roll(game) in ([], ["m 1"])
    play.edit("mods/m.zip", whole)
    assert roll(game) == ["m 1"]


def test_a_zip_that_is_still_being_copied_loads_when_whole(play):
    whole, game = zipped(mod("m")), play()
    for size in (0, 40, len(whole) - 1):
        play.edit("mods/m.zip", whole[:size])
        assert roll(game) == []
    play.edit("mods/m.zip", whole)
    assert roll(game) == ["m 1"]


def test_resources_come_from_the_zip_and_follow_its_updates(play):
    def version(color):
        return zipped({"scripts/show.main.lua": SHOW, "resources/textures/tile.png": png(color)})

    game = play({"mods/m.zip": version("red")})
    client = game.join("ann")
    assert corner(client) == (255, 0, 0)
    play.edit("mods/m.zip", version("blue"))
    assert (corner(client), game.errors) == ((0, 0, 255), [])


def test_a_damaged_resource_is_named_and_its_mod_plays(play):
    tile = "resources/textures/tile.png"
    entries = mod("m") | {"scripts/show.main.lua": SHOW, tile: png("red")}
    game = play({"mods/m.zip": zipped(entries, edit=falsify(tile, CRC=1))})
    corner(game.join("ann"))
    assert roll(game) == ["m 1"]
    assert any(error.file == f"mods/m.zip/{tile}" and "damaged" in error.message for error in game.errors)


@pytest.mark.skipif(not Path("/proc/self/fd").is_dir(), reason="needs a list of open files")
def test_a_zip_is_not_held_open(play):
    game = play(
        {"mods/m.zip": zipped({"scripts/a.main.lua": SHOW, "resources/textures/tile.png": png("red")})}
    )
    assert corner(game.join("ann")) == (255, 0, 0)
    assert str(play.root / "mods/m.zip") not in map(os.path.realpath, Path("/proc/self/fd").iterdir())
