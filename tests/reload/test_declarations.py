import os

import pytest

MAIN = "scripts/game.main.lua"

EVERYTHING = """
state.log = {{}}
local function log(what) table.insert(state.log, what .. {version}) end
events.on("ping", function() log("handler") end)
timer.every(1, function() log("timer") end)
task.spawn(function() while true do task.wait(0.9) log("task") end end)
world.define("cat", {{ meow = function() log("method") end }})
"""


def what_runs(game):
    game.eval("state.log = {} events.emit('ping') cat:meow()")
    game.tick(60)
    return game.eval("state.log")


@pytest.fixture
def running(play):
    game = play(EVERYTHING.format(version=0))
    game.eval("cat = world.spawn('cat', 1, 2)")
    return game


def test_ten_reloads_leave_one_of_each_declaration(play, running):
    for version in range(1, 11):
        play.edit(MAIN, EVERYTHING.format(version=version))
    assert what_runs(running) == ["handler10", "method10", "task10", "timer10"]
    assert running.errors == []


@pytest.mark.parametrize(
    "fault",
    ["x = = 1", "error('no')", "world.spawn('cat', 0, 0)", "world.define('dog', { extends = 'wolf' })"],
)
def test_an_edit_that_fails_changes_nothing(play, running, fault):
    play.edit(MAIN, EVERYTHING.format(version=1) + "state.extra = 1 extra = 1\n" + fault)
    assert what_runs(running) == ["handler0", "method0", "task0", "timer0"]
    assert running.eval("state.extra, extra, #world.entities()") == (None, None, 1)
    (error,) = running.errors
    assert (error.file, error.line, error.source_line) == (MAIN, 9, fault)

    play.edit(MAIN, EVERYTHING.format(version=2))
    assert what_runs(running) == ["handler2", "method2", "task2", "timer2"]


def test_an_edit_that_fails_leaves_other_files_tables_and_locals_alone(play):
    registry = "local count = 0 return { list = {}, add = function() count = count + 1 return count end }"
    game = play(
        {"scripts/registry.lua": registry, MAIN: "function greet() return 'old' end require 'registry'"}
    )
    play.edit(
        MAIN,
        """
        local registry = require "registry"
        function greet() return "new" end
        registry.add()
        table.insert(registry.list, 1)
        setmetatable(registry, { __index = function() return 1 end })
        world.define("cat", {})
        world.get_or_spawn("cat", "cat", 0, 0)
        error("no")
        """,
    )
    assert game.eval("local r = require 'registry' return greet(), r.add(), #r.list, r.x") == (
        "old",
        1,
        0,
        None,
    )
    assert game.eval("#world.entities()") == 0


def test_a_top_level_that_changes_the_world_is_told_where_to_do_it(play):
    (error,) = play("world.define_block('rock')\nworld.place_block(0, 0, 'rock')").errors
    assert error.line == 2
    assert 'events.on("new_game"' in error.message


def test_handlers_keep_their_place_in_the_order(play):
    def handler(name):
        return f"events.on('roll', function(names) names[#names + 1] = '{name}' end)\n"

    files = {f"scripts/{name}.main.lua": handler(name) for name in "ace"}
    files["scripts/c.main.lua"] += "require 'm'\n" + handler("c2")
    game = play(files | {"scripts/m.lua": handler("m")})
    play.edit("scripts/a.main.lua", handler("A"))
    play.edit("scripts/c.main.lua", handler("C") + "require 'm'\n" + handler("C2"))
    play.edit("scripts/b.main.lua", handler("B"))
    assert game.eval("local n = {} events.emit('roll', n) return n") == ["A", "B", "C", "m", "C2", "e"]


def test_a_removed_file_and_a_module_that_nothing_requires_take_their_handlers_along(play):
    handler = "events.on('ping', function() return events.CANCEL end)"
    game = play({"scripts/a.main.lua": handler, MAIN: "require 'm'", "scripts/m.lua": handler})
    play.edit("scripts/a.main.lua", None)
    assert game.emit("ping") is False
    play.edit(MAIN, "")
    assert game.emit("ping") is True


def test_the_files_that_require_a_module_reload_with_it_or_not_at_all(play):
    game = play(
        {
            "scripts/config.lua": "return { speed = 1 }",
            "scripts/a.main.lua": "local speed = require('config').speed function a() return speed end",
            "scripts/b.main.lua": "local speed = require('config').speed + 1 function b() return speed end",
        }
    )
    play.edit("scripts/config.lua", "return { speed = 5 }")
    assert game.eval("a(), b()") == (5, 6)
    play.edit("scripts/config.lua", "return { speed = {} }")
    assert game.eval("a(), b(), require('config').speed") == (5, 6, 5)
    assert [error.file for error in game.errors] == ["scripts/b.main.lua"]


def test_a_file_that_is_broken_does_not_hold_up_another(play):
    game = play(
        {"scripts/a.main.lua": "function a() return 1 end", "scripts/b.main.lua": "function b() return 1 end"}
    )
    play.edit("scripts/a.main.lua", "function a() return")
    play.edit("scripts/b.main.lua", "function b() return 2 end")
    assert game.eval("a(), b()") == (1, 2)
    assert [error.count for error in game.errors] == [1]


def test_a_file_loads_once_the_module_that_it_needs_appears(play):
    game = play("answer = require 'later'")
    play.edit("scripts/later.lua", "return 42")
    assert game.eval("answer") == 42


def test_a_new_file_in_a_folder_reloads_the_file_that_requires_them_all(play):
    game = play({MAIN: "all = require_all 'things'", "scripts/things/a.lua": "return 1"})
    play.edit("scripts/things/b.lua", "return 2")
    assert game.eval("all") == {"a": 1, "b": 2}


def test_a_module_that_is_required_during_play_reloads(play):
    game = play({MAIN: "function get() return require 'lazy' end", "scripts/lazy.lua": "return 1"})
    assert game.eval("get()") == 1
    play.edit("scripts/lazy.lua", "return 2")
    assert game.eval("get()") == 2


def test_a_kind_can_move_to_another_file_and_extend_a_later_one(play):
    game = play(
        {
            "scripts/a.main.lua": "world.define('kitten', { extends = 'cat' })",
            "scripts/z.main.lua": "world.define('cat', { speed = 1 })",
        }
    )
    game.eval("kitten = world.spawn('kitten', 0, 0)")
    play.write("scripts/z.main.lua", "")
    play.edit("scripts/b.main.lua", "world.define('cat', { speed = 2 })")
    assert (game.eval("kitten.speed, #world.entities('cat')"), game.errors) == ((2, 1), [])


def test_a_script_that_was_broken_at_the_start_gets_its_events_once_it_is_fixed(play):
    events = "events.on('new_game', function() state.n = (state.n or 0) + 1 end)\n"
    game = play({"scripts/a.main.lua": events, MAIN: events + "oops("})
    play.edit(MAIN, events)
    play.edit(MAIN, events + "-- again")
    assert game.eval("state.n") == 2


def test_reload_tells_scripts_which_file_it_was(play):
    game = play({"scripts/a.main.lua": "events.on('reload', function(file) state.file = file end)", MAIN: ""})
    play.edit(MAIN, "-- edited")
    assert game.eval("state.file") == MAIN


def test_an_edit_of_the_same_size_and_time_is_noticed(play):
    game = play("function get() return 1 end")
    stamp = (play.root / MAIN).stat()
    play.write(MAIN, "function get() return 2 end")
    os.utime(play.root / MAIN, ns=(stamp.st_atime_ns, stamp.st_mtime_ns))
    game.reload()
    assert game.eval("get()") == 2


def test_a_failed_edit_of_a_shared_file_does_not_reach_the_client(play):
    source = "---@side both\nfunction get() return {} end\n"
    game = play(source.format(1))
    client = game.join("ann")
    play.edit(MAIN, source.format(2) + "if not pcall(function() return draw.line end) then error('no') end")
    assert (game.eval("get()"), client.eval("get()")) == (1, 1)
    play.edit(MAIN, source.format(3))
    assert (game.eval("get()"), client.eval("get()")) == (3, 3)


def test_a_stopped_callback_stays_off_until_its_own_file_is_saved(play):
    source = "events.on('tick', function() state.runs = (state.runs or 0) + 1 while not calm do end end)"
    game = play({MAIN: source, "scripts/other.main.lua": ""}, limits={"call_seconds": 0.02})
    game.tick(3)
    play.edit("scripts/other.main.lua", "calm = true")
    game.tick(3)
    assert game.eval("state.runs") == 1
    play.edit(MAIN, source)
    game.tick(3)
    assert game.eval("state.runs") == 4


def test_a_pack_that_is_switched_off_starts_again_when_it_is_saved(play):
    source = """
        world.define("cat", {{}})
        world.get_or_spawn("cat", "cat", 0, 0)
        events.on("start", function() state.starts = (state.starts or 0) + 1 end)
        for _ = 1, {count} do timer.every(0, function() for _ = 1, 1e4 do os.clock() end end) end
    """
    game = play({"mods/m.lua": source.format(count=2000)}, limits={"tick_seconds": 0.05, "call_seconds": 5})
    game.tick(2)
    assert "switched off" in game.errors[0].message
    assert game.eval("#world.entities('m:cat')") == 1
    play.edit("mods/m.lua", source.format(count=0))
    assert game.eval("state.starts, #world.entities('cat')", pack="m") == (2, 1)
