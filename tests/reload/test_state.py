import pytest

MAIN = "scripts/game.main.lua"


def reloaded(play, before, during_play, after=None):
    game = play(before)
    game.eval(during_play)
    play.edit(MAIN, (after or before) + "\n-- saved again")
    assert game.errors == []
    return game


@pytest.mark.parametrize(
    "top_level",
    [
        "state.gold = 0",
        "local s = state s.gold = 0",
        "local function init() state.gold = 0 end init()",
        "state = { gold = 0 }",
        "state.gold = state.gold or 0",
        "rawset(state, 'gold', 0)",
    ],
)
def test_a_default_never_replaces_what_is_there(play, top_level):
    assert reloaded(play, top_level, "state.gold = state.gold + 17").eval("state.gold") == 17


def test_defaults_fill_in_missing_keys_at_any_depth(play):
    game = reloaded(
        play,
        "state.quests = { wolves = { kills = 0 } }",
        "state.quests.wolves.kills = 3 kept = state.quests",
        "state.quests = { wolves = { kills = 0, goal = 5 }, bread = 1 }",
    )
    assert game.eval("state.quests") == {"wolves": {"kills": 3, "goal": 5}, "bread": 1}
    assert game.eval("kept == state.quests")


@pytest.mark.parametrize(
    "top_level",
    ["state.list = { 1, 2, 3 }", "state.list = {} for n = 1, 3 do table.insert(state.list, n) end"],
)
def test_a_list_is_one_value(play, top_level):
    assert reloaded(play, top_level, "table.remove(state.list)").eval("state.list") == [1, 2]


def test_an_emptied_list_stays_empty(play):
    assert reloaded(play, "state.list = { 1 }", "state.list[1] = nil").eval("state.list") == []


def test_a_default_does_not_bring_back_what_play_removed(play):
    top_level = "state.key = true state.quests = { a = 1, b = 2 } state.box = {} state.box.lid = 1"
    game = reloaded(play, top_level, "state.key, state.quests.a, state.box = nil")
    assert game.eval("state") == {"quests": {"b": 2}}


def test_the_next_line_reads_the_live_value(play):
    top_level = (
        "state.quests = { n = 0 } local quests = state.quests\nfunction add() quests.n = quests.n + 1 end"
    )
    game = reloaded(play, top_level, "add()", top_level + "\nstate.quests.n = 0 seen = state.quests.n")
    game.eval("add()")
    assert game.eval("seen, state.quests.n") == (1, 2)


def test_get_or_spawn_at_a_top_level_gives_the_same_entity(play):
    top_level = "world.define('cat', {}) cat = world.get_or_spawn('tom', 'cat', 1, 1)"
    assert reloaded(play, top_level, "cat.x = 9").eval("cat.x, #world.entities()") == (9, 1)


def test_a_table_that_a_top_level_wrote_to_is_left_alone_once_play_has_put_it_in_state(play):
    source = "local hero = require 'hero' hero.name = 'nobody' table.insert(hero.bag, 'map') "
    game = play({"scripts/hero.lua": "return { bag = {} }", "scripts/game.main.lua": source})
    game.eval("state.hero = require 'hero' state.hero.name = 'Ann' table.insert(state.hero.bag, 'key')")
    for edited in (source + "error('no')", source + "-- a", source + "-- b", ""):
        play.edit("scripts/game.main.lua", edited)
        assert game.eval("state.hero") == {"name": "Ann", "bag": ["map", "key"]}


def test_a_class_that_state_leads_to_gains_and_loses_methods(play):
    source = "Cat = {{}} Cat.__index = Cat function Cat:{}() return 1 end"
    game = play(source.format("meow"))
    game.eval("state.tom = setmetatable({ class = Cat }, Cat)")
    for old, new in (("meow", "purr"), ("purr", "hiss")):
        play.edit("scripts/game.main.lua", source.format(new))
        assert game.eval(f"state.tom.{old}, state.tom:{new}()") == (None, 1)
