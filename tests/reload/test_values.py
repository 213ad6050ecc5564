import pytest

MAIN = "scripts/game.main.lua"


@pytest.fixture
def edit(play):
    """Replaces text in a file and reloads, which must succeed."""

    def replace(old, new, path=MAIN):
        source = (play.root / path).read_text()
        assert old in source
        play.edit(path, source.replace(old, new))
        assert play.started[-1].errors == []

    return replace


@pytest.mark.parametrize("local", ["local ", ""])
def test_a_variable_keeps_its_live_value_unless_its_initial_value_is_edited(play, edit, local):
    game = play(
        f"""
        {local}kills, SPEED, chosen, odd = 0, 5, nil, 0 / 0
        function play() kills, SPEED, chosen, odd = kills + 17, SPEED + 1, "wolf", 3 end
        function get() return kills, SPEED, chosen, odd end
        """
    )
    game.eval("play()")
    for _ in range(2):
        edit("function get", "--\nfunction get")
        assert game.eval("get()") == (17, 6, "wolf", 3)
    edit("0, 5,", "0, 9,")
    assert game.eval("get()") == (17, 9, "wolf", 3)
    edit("kills + 17", "kills + 1")
    assert game.eval("play() return get()") == (18, 10, "wolf", 3)


def test_a_local_that_only_handlers_use_or_that_is_in_a_block_keeps_its_value(play, edit):
    game = play(
        """
        local ticks = 0
        events.on("tick", function() ticks = ticks + 1 state.a = ticks end)
        do local ticks = 100 timer.every(0, function() ticks = ticks + 1 state.b = ticks end) end
        """
    )
    game.tick(3)
    edit("local ticks = 0", "local ticks = 0 local other")
    game.tick(1)
    assert game.eval("state.a, state.b") == (4, 104)


@pytest.mark.parametrize("declare", ["local config =", "config =", "config = config or"])
def test_a_table_keeps_its_identity_and_follows_the_rule_key_by_key(play, edit, declare):
    game = play(
        declare + " { kept = 1, edited = 1, deleted = 1, removed = 1, inner = { kept = 1, edited = 1 } }\n"
        "function get() return config end"
    )
    game.eval("local c = get() held = { c, c.inner } c.kept, c.edited, c.removed, c.added = 2, 2, nil, 2")
    game.eval("get().inner.kept = 2")
    edit("edited = 1, deleted = 1,", "edited = 9, fresh = 9,")
    edit("edited = 1", "edited = 8")
    assert game.eval("get()") == {
        "kept": 2,
        "edited": 9,
        "fresh": 9,
        "added": 2,
        "inner": {"kept": 2, "edited": 8},
    }
    assert game.eval("held[1] == get() and held[2] == get().inner")


def test_a_list_that_play_fills_and_a_table_that_play_replaces_stay(play, edit):
    game = play("local log, queue = {}, { 1 }\nfunction play() log[#log + 1], queue = 1, { 7, 8 } end -- a")
    edit("-- a", "function get() return log, queue end -- b")
    game.eval("play() play()")
    edit("-- b", "")
    assert game.eval("get()") == ([1, 1], [7, 8])
    edit("{ 1 }", "{ 2 }")
    assert game.eval("get()") == ([1, 1], [2])


def test_what_the_edit_deleted_is_gone(play, edit):
    source = "gone = 1 function helper() end function string.shout() end math.pi = 3"
    game = play(source + "\nkept = 1")
    game.eval("made_in_play = 1")
    edit(source, "")
    assert game.eval("gone, helper, string.shout, math.pi > 3, kept, made_in_play") == (
        None,
        None,
        None,
        True,
        1,
        1,
    )


def test_a_function_that_moves_to_another_file_stays(play):
    game = play({"scripts/a.main.lua": "function get() return 1 end", "scripts/b.main.lua": ""})
    play.edit("scripts/b.main.lua", "function get() return 2 end")
    play.edit("scripts/a.main.lua", "")
    assert game.eval("get()") == 2
    play.edit("scripts/b.main.lua", "")
    assert game.eval("get") is None


def test_pointing_a_name_at_another_table_does_not_mix_the_two_up(play, edit):
    game = play("states = { idle = { n = 1 }, run = { n = 2 } } current = states.idle")
    game.eval("idle = states.idle idle.n = 10")
    edit("current = states.idle", "current = states.run")
    assert game.eval("current == states.run, states.idle == idle, idle.n, current.n") == (True, True, 10, 2)


def test_cyclic_tables_and_tables_as_keys(play, edit):
    game = play(
        "local a, b = {}, {} a.b, b.a = b, a scores = { [a] = 1, [b] = 1 } function get() return a, b end"
    )
    game.eval("scores[get()] = 5")
    edit("[b] = 1", "[b] = 2")
    assert game.eval("local a, b = get() return scores[a], scores[b], a.b.a == a") == (5, 2, True)


def test_a_closure_that_the_top_level_made_keeps_its_own_variables(play, edit):
    game = play(
        """
        local function counter() local n = 0 return function() n = n + 1 return n end end
        next_id = counter()
        """
    )
    game.eval("next_id() next_id()")
    edit("n + 1", "n + 10")
    assert game.eval("next_id()") == 12


def test_state_and_entities_are_never_touched(play, edit):
    game = play(
        """
        local options = { volume = 1 }
        state.options = options
        function get() return options end
        world.define("cat", {})
        local bag = world.get_or_spawn("tom", "cat", 0, 0, { bag = { fish = 1 } }).bag
        """
    )
    edit("volume = 1", "volume = 2, fresh = 3")
    edit("fish = 1", "bones = 1")
    assert game.eval("state.options, get() == state.options") == ({"volume": 1, "fresh": 3}, True)
    assert game.eval("world.entities()[1].bag") == {"fish": 1}


def test_a_local_that_names_something_of_the_worlds_is_not_merged_with_it(play, edit):
    game = play("local first = world.entities()[1]\nlocal bag = first and first.bag -- a")
    game.eval(
        "world.define('cat', {}) a, b = world.spawn('cat', 0, 0, { bag = { 1 } }), world.spawn('cat', 0, 0)"
    )
    edit("-- a", "-- b")
    game.eval("b.bag = { 2, 3 } a:remove()")
    edit("-- b", "-- c")
    assert game.eval("a.bag, b.bag") == ([1], [2, 3])


def test_a_modules_table_may_become_a_number_and_back(play, edit):
    game = play(
        {"scripts/m.lua": "return { a = 1 }", MAIN: "local m = require 'm' function get() return m end"}
    )
    edit("{ a = 1 }", "7", "scripts/m.lua")
    assert game.eval("get()") == 7
    edit("7", "{ b = 2 }", "scripts/m.lua")
    assert game.eval("get()") == {"b": 2}


def test_a_modules_data_survives_when_a_file_that_it_requires_is_edited(play, edit):
    game = play(
        {
            "scripts/config.lua": "return { step = 1 }",
            "scripts/score.lua": """
                local config, score = require "config", { total = 0 }
                function score.add() score.total = score.total + config.step return score.total end
                return score
            """,
            MAIN: "score = require 'score'",
        }
    )
    game.eval("score.add()")
    edit("1", "10", "scripts/config.lua")
    assert game.eval("score.add()") == 11


REGISTRIES = {
    "insert": "local list = {} return { list = list, add = function(x) table.insert(list, x) end }",
    "counter": "local list, n = {}, 0 return { list = list, add = function(x) n = n + 1 list[n] = x end }",
}


@pytest.mark.parametrize("registry", REGISTRIES.values(), ids=REGISTRIES)
def test_what_a_file_adds_to_anothers_list_is_replaced_in_place(play, edit, registry):
    def adds(*names):
        return "".join(f"require('registry').add(function() return '{name}' end)\n" for name in names)

    files = {f"scripts/{name}.main.lua": adds(f"{name}1", f"{name}2") for name in "abc"}
    game = play(files | {"scripts/registry.lua": registry})
    names = "local t = {} for i, f in ipairs(require('registry').list) do t[i] = f() end return t"
    edit("b1", "B1", "scripts/b.main.lua")
    edit("a2", "A2", "scripts/a.main.lua")
    assert game.eval(names) == ["a1", "A2", "B1", "b2", "c1", "c2"]


def test_a_list_of_anothers_grows_and_shrinks_with_the_file(play):
    def adds(*names):
        return "".join(f"table.insert(list, '{name}')\n" for name in names)

    game = play({"scripts/a.main.lua": "list = {}", "scripts/b.main.lua": adds("b"), MAIN: adds("y", "z")})
    game.eval("table.insert(list, 'play')")
    play.edit("scripts/b.main.lua", adds("b", "c", "d"))
    assert game.eval("list") == ["b", "c", "d", "y", "z", "play"]
    play.edit(MAIN, adds("y"))
    play.edit("scripts/b.main.lua", adds("x") + "error('no')")
    assert game.eval("list") == ["b", "c", "d", "y", "play"]
    play.edit("scripts/b.main.lua", None)
    assert game.eval("list") == ["y", "play"]


def test_a_wrapper_wraps_once(play, edit):
    game = play(
        {
            "scripts/a.main.lua": "function price() return 10 end",
            MAIN: "local plain = price function price() return plain() + 1 end",
        }
    )
    edit("+ 1", "+ 2")
    assert game.eval("price()") == 12
    edit("10", "20", "scripts/a.main.lua")
    assert game.eval("price()") == 22
    play.edit(MAIN, "")
    assert game.eval("price()") == 20


def test_a_module_that_fills_in_its_requirers_table_runs_again_with_it(play, edit):
    game = play(
        {
            MAIN: "Game = { level = 1 } require 'player' speed = Game.Player.speed -- a",
            "scripts/player.lua": "Game.Player = { speed = 3, steps = 0 }",
        }
    )
    game.eval("Game.Player.steps = 5")
    edit("level = 1", "level = 2")
    assert game.eval("Game") == {"level": 2, "Player": {"speed": 3, "steps": 5}}


def test_a_shared_table_stays_when_the_file_that_made_it_goes(play):
    shared = "Items = Items or {} "
    game = play({"scripts/a.main.lua": shared + "Items.axe = 1", MAIN: shared + "Items.bow = 2"})
    play.edit("scripts/a.main.lua", None)
    assert game.eval("Items") == {"bow": 2}


def test_a_removed_mod_takes_back_what_it_put_in_a_library(play):
    game = play(
        {
            "libraries/shop.lua": "return { goods = { 'bread' }, tax = 1 }",
            MAIN: "shop = require 'shop'",
            "mods/m.lua": "local s = require 'shop' table.insert(s.goods, 'cake') s.tax, s.sale = 2, 1",
        }
    )
    assert game.eval("shop") == {"goods": ["bread", "cake"], "tax": 2, "sale": 1}
    play.edit("mods/m.lua", None)
    assert game.eval("shop") == {"goods": ["bread"], "tax": 1}


def test_an_edit_that_fails_keeps_the_live_values_for_the_next(play):
    source = "a = 0 local b = 0 function add() a, b = a + 1, b + 1 return a, b end"
    game = play(source)
    game.eval("add()")
    play.edit(MAIN, source + " add() error('no')")
    assert game.eval("add()") == (2, 2)
    play.edit(MAIN, source + " -- fine")
    assert game.eval("add()") == (3, 3)


def test_a_client_keeps_its_values_too(play, edit):
    game = play("---@side client\nlocal n = 0 function add() n = n + 1 return n end")
    client = game.join("ann")
    client.eval("add()")
    edit("n + 1", "n + 5")
    assert client.eval("add()") == 6
