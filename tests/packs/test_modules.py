import pytest

from moonhost import ScriptError


def test_main_scripts_run_in_path_order_and_share_globals(play):
    game = play(
        {
            "scripts/b.main.lua": "order = order .. 'b'",
            "scripts/a.main.lua": "order = 'a'",
            "scripts/c/d.main.lua": "order = order .. 'd'",
            "scripts/module.lua": "order = order .. '!'",
            "scripts/tale.story.lua": "order = order .. '!'",
        }
    )
    assert game.eval("order") == "abd"


def test_an_empty_folder_is_a_game(play):
    game = play({})
    game.join("ann")
    game.tick()
    assert game.errors == []


@pytest.mark.parametrize(
    ("path", "name"),
    [
        ("scripts/a/b.lua", "a.b"),
        ("scripts/a/b.lua", "a/b"),
        ("scripts/a/b/init.lua", "a.b"),
        ("libraries/a/b.lua", "a.b"),
        ("libraries/classic/classic.lua", "libraries.classic.classic"),
        ("objects/ball.lua", "objects.ball"),
        ("scripts/a.lua", "game:a"),
        ("Scripts/a.lua", "a"),
        ("scripts/жук café.lua", "жук café"),
    ],
)
def test_require_finds_a_module(play, path, name):
    assert play({path: "return ..."}).eval(f"require('{name}')") == name


def test_a_module_runs_once_whatever_it_is_called(play):
    game = play({"scripts/a/b.lua": "runs = (runs or 0) + 1 return {}"})
    assert game.eval("require('a.b') == require('a/b') and require('a.b') == require('scripts.a.b')")
    assert game.eval("runs") == 1


def test_a_module_that_returns_nothing_gives_true_and_false_stays_false(play):
    game = play({"scripts/a.lua": "", "scripts/b.lua": "return false"})
    assert game.eval("require('a'), require('b')") == (True, False)


def test_require_looks_in_the_pack_then_its_dependencies_then_the_game(play):
    game = play(
        {
            "libraries/one.lua": "return 'game'",
            "libraries/two.lua": "return 'game'",
            "libraries/three.lua": "return 'game'",
            "mods/base/libraries/one.lua": "return 'base'",
            "mods/base/libraries/two.lua": "return 'base'",
            "mods/top/pack.toml": 'depends = ["base"]',
            "mods/top/scripts/one.lua": "return 'top'",
        }
    )
    found = game.eval("require 'one', require 'two', require 'three', require 'game:one'", pack="top")
    assert found == ("top", "base", "game", "game")


def test_a_library_is_shared_and_keeps_its_own_packs_globals(play):
    game = play(
        {
            "libraries/counter.lua": "return { add = function() total = (total or 0) + 1 end }",
            "mods/a.lua": "require('counter').add()",
            "mods/b.lua": "require('counter').add()",
        }
    )
    assert (game.eval("total"), game.eval("total", pack="a")) == (2, None)


@pytest.mark.parametrize(
    ("name", "advice"),
    [
        ("Util", "did you mean 'util'?"),
        ("util.lua", "leave out the '.lua'"),
        ("secret", "the scripts/ of 'game' are private"),
        ("tools", "it is in 'other', which must be under depends"),
        ("othr:tools", "no pack 'othr' is loaded; did you mean 'other'?"),
        ("../../scripts/secret", "no module"),
        ("os.execute", "no module"),
        ("ffi", "no module"),
    ],
)
def test_a_missing_module_is_explained(play, name, advice):
    game = play(
        {
            "scripts/secret.lua": "return 1",
            "mods/other/libraries/tools.lua": "return 1",
            "mods/mine/scripts/util.lua": "return 1",
        }
    )
    with pytest.raises(ScriptError) as raised:
        game.eval(f"require('{name}')", pack="mine")
    assert advice in raised.value.message


def test_require_gives_the_packs_own_standard_libraries(play):
    assert play().eval("require('string') == string and require('debug') == debug and require('bit') == bit")


def test_a_circle_of_requires_is_shown(play):
    game = play(
        {
            "scripts/game.main.lua": "require 'a'",
            "scripts/a.lua": "require 'b'",
            "scripts/b.lua": "\nrequire 'a'",
        }
    )
    (error,) = game.errors
    assert (error.file, error.line) == ("scripts/b.lua", 2)
    assert "scripts/a.lua -> scripts/b.lua -> scripts/a.lua" in error.message


def test_an_error_in_a_module_is_at_its_own_line_and_pcall_can_catch_it(play):
    game = play(
        {"scripts/game.main.lua": "ok, why = pcall(require, 'bad')", "scripts/bad.lua": "\nerror('no')"}
    )
    assert game.eval("ok, why") == (False, "scripts/bad.lua:2: no")
    assert game.errors == []


def test_require_all_gives_a_folders_modules_by_file_name(play):
    game = play(
        {
            "objects/ball.lua": "return 1",
            "objects/Wall.lua": "return 2",
            "objects/door/init.lua": "return 3",
            "objects/deeper/hidden.lua": "return 4",
        }
    )
    assert game.eval("require_all('objects')") == {"ball": 1, "Wall": 2, "door": 3}
    assert game.eval("require_all('enemies')") == []
    with pytest.raises(ScriptError, match="did you mean 'objects'"):
        game.eval("require_all('object')")


def test_one_broken_main_script_does_not_stop_the_others(play):
    game = play({"scripts/a.main.lua": "x = = 1", "scripts/b.main.lua": "ran = true"})
    assert game.eval("ran")
    assert [(error.pack, error.file, error.line) for error in game.errors] == [
        ("game", "scripts/a.main.lua", 1)
    ]


def test_a_main_script_outside_scripts_is_pointed_out(play):
    (error,) = play({"game.main.lua": "ran = true"}).errors
    assert "move it to scripts/game.main.lua" in error.message


@pytest.mark.parametrize(
    "source",
    [b"\xef\xbb\xbf---@side both\nx = 1\n", b"---@side both\r\nx = 1\r\n", b"---@side both\rx = 1\r"],
)
def test_a_byte_order_mark_or_other_line_ends_make_no_difference(play, source):
    game = play({"scripts/a.main.lua": source, "pack.toml": b'\xef\xbb\xbfname = "named"\r\n'})
    assert (game.eval("x", pack="named"), game.join("ann").eval("x"), game.errors) == (1, 1, [])


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "cp1251"])
def test_a_file_in_another_encoding_is_named(play, encoding):
    (error,) = play({"scripts/a.main.lua": "x = 'привет'".encode(encoding)}).errors
    assert error.file == "scripts/a.main.lua"
    assert "save it as UTF-8" in error.message


def test_editors_leavings_are_ignored(play):
    junk = [".a.main.lua.swp", "a.main.lua~", ".#a.main.lua", "#a.main.lua#", "._a.main.lua", "4913"]
    game = play({f"{folder}/{name}": "error('ran')" for name in junk for folder in ("scripts", "mods")})
    assert game.errors == []
