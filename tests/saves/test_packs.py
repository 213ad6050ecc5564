import shutil

import pytest

LOG = """
log = {}
for _, name in ipairs({"new_game", "migrate", "start", "save"}) do
  events.on(name, function(...) log[#log + 1] = table.concat({name, ...}, " ") end)
end
"""
CAT = """
world.define("cat", {
  start = function() log[#log + 1] = "born" end,
  activate = function() log[#log + 1] = "activate" end,
  behaviour = function(self) self.naps = (self.naps or 0) + 1 end,
})
events.on("spawn", function() log[#log + 1] = "spawn" end)
cat = world.get_or_spawn("cat", "cat", 2, 3)
"""
PETS = """
local Collar = saves.register("Collar", {__index = {ring = function(self) return self.bell end}})
world.define_block("basket", {solid = true})
events.on("new_game", function()
  cat.collar, state.fed = setmetatable({bell = "ding"}, Collar), 4
  world.place_block(7, 7, "basket", {data = {owner = cat}})
end)
"""
MOD = "mods/pets/scripts/pets.main.lua"


def version(number, name="pets"):
    return f"name = '{name}'\nversion = '{number}'"


def test_new_game_fires_once_for_each_pack_and_start_every_time(play, load):
    game = play(LOG)
    play.write("mods/late.lua", LOG)
    loaded = load(game)
    assert game.eval("log") == ["new_game", "start", "save"]
    assert (loaded.eval("log"), loaded.eval("log", "late")) == (["start"], ["new_game", "start"])
    assert load(loaded).eval("log", "late") == ["start"]


def test_after_a_load_an_entity_is_activated_once_and_is_not_born_again(play, load):
    game = play({"scripts/game.main.lua": LOG + CAT, "mods/fat.lua": "world.patch('cat', {width = 2})"})
    game.tick(5)
    loaded = load(game)
    assert loaded.eval("log, #world.entities()") == (["activate", "start"], 1)
    loaded.tick(5)
    assert loaded.eval("cat.naps, log") == (10, ["activate", "start"])


def test_migrate_goes_once_to_the_pack_whose_version_changed(play, load):
    game = play({"scripts/game.main.lua": LOG, MOD: LOG + CAT, "mods/pets/pack.toml": version("1.0")})
    play.write("mods/pets/pack.toml", version("2.0"))
    loaded = load(game)
    assert (loaded.eval("log"), loaded.eval("log", "pets")) == (
        ["start"],
        ["migrate 1.0", "activate", "start"],
    )
    assert load(loaded).eval("log", "pets") == ["activate", "start"]


def test_migrate_also_fires_when_a_version_changes_during_play(play, load):
    game = play({"scripts/game.main.lua": LOG, MOD: LOG + CAT, "mods/pets/pack.toml": version(1)})
    play.edit("pack.toml", "version = '3'")
    assert game.eval("log") == ["new_game", "start", "migrate 0"]
    shutil.move(play.root / "mods/pets", play.root / "away")
    game.reload()
    play.write("away/pack.toml", version(2))
    shutil.move(play.root / "away", play.root / "mods/pets")
    game.reload()
    assert game.eval("log", "pets") == ["migrate 1", "activate", "start"]
    assert load(game).eval("log") == ["start"]


@pytest.mark.parametrize("mistake", ["error('oops')", "while true do end"])
def test_a_migration_that_fails_is_undone_and_runs_again_when_mended(play, load, mistake):
    script = """
        events.on("migrate", function() state.purse.coins = state.purse.coins * 100 end)
        events.on("migrate", function(old) state.from = old %s end)
        events.on("migrate", function() state.done = true end)
    """
    game = play({"pack.toml": "version = '1'", "scripts/game.main.lua": "state.purse = {coins = 5}"})
    play.write("pack.toml", "version = '2'")
    play.write("scripts/game.main.lua", script % mistake)
    loaded = load(load(game, limits={"load_seconds": 0.1}), limits={"load_seconds": 0.1})
    assert loaded.eval("state") == {"purse": {"coins": 5}}
    assert "stays that of version 1, not 2" in loaded.errors[-1].message
    play.edit("scripts/game.main.lua", script % "")
    assert load(loaded).eval("state") == {"purse": {"coins": 500}, "from": "1", "done": True}


def test_migrate_waits_for_a_file_that_does_not_load(play, load):
    game = play(LOG)
    play.write("pack.toml", "version = '2'")
    play.write("scripts/upgrade.main.lua", "events.on('migrate', function(old) state.from = old end")
    loaded = load(load(game))
    play.edit("scripts/upgrade.main.lua", "events.on('migrate', function(old) state.from = old end)")
    assert loaded.eval("state.from") == "0"


def test_a_script_that_has_never_loaded_is_still_owed_new_game(play, load):
    count = "events.on('new_game', function() state.%s = (state.%s or 0) + 1 end)"
    game = play(
        {
            "scripts/a.main.lua": "require('shared')",
            "scripts/shared.lua": count % ("shared", "shared"),
            "scripts/own.lua": count % ("own", "own"),
            "scripts/b.main.lua": "syntax error",
        }
    )
    still_broken = load(game).snapshot()
    play.write("scripts/b.main.lua", "require('shared') require('own') " + count % ("b", "b"))
    assert load(load(still_broken)).eval("state") == {"shared": 1, "own": 1, "b": 1}


@pytest.mark.parametrize("trouble", [None, "syntax error", LOG + CAT + PETS + "state.fed = 0 error('late')"])
@pytest.mark.parametrize("returns", ["at a load", "in play"])
def test_a_mod_that_is_missing_or_broken_finds_everything_as_it_left_it(play, load, trouble, returns):
    game = play({MOD: LOG + CAT + PETS})
    game.tick(3)
    game.eval("state.pet = world.entities()[1] state.collar = state.pet.collar math.random()")
    game.eval("math.random()", "pets")
    saved = game.snapshot()
    next_number = game.eval("math.random()", "pets")
    if trouble:
        play.write(MOD, trouble)
    else:
        shutil.rmtree(play.root / "mods")
    for _ in range(2):
        game = load(saved)
        game.tick(5)
        assert game.eval("#world.entities(), world.block_info(7, 7).solid") == (0, True)
        assert len(game.errors) == bool(trouble)
        saved = game.snapshot()
    play.write(MOD, LOG + CAT + PETS)
    if returns == "in play":
        game.reload()
    else:
        game = load(saved)
    assert game.eval("log, state.fed, cat.naps, cat.collar:ring(), math.random()", "pets") == (
        (["activate", "start"], 4, 3, "ding", next_number)
    )
    assert game.eval("world.entities()[1] == state.pet, world.block_info(7, 7).data.owner == state.pet") == (
        (True, True)
    )
    assert game.eval("state.collar:ring(), world.block_at(7, 7)") == ("ding", "pets:basket")


def test_a_mod_that_is_removed_during_play_is_saved_and_its_objects_take_its_new_code(play, load):
    game = play({"mods/pets.lua": LOG + CAT + PETS})
    play.edit("mods/pets.lua", None)
    saved = game.snapshot()
    play.edit("mods/pets.lua", LOG + CAT + PETS.replace("self.bell", "self.bell .. '!'"))
    for each in (game, load(saved), load(game)):
        assert each.eval("cat.collar:ring(), state.fed", "pets") == ("ding!", 4)
        assert each.errors == []


def test_entities_of_a_kind_that_is_gone_wait_for_it(play, load):
    game = play(LOG + CAT)
    play.write("scripts/game.main.lua", "")
    without = load(game)
    assert without.eval("#world.entities()") == 0
    play.write("scripts/game.main.lua", LOG + CAT)
    assert load(without).eval("cat.id, cat.dead, #world.entities()") == (1, False, 1)


@pytest.mark.parametrize("name", ["renamed", "friend"])
def test_a_save_opens_whole_after_the_game_is_renamed(play, load, name):
    game = play({"scripts/game.main.lua": LOG + CAT + PETS, "mods/friend.lua": "state.mine = math.random()"})
    mine, saved = game.eval("state.mine", "friend"), game.snapshot()
    moved = shutil.copytree(play.root, play.root.with_name(name), ignore=shutil.ignore_patterns("mods"))
    loaded = load(saved, moved)
    assert loaded.eval("log, state, cat.collar:ring(), world.block_at(7, 7)") == (
        (["activate", "start"], {"fed": 4}, "ding", "basket")
    )
    assert load(loaded).eval("state.mine", "friend") == mine


def test_save_handlers_run_first_and_cannot_prevent_the_save(play, load):
    game = play(
        """
        events.on("save", function() error("oops") end)
        events.on("save", function() while true do end end)
        events.on("save", function() state.noted = true return events.CANCEL end)
        """,
        limits={"call_seconds": 0.05},
    )
    assert load(game).eval("state.noted") is True
    assert [error.line for error in game.errors] == [2, 3]


def test_a_pack_that_is_switched_off_keeps_its_data_in_the_save(play, load):
    flood = "events.on('flood', function() timer.after(0, function() while true do end end) end)"
    game = play({"mods/pets.lua": LOG + CAT + PETS + flood}, limits={"tick_seconds": 0.05})
    game.emit("flood")
    game.tick(2)
    assert "switched off" in game.errors[-1].message
    assert load(game).eval("cat.collar:ring(), state.fed", "pets") == ("ding", 4)
