"""Files in the wrong place, and manifests and models as people write them."""

import pytest

from shipped import announce, mod, png, roll

M = mod("m", inside="mods/m/")


@pytest.fixture
def engine():
    """What is tested here happens before any Lua runs."""


@pytest.mark.parametrize(
    ("files", "place", "advice"),
    [
        ({"mods/x/textures/a.png": ""}, "mods/x", "it holds no mod"),
        ({"mods/x.rar": ""}, "mods/x.rar", "only .zip archives are read"),
        ({"mods/x.tar.gz": ""}, "mods/x.tar.gz", "only .zip archives are read"),
        ({"mods/x.lua.txt": ""}, "mods/x.lua.txt", "rename it to x.lua"),
        ({"mods/x/scripts/main.lua": ""}, "mods/x/scripts/main.lua", "only scripts/*.main.lua run"),
        ({"mods/x/pack.toml": "", "mods/x/init.lua": ""}, "mods/x/init.lua", "only scripts/*.main.lua run"),
        ({"mods/x/main.lua": "require 'util'", "mods/x/util.lua": ""}, "mods/x/main.lua", "a mod of its own"),
        ({"mods/" + "a/" * 12 + "x.lua": ""}, "mods" + "/a" * 9, "may be 8 deep"),
        (M | {"mods/m/a.main.lua": ""}, "mods/m/a.main.lua", "move it to scripts/a.main.lua"),
        (M | {"mods/m/scripts/a.main.lua.txt": ""}, "mods/m/scripts/a.main.lua.txt", "rename it"),
        (M | {"mods/m/textures/a.png": ""}, "mods/m/textures/a.png", "move it to resources/textures/"),
        (M | {"mods/m/resources/a.ogg": ""}, "mods/m/resources/a.ogg", "move it to resources/sounds/"),
        (M | {"mods/m/mods/a.lua": ""}, "mods/m/mods", "only a game has mods/"),
        ({"resources/texture/a.png": ""}, "resources/texture/a.png", "did you mean 'textures'?"),
        ({"pack.toml": 'depends = ["x"]'}, "pack.toml", "the game needs the mod 'x'"),
        (M | {"pack.toml": 'conflicts = ["m"]'}, "mods/m/pack.toml", "the game conflicts with m"),
    ],
)
def test_what_cannot_be_used_is_explained(play, files, place, advice):
    (error,) = play(files).errors
    assert error.file == place
    assert advice in error.message


def test_notes_sources_and_unfinished_downloads_are_passed_over(play):
    names = ["README.md", "x.zip.crdownload", "notes/a.txt", "m/icon.png", "m/resources/textures/a.psd"]
    game = play(M | {f"mods/{name}": "" for name in names} | {"art/textures/a.png": ""})
    assert (roll(game), game.errors) == (["m 1"], [])


def test_links_that_loop_or_dangle_do_no_harm(play):
    play.write("mods/set/a.lua", announce("a"))
    (play.root / "mods/set/again").symlink_to(play.root / "mods")
    (play.root / "mods/gone").symlink_to(play.root / "nowhere")
    (play.root / "itself").symlink_to(play.root / "itself")
    game = play({})
    assert roll(game) == ["a"]
    assert [str(error) for error in game.errors] == [
        "mods/gone: the mod 'gone' is left out: it is a link to something that is not there"
    ]


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("version = “1.0”", "use straight quotes"),
        ("version = 1.0.0", 'put text in "quotes"'),
        ("depends = [base]", 'put text in "quotes"'),
        ('depends = {"base"}', "write a list in [brackets]"),
        ('version: "1"', "write key = value"),
        ('version = "1",', "leave out the comma"),
        ("```toml", "remove the ``` lines"),
        ("-- my mod", "a comment starts with #"),
        ('version\u00a0= "1"', "no-break space"),
        ('version = "one"', "is no version"),
        ('depends = ["a>>1"]', 'write "name" or'),
        ("depends = [1]", "depends: expected text in quotes"),
        ('Version = "1"', "did you mean 'version'?"),
    ],
)
def test_a_mistake_in_a_manifest_gives_its_line_and_the_fix(play, line, advice):
    (error,) = play({"mods/folder/pack.toml": f'name = "m"\r\n# version = "2"\r\n{line}\r\n'}).errors
    assert (error.pack, error.file, error.line, error.source_line) == ("m", "mods/folder/pack.toml", 3, line)
    assert advice in error.message


@pytest.mark.parametrize(
    ("name", "text", "line", "advice"),
    [
        (
            "a.toml",
            "[animations.walk]\nfps = 8\n[animations.run]\nfps = 'x'",
            4,
            "animations.run.fps: expected",
        ),
        (
            "a.toml",
            "[animations]\nwalk = {fps = 8}\nrun = {fsp = 8}",
            3,
            "[animations.run]; did you mean 'fps'?",
        ),
        ("a.toml", "[animations.walk]\nfaces = 'left'", 2, "move it above the first [table]"),
        ("a.toml", "\nfaces = 'up'", 2, "faces: expected one of"),
        ("a.json", '{\n"frame": [16, 16],\n"scale": "big"\n}', 3, "scale: expected a number"),
        ("a.json", '{\n// the size\n"frame": [16, 16]}', 2, "JSON has no comments"),
    ],
)
def test_a_mistake_in_a_model_names_the_key_and_shows_the_line(play, name, text, line, advice):
    (error,) = play({f"resources/models/{name}": text, "resources/textures/a.png": png("red")}).errors
    assert (error.file, error.line) == (f"resources/models/{name}", line)
    assert error.source_line == text.split("\n")[line - 1]
    assert advice in error.message


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "cp1251"])
@pytest.mark.parametrize("path", ["mods/m/pack.toml", "resources/models/a.toml", "mods/disabled.txt"])
def test_a_file_in_another_encoding_says_to_save_it_as_utf8(play, path, encoding):
    (error,) = play({path: "# мод\n".encode(encoding)}).errors
    assert error.file == path
    assert "save it as UTF-8" in error.message
