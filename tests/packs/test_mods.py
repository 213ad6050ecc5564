import shutil

import pytest

from moonhost import Runtime, ScriptError

ANNOUNCE = "events.on('roll', function(names) names[#names + 1] = '{}' end)"
ROLL = "local names = {} events.emit('roll', names) return names"


def mod(name, manifest="", folder=None):
    folder = f"mods/{folder or name}"
    return {f"{folder}/pack.toml": manifest, f"{folder}/scripts/mod.main.lua": ANNOUNCE.format(name)}


def test_the_game_loads_first_then_mods_by_dependency_then_by_name(play):
    files = {"scripts/z.main.lua": ANNOUNCE.format("game")}
    game = play(files | mod("a", 'depends = ["c"]') | mod("b") | mod("c") | mod("d"))
    assert game.eval(ROLL) == ["game", "b", "c", "a", "d"]


def test_lone_files_folders_of_mods_and_wrapped_mods_load(play):
    files = mod("inner", folder="bundle/inner") | mod("wrapped", 'name = "wrapped"', "download/mod-main")
    game = play(files | mod("Мод é") | {"mods/lone.lua": ANNOUNCE.format("lone")})
    assert game.eval(ROLL) == ["inner", "lone", "wrapped", "Мод é"]
    assert game.errors == []


def test_packs_have_their_own_globals_libraries_and_state(play):
    game = play({"mods/a.lua": "x = 1 state.x = 1 string.upper = nil world.spawn = nil", "mods/b.lua": ""})
    assert game.eval("x, state.x, string.upper('a'), type(world.spawn)", pack="b") == (
        None,
        None,
        "A",
        "function",
    )


@pytest.mark.parametrize(
    ("manifest", "reason"),
    [
        ('depends = ["bse"]', "it needs 'bse', which is not in mods/; did you mean 'base'?"),
        ('depends = ["base>=2,<3"]', "it needs base>=2,<3, and version 1.5 is installed"),
        ('optional = ["base>=2"]', "it needs base>=2"),
        ('conflicts = ["base<2"]', "it conflicts with 'base' 1.5"),
        ('depends = ["needy"]', "cycle: "),
        ('name = "game"', "it has the game's name"),
        ('dependencies = ["base"]', "there is no key 'dependencies'; did you mean 'depends'?"),
        ('depends = "base"', "depends: expected a list in [brackets], got text in quotes"),
        ('depends = ["base>>1"]', 'cannot read "base>>1"'),
        ("version = 1.0", 'version: expected a version in quotes, such as "1.0"'),
        ('version = "one"', '"one" is no version'),
        ('name = "a:b"', "name: expected a name"),
        ("name = broken", "this is not valid TOML"),
    ],
)
def test_a_mod_that_cannot_load_is_left_out_with_its_dependants(play, manifest, reason):
    game = play(
        mod("base", 'version = "1.5"') | mod("broken", manifest) | mod("needy", 'depends = ["broken"]')
    )
    assert game.eval(ROLL) == ["base"]
    reasons = {error.file: error.message for error in game.errors}
    assert reason in reasons["mods/broken/pack.toml"]
    assert "mods/needy/pack.toml" in reasons


def test_a_mod_whose_script_fails_leaves_nothing_behind(play):
    files = mod("broken") | mod("needy", 'depends = ["broken"]') | mod("other")
    game = play(files | {"mods/broken/scripts/z.main.lua": "\nerror('oops')"})
    assert game.eval(ROLL) == ["other"]
    failed, needy = game.errors
    assert (failed.pack, failed.file, failed.line) == ("broken", "mods/broken/scripts/z.main.lua", 2)
    assert "it needs 'broken', which is left out" in needy.message

    play.edit("mods/broken/scripts/z.main.lua", "")
    assert game.eval(ROLL) == ["broken", "needy", "other"]


def test_mods_that_are_optional_to_each_other_both_load(play):
    game = play(
        mod("b", 'optional = ["a", "absent"]') | mod("a", 'optional = ["b"]') | mod("0", 'optional = ["b"]')
    )
    assert (game.eval(ROLL), game.errors) == (["a", "b", "0"], [])


def test_a_cycle_is_shown_and_the_other_mods_load(play):
    game = play(mod("a", 'depends = ["b"]') | mod("b", 'depends = ["a"]') | mod("c"))
    assert game.eval(ROLL) == ["c"]
    assert all("a -> b -> a" in error.message or "b -> a -> b" in error.message for error in game.errors)
    assert len(game.errors) == 2


def test_of_two_copies_the_newer_loads_and_the_other_is_named(play):
    game = play(
        mod("old", 'name = "m"\nversion = "1.9"', "m") | mod("new", 'name = "m"\nversion = "1.10"', "m (1)")
    )
    assert game.eval(ROLL) == ["new"]
    (error,) = game.errors
    assert error.file == "mods/m/pack.toml"
    assert "mods/m (1)" in error.message


def test_a_mod_cannot_raise_its_limits(play):
    files = {"mods/m/pack.toml": "[limits]\ncall_seconds = 600", "pack.toml": "[limits]\ncall_seconds = 0.05"}
    game = play(files | {"mods/m/scripts/a.main.lua": "events.on('tick', function() while true do end end)"})
    game.tick()
    assert "only the game sets [limits]" in game.errors[0].message
    assert "0.05 s" in game.errors[1].message


def test_a_link_that_leads_out_of_a_mod_refuses_it(play, tmp_path):
    (tmp_path / "private.lua").write_text("return 1")
    for path, text in (mod("leaky") | mod("fine")).items():
        play.write(path, text)
    (play.root / "mods/leaky/scripts/linked.lua").symlink_to(tmp_path / "private.lua")
    (play.root / "mods/fine/scripts/loop").symlink_to(play.root / "mods/fine")
    game = play({})
    assert game.eval(ROLL) == ["fine"]
    (error,) = game.errors
    assert "linked.lua is a link that leads outside it" in error.message


def test_a_mod_joins_in_and_leaves_during_play_and_its_data_waits(play, tmp_path):
    game = play("events.on('new_game', function() firsts = (firsts or 0) + 1 end)")
    play.edit(
        "mods/pets/scripts/pets.main.lua",
        """
        state.ticks = 0
        world.define("cat", { update = function(self) self.age = self.age + 1 end })
        events.on("new_game", function() state.cat = world.spawn("cat", 3, 4, { age = 0 }) end)
        events.on("start", function()
          state.starts = (state.starts or 0) + 1
          timer.every(0, function() state.ticks = state.ticks + 1 end)
        end)
        """,
    )
    game.tick(5)
    shutil.move(play.root / "mods/pets", tmp_path)
    game.reload()
    game.tick(5)
    assert game.eval("#world.entities()") == 0

    shutil.move(tmp_path / "pets", play.root / "mods")
    game.reload()
    game.tick(2)
    assert game.eval("state.ticks, state.starts, state.cat.age, state.cat.x", pack="pets") == (7, 2, 7, 3)
    assert game.eval("firsts, #world.entities('pets:cat')") == (1, 1)
    assert game.errors == []


def test_a_mod_that_arrives_brings_its_client_scripts(play):
    game = play()
    client = game.join("ann")
    play.edit("mods/hud.lua", "---@side client\nevents.on('start', function() shown = true end)")
    assert client.eval("shown", pack="hud")


def test_a_broken_manifest_of_the_game_is_refused_at_the_start(play):
    play.write("pack.toml", "[window]\nwdith = 800")
    with Runtime(play.root) as game, pytest.raises(ScriptError) as raised:
        game.start()
    assert str(raised.value) == "pack.toml:2: there is no key 'wdith' in [window]; did you mean 'width'?"


def test_a_manifest_that_breaks_during_play_leaves_its_pack_running(play):
    game = play(mod("m"))
    play.edit("mods/m/pack.toml", "name = ")
    play.edit("pack.toml", "name = ")
    assert game.eval(ROLL) == ["m"]
    assert {error.file for error in game.errors} == {"pack.toml", "mods/m/pack.toml"}


@pytest.mark.parametrize("first", ["mods/m/pack.toml", "mods/m/scripts/m.main.lua"])
def test_a_mod_that_begins_as_an_empty_file_starts_once_it_is_written(play, first):
    game = play()
    play.edit(first, "")
    source = "for _, name in ipairs({ 'new_game', 'start' }) do events.on(name, function() add(name) end) end"
    source += " function add(name) state.heard = (state.heard or '') .. name .. ' ' end"
    play.edit("mods/m/scripts/m.main.lua", source)
    play.edit("mods/m/scripts/m.main.lua", source + " -- again")
    assert game.eval("state.heard", pack="m") == "new_game start "
