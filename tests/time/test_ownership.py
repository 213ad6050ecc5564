import pytest

MAIN = "scripts/game.main.lua"
DECLARATIONS = """
    events.on("x", noting("handler"))
    timer.every(0.5, noting("every"))
    timer.new():every(0.5, noting("own clock"))
    timer.after(0.1, function(again) events.emit("chain") timer.after(0.1, again) end)
    events.once("chain", function() note("once") end)
    task.spawn(function()
      task.spawn(function() while true do task.wait(0.4) note("orphan") end end)
    end)
"""


def test_after_ten_reloads_each_declaration_fires_once(start, play):
    game = start(DECLARATIONS)
    for edit in range(10):
        game.tick(edit * 3)
        play.edit(MAIN, f"{DECLARATIONS}-- {edit}")
    game.eval("log = {} links = 0 events.on('chain', function() links = links + 1 end)")
    game.emit("x")
    game.tick(30)
    assert game.eval("log, links") == (["handler", "once", "orphan", "every", "own clock"], 5)


def test_nothing_of_a_removed_file_lingers(start, play):
    game = start(DECLARATIONS)
    game.tick(5)
    play.edit(MAIN, None)
    game.emit("x")
    game.tick(90)
    assert game.eval("log") == []


def test_a_failed_reload_leaves_the_old_timers_on_their_deadlines(start, play):
    game = start("timer.after(1, noting('old'))")
    game.tick(30)
    play.edit(MAIN, "timer.after(0, noting('new')) task.spawn(noting('new')) error('no')")
    game.tick(30)
    assert game.eval("log") == ["old"]


def test_a_reload_cleans_up_old_tasks_without_waking_any(start, play):
    game = start("""
        local first = task.spawn(function()
          task.defer(function() note("clean") events.emit("x") end)
          task.wait(9)
        end)
        task.spawn(function() first:await() note("old code") end)
        events.on("x", noting("old handler"))
    """)
    game.tick()
    play.edit(MAIN, "")
    game.tick()
    assert game.eval("log") == ["clean"]


def test_what_a_handler_sets_up_outlives_its_file_and_ends_with_its_pack(start, play):
    mod = "events.on('x', function() timer.every(0, function() events.emit('beat') end) end)"
    game = start("events.on('beat', noting(1))", {"mods/m/scripts/m.main.lua": mod})
    game.emit("x")
    play.edit("mods/m/scripts/m.main.lua", mod + " ")
    game.tick(2)
    (play.root / "mods/m").rename(play.root / "away")
    game.reload()
    game.tick(2)
    assert game.eval("#log") == 2


def test_what_activate_sets_up_starts_again_with_its_kind_and_ends_with_its_entity(start, play):
    code = """
        world.define("thing", {
          activate = function() events.on("x", noting(%d)) timer.every(0, noting(%d)) end,
        })
        thing = world.get_or_spawn(1, "thing", 0, 0)
    """
    game = start(code % (1, 1))
    play.edit(MAIN, code % (2, 3))
    for _ in range(2):
        game.emit("x")
        game.tick()
        game.eval("thing:remove()")
    assert game.eval("log") == [2, 3]


def test_finished_and_cancelled_things_are_freed(start):
    game = start(
        """
        forever = task.spawn(function() task.wait(math.huge) end)
        events.on("never", print)
        alive = setmetatable({}, {__mode = "k"})
        function fresh() local token = {} alive[token] = true return function() return token end end
        task.spawn(function()
          for _ = 1, 200 do
            for _ = 1, 25 do
              local fn = fresh()
              events.on("never", fn):cancel()
              events.once("tick", fn)
              timer.after(1e6, fn):cancel()
              timer.after(0, fn)
              timer.new():during(0, fn, fn)
              task.spawn(fn)
              task.spawn(function() fn() forever:await() end):cancel()
              task.spawn(function() fn() events.wait("never", {timeout = 0}) end, {timeout = 1e6})
            end
            task.race(function() task.wait() end, function() forever:await() end)
          end
        end)
        """,
    )
    game.tick(210)
    game._server.kernel.engine.lua.execute("collectgarbage() collectgarbage()")
    assert game.eval("local count = 0 for _ in pairs(alive) do count = count + 1 end return count") < 100
    assert game.errors == []


CALLBACKS = {
    "handler": "events.on('tick', bad)",
    "every": "timer.every(0, bad)",
    "during": "timer.during(9, bad)",
    "after": "timer.every(0, function() timer.after(0, bad) end)",
    "easing": "timer.tween(9, {1}, {2}, bad)",
    "end of a tween": "timer.every(0, function() timer.tween(0, {1}, {2}, nil, bad) end)",
    "task": "timer.every(0, function() task.spawn(bad) end)",
    "deferred": "timer.every(0, function() task.spawn(function() task.defer(bad) end) end)",
}


@pytest.mark.parametrize("callback", CALLBACKS)
def test_an_error_in_a_callback_is_reported_once_and_counted(start, callback):
    game = start(f"function bad() note(1) error('oh') end\n{CALLBACKS[callback]} timer.after(0.1, noting(2))")
    game.tick(6)
    (error,) = game.errors
    log = game.eval("log")
    assert (error.pack, error.file, error.line, error.message) == ("game", MAIN, 1, "oh")
    assert error.count == log.count(1) >= 5
    assert 2 in log


@pytest.mark.parametrize("callback", CALLBACKS)
def test_a_callback_that_overruns_stays_off_until_its_file_is_saved(start, play, callback):
    code = f"function bad() note(1) while not mended do end return 0 end\n{CALLBACKS[callback]}"
    game = start(code + " timer.after(0.1, noting(2))", limits={"call_seconds": 0.02})
    game.tick(6)
    (error,) = game.errors
    assert (error.file, error.line, error.count) == (MAIN, 1, 1)
    assert game.eval("log") == [1, 2]
    game.eval("mended = true")
    play.edit(MAIN, code)
    game.tick(3)
    assert game.eval("#log") > 2


@pytest.mark.parametrize(
    "flood",
    [
        "timer.every(1e-300, os.clock)",
        "timer.every(1e-12, function() end)",
        "local function ping() while true do events.wait('a') end end"
        " for _ = 1, 2000 do task.spawn(ping) end"
        " for _ = 1, 5000 do timer.every(0, function() events.emit('a') end) end",
    ],
)
def test_a_mod_that_floods_a_tick_is_switched_off(start, flood):
    game = start("timer.every(0, noting(1))", {"mods/m.lua": flood}, limits={"tick_seconds": 0.1})
    game.tick(5)
    assert [(error.pack, "switched off" in error.message) for error in game.errors] == [("m", True)]
    assert game.eval("#log") == 5
