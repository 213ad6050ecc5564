"""Mods and manifests that change during play."""

import random
import shutil

import pytest

from shipped import announce, mod, roll, zipped

BUSY = """
state.ticks = 0
world.define("cat", {})
events.on("new_game", function() state.cat = world.spawn("cat", 3, 4) end)
timer.every(0, function() state.ticks = state.ticks + 1 end)
"""


def put(play, place, files):
    """Replaces whatever is at a place in mods/."""
    remove(play, place)
    if place.endswith(".zip"):
        play.write(f"mods/{place}", files if isinstance(files, bytes) else zipped(files))
    else:
        for name, text in files.items():
            play.write(f"mods/{place}/{name}", text)


def remove(play, place):
    path = play.root / "mods" / place
    shutil.rmtree(path) if path.is_dir() else path.unlink(missing_ok=True)


def assert_plays_once(game, version):
    before = game.eval("state.ticks", pack="m")
    game.tick(3)
    assert roll(game) == [f"m {version}"]
    assert game.eval("state.ticks, state.cat.x, #world.entities()", pack="m") == (before + 3, 3, 1)
    assert before >= 5


@pytest.mark.parametrize(
    ("old", "new"),
    [("m.zip", "m.zip"), ("m-1.zip", "m-2.zip"), ("m", "m"), ("m", "m-2"), ("m", "m.zip"), ("m.zip", "m")],
)
def test_an_updated_mod_keeps_its_data_and_nothing_is_doubled(play, old, new):
    put(play, old, mod("m", "1", BUSY))
    game = play()
    game.tick(5)
    remove(play, old)
    put(play, new, mod("m", "2", BUSY))
    game.reload()
    assert_plays_once(game, 2)
    assert game.errors == []


BROKEN = {
    "half copied": zipped(mod("m", "2", BUSY))[:90],
    "syntax error": mod("m", "2", BUSY) | {"scripts/z.main.lua": "if"},
    "client's syntax error": mod("m", "2", BUSY) | {"scripts/z.main.lua": "---@side client\nif"},
    "failing top level": mod("m", "2", BUSY + "error('oops')"),
    "broken manifest": mod("m", "2", BUSY, manifest="depends ="),
}


@pytest.mark.parametrize("update", BROKEN.values(), ids=BROKEN)
@pytest.mark.parametrize(("new", "keep_old"), [("m-1.zip", False), ("m-2.zip", False), ("m-2.zip", True)])
def test_a_broken_update_leaves_the_working_version_in_play(play, update, new, keep_old):
    put(play, "m-1.zip", mod("m", "1", BUSY))
    game = play()
    game.tick(5)
    if not keep_old:
        remove(play, "m-1.zip")
    put(play, new, update)
    for _ in range(2):
        game.reload()
        assert_plays_once(game, 1)
    assert game.errors[-1].file.startswith(f"mods/{new}")

    remove(play, "m-1.zip")
    put(play, new, mod("m", "3", BUSY))
    game.reload()
    assert_plays_once(game, 3)


def test_removing_a_broken_update_removes_the_mod(play):
    game = play({"mods/m.zip": zipped(mod("m"))})
    play.edit("mods/m.zip", b"PK")
    play.edit("mods/m.zip", None)
    assert roll(game) == []


@pytest.mark.parametrize("flaw", [{"more": "error('oops')"}, {"manifest": 'depends = ["absent"]'}])
def test_an_older_copy_loads_when_the_newer_cannot(play, flaw):
    files = mod("m", "1", inside="mods/old/") | mod("m", "2", inside="mods/new/", **flaw)
    game = play(files | mod("user", manifest='depends = ["m"]', inside="mods/user/"))
    assert roll(game) == ["m 1", "user 1"]
    assert any("this copy of 'm' is left out, and version 1 plays" in error.message for error in game.errors)


def test_dependants_and_clients_get_an_updated_library(play):
    def base(version):
        return zipped(mod("base", version) | {"libraries/rate.lua": f"return {{ value = {version} }}"})

    user = "---@side both\nlocal rate = require('rate') function current() return rate.value end"
    files = {"mods/user/pack.toml": 'depends = ["base"]', "mods/user/scripts/a.main.lua": user}
    game = play(files | {"mods/base-1.zip": base(1)})
    client = game.join("ann")
    remove(play, "base-1.zip")
    play.edit("mods/base-2.zip", base(2))
    assert (game.eval("current()", "user"), client.eval("current()", "user"), game.errors) == (2, 2, [])


def test_depends_optional_and_conflicts_take_effect(play):
    game = play({"mods/a/scripts/a.main.lua": announce("a"), "mods/b.lua": announce("b")})
    for manifest, expected in [
        ('depends = ["b"]', ["b", "a"]),
        ("", ["a", "b"]),
        ('optional = ["b"]', ["b", "a"]),
        ('conflicts = ["b"]', ["b"]),
        ('depends = ["c"]', ["b"]),
        ('optional = ["c"]', ["a", "b"]),
    ]:
        play.edit("mods/a/pack.toml", manifest)
        assert roll(game) == expected, manifest


def test_a_renamed_mod_is_a_new_one_and_the_old_ones_data_waits(play):
    game = play(mod("m", "1", BUSY, inside="mods/m/"))
    game.tick(5)
    play.edit("mods/m/pack.toml", 'name = "other"')
    assert (roll(game), game.eval("state.ticks", pack="other")) == (["m 1"], 0)
    play.edit("mods/m/pack.toml", 'name = "m"')
    assert_plays_once(game, 1)


def test_a_renamed_game_loses_nothing_and_answers_to_both_names(play):
    game = play({"scripts/a.main.lua": BUSY, "libraries/lib.lua": "return 7"})
    client = game.join("ann")
    game.tick(5)
    play.edit("pack.toml", 'name = "epic"')
    play.write("mods/m/pack.toml", 'depends = ["epic"]')
    play.edit("mods/m/scripts/a.main.lua", "x = require('epic:lib') + require('game:lib')")
    game.tick(3)
    assert game.eval("state.ticks, state.cat.kind", pack="epic") == (8, "cat")
    assert game.eval("x, world.spawn('epic:cat', 0, 0).kind", pack="m") == (14, "cat")
    assert (client.eval("1", pack="epic"), game.errors) == (1, [])


def test_new_limits_and_window_settings_take_effect(play):
    game = play()
    client = game.join("ann")
    assert game.eval("#('x'):rep(2e6)") == 2e6
    play.edit("pack.toml", "[limits]\nstring_mb = 1\n[window]\nwidth = 800\nheight = 600")
    assert client.eval("draw.size()") == (800, 600)
    with pytest.raises(Exception, match="string_mb"):
        game.eval("#('x'):rep(2e6)")


def test_a_disabled_mod_stops_with_its_dependants_and_comes_back_with_its_data(play):
    game = play(
        mod("m", "1", BUSY, inside="mods/m/") | mod("u", manifest='depends = ["m"]', inside="mods/u/")
    )
    game.tick(5)
    play.edit("mods/disabled.txt", "\ufeff# off for now\r\n m \r\nlong gone\r\n")
    assert roll(game) == []
    assert [error.message for error in game.errors] == [
        "the mod 'u' is left out: it needs 'm', which is disabled"
    ]
    play.edit("mods/disabled.txt", "u")
    assert_plays_once(game, 1)


def test_a_mod_that_comes_to_depend_on_a_failing_one_is_left_out(play):
    game = play({"mods/a/scripts/a.main.lua": announce("a"), "mods/b.lua": "error('oops')"})
    play.edit("mods/a/pack.toml", 'depends = ["b"]')
    assert roll(game) == []
    play.edit("mods/b.lua", announce("b"))
    assert roll(game) == ["b", "a"]


def test_dependants_play_on_with_the_old_library_after_a_failed_update(play):
    def base(version, more=""):
        return zipped(mod("base", version, more) | {"libraries/rate.lua": f"return {{ value = {version} }}"})

    user = "local rate, n = require('rate'), 0 function current() n = n + 1 return rate.value, n end"
    files = {"mods/user/pack.toml": 'depends = ["base"]', "mods/user/scripts/a.main.lua": user}
    game = play(files | {"mods/base-1.zip": base(1)})
    game.eval("current()", "user")
    remove(play, "base-1.zip")
    play.edit("mods/base-2.zip", base(2, "error('oops')"))
    assert (roll(game), game.eval("current()", "user")) == (["base 1"], (1, 2))


def test_a_failed_update_does_not_migrate_the_mods_data(play):
    migrate = "events.on('migrate', function(old) state.from = (state.from or '') .. old end)"
    game = play({"mods/m.zip": zipped(mod("m", "1", migrate))})
    play.edit("mods/m.zip", zipped(mod("m", "2", migrate) | {"scripts/z.main.lua": "if"}))
    assert game.eval("state.from", pack="m") is None
    play.edit("mods/m.zip", zipped(mod("m", "3", migrate)))
    assert game.eval("state.from", pack="m") == "1"


@pytest.mark.parametrize("seed", range(3))
def test_any_run_of_updates_ends_like_a_fresh_start_once_the_broken_files_are_gone(play, seed):
    pick, game, broken = random.Random(seed).choice, play(), set()
    for step in range(40):
        name, flaw = pick("abc"), pick(["", "", "", "error('oops')", "if"])
        place = name + pick(["", "-1", ".zip", "-2.zip"])
        manifest = pick(["", "", 'depends = ["a"]', 'optional = ["b"]', 'conflicts = ["c"]'])
        put(play, place, mod(name, step, flaw, manifest))
        broken = broken | {place} if flaw else broken - {place}
        remove(play, pick("abc") + pick(["", "-1", ".zip", "-2.zip"]))
        game.reload()
        names = [word[0] for word in roll(game)]
        assert len(names) == len(set(names))
    for place in broken:
        remove(play, place)
    game.reload()
    assert roll(game) == roll(play({}))
