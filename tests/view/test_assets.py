import struct
from pathlib import Path

import pygame
import pytest

from view.stage import BLUE, CX, CY, GREEN, MAGENTA, RED, png

THING = """world.define("thing", {model = "thing"})
events.on("start", function() world.spawn("thing", -9, 6) end)"""
AT = CX - 142, CY + 98  # clear of the error panel and the notice
TEXTURE, MODEL = "resources/textures/thing.png", "resources/models/thing.toml"


def edit(play, stage, path, content):
    play.edit(path, content)
    return stage.run("")


def test_a_saved_texture_shows_at_once_and_a_damaged_one_keeps_the_last_good(play, show):
    stage = show(THING, resources={"textures/thing.png": png(RED)})
    assert stage.frame()[AT] == RED
    assert edit(play, stage, TEXTURE, png(GREEN))[AT] == GREEN
    broken = edit(play, stage, TEXTURE, png(BLUE)[:50])
    assert broken[AT] == GREEN
    stage.frame()
    (error,) = stage.game.errors
    assert (error.file, error.count) == (TEXTURE, 1)
    assert edit(play, stage, TEXTURE, png(BLUE)).box()[1] > CY, "the error has gone"


def test_a_model_that_is_broken_by_an_edit_keeps_its_last_good_version(play, show):
    resources = {"textures/thing.png": png(RED, GREEN), "models/thing.toml": "frame = [16, 16]"}
    stage = show(THING, resources=resources)
    assert edit(play, stage, MODEL, "frame = [16, 16]\nanimations.idle.frames = [1]")[AT] == GREEN
    assert edit(play, stage, MODEL, "frame = [16, 16]\nanimations.idle.frames = [2]")[AT] == GREEN
    assert edit(play, stage, MODEL, "frame = [")[AT] == GREEN


def test_a_missing_model_is_a_placeholder_until_it_is_added(play, show):
    stage = show(THING, resources={"textures/think.png": png(RED)})
    stage.frame()
    assert stage.frame()[AT] == MAGENTA
    (error,) = stage.game.errors
    assert "no model 'thing'; did you mean 'think'?" in error.message
    assert error.count == 1
    mended = edit(play, stage, TEXTURE, png(GREEN))
    assert mended[AT] == GREEN
    assert mended.box()[1] > CY, "the error has gone"


@pytest.mark.parametrize(
    ("path", "content", "message"),
    [
        ("models/thing.toml", "orign = [1, 1]", "no key 'orign'; did you mean 'origin'?"),
        ("models/thing.toml", "[animations.idle]\nspeed = 2", "no key 'speed' in [animations.idle]"),
        ("models/thing.toml", 'frame = "big"', "frame: "),
        ("models/thing.toml", "scale = nan", "scale: "),
        ("models/thing.toml", "frame = [32, 32]", "into 0 frames"),
        ("models/thing.toml", "variants = [1]", "variants has frame 1, but the texture's frames are 0 to 0"),
        ("models/thing.toml", 'texture = "other"', "no texture 'other'"),
        ("models/thing.toml", "scale = 1".encode("utf-16"), "save it as UTF-8"),
        ("models/thing.json", "{", "not valid JSON"),
        ("textures/thing.png", b"not a picture", "cannot be read as a picture"),
        ("textures/thing.png", png(RED, size=(9000, 1)), "8192 pixels a side"),
    ],
    ids=lambda value: value if isinstance(value, str) else "bytes",
)
def test_a_bad_file_is_named_with_the_reason(show, path, content, message):
    stage = show(THING, resources={"textures/thing.png": png(RED), path: content})
    assert stage.frame()[AT] == MAGENTA
    (error,) = stage.game.errors
    assert error.file == f"resources/{path}"
    assert message in error.message


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("models/thing.toml", "\ufeffscale = 2\r\nfaces = 'none'\r\n"),
        ("models/thing.json", '\ufeff{"scale": 2}\r\n'),
    ],
)
def test_a_model_may_be_toml_or_json_with_a_byte_order_mark_and_crlf(show, path, text):
    stage = show(THING, resources={"textures/thing.png": png(RED), path: text.encode()})
    assert stage.frame().box(RED)[2:] == (32, 32)


def test_a_damaged_font_is_reported_and_the_built_in_one_stands_in(show):
    client = 'events.on("draw_ui", function() draw.set_font("bad"); draw.print("Hi", 0, 215) end)'
    stage = show(client=client, resources={"fonts/bad.ttf": b"\0\1\0\0 junk"})
    assert stage.frame().pixels[:, 215:].any()
    assert "cannot be read as a font" in stage.messages[0]


def test_a_font_with_one_damaged_letter_does_not_stop_the_frame(show):
    font = bytearray((Path(pygame.__file__).parent / "examples/data/sans.ttf").read_bytes())
    glyphs, places = (
        struct.unpack_from(">I", font, font.index(table) + 8)[0] for table in (b"glyf", b"loca")
    )
    (half_offset,) = struct.unpack_from(">H", font, places + 2 * (ord("Q") - 29))
    font[glyphs + 2 * half_offset] = 0x7F  # tens of thousands of contours
    client = 'events.on("draw_ui", function() draw.set_font("bad"); draw.print("Q", 0, 215) end)'
    stage = show(client=client, resources={"fonts/bad.ttf": bytes(font)})
    assert stage.frame().pixels[:, 215:].any()
    assert "this font is damaged" in stage.messages[0]
