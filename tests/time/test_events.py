import pytest


def test_handlers_run_by_priority_and_then_in_load_order(start):
    game = start(
        """
        events.on("x", noting("game"))
        events.on("x", noting("low"), {priority = -1})
        events.on("x", noting("game again"))
        """,
        {"mods/m.lua": "events.on('x', function() events.emit('mod') end)"},
    )
    game.eval("events.on('mod', noting('mod')) events.emit('x') log = {}")
    game.eval("events.on('x', noting('in play')) events.on('x', noting('high'), {priority = 0.5})")
    assert game.emit("x") is True
    assert game.eval("log") == ["high", "game", "game again", "in play", "mod", "low"]


def test_a_handler_gets_every_argument_nils_included(start):
    game = start("events.on('x', function(...) note(select('#', ...)) note((select(2, ...))) end)")
    game.eval("events.emit('x', nil, 'b', nil)")
    assert game.eval("log") == [3, "b"]


def test_only_cancel_stops_an_event(start):
    game = start("""
        events.on("x", function() return false end)
        events.on("x", function() return setmetatable({}, {__eq = function() return true end}) end)
        events.on("x", function(stop) note("third") return stop and events.CANCEL end)
        events.on("x", noting("last"))
    """)
    assert game.eval("events.emit('x'), events.emit('x', true), events.emit('unheard')") == (
        True,
        False,
        True,
    )
    assert game.emit("x", True) is False
    assert game.eval("log") == ["third", "last", "third", "third"]


def test_once_runs_once_even_if_it_emits_its_own_event(start):
    game = start("events.once('x', function() note('once') events.emit('x') end)")
    game.emit("x")
    game.emit("x")
    assert game.eval("log") == ["once"]


def test_a_handler_that_cancels_itself_leaves_the_next_ones_running(start):
    game = start("""
        first = events.on("x", function() note(1) first:cancel() first:cancel() end)
        events.on("x", noting(2))
    """)
    game.emit("x")
    game.emit("x")
    assert game.eval("log") == [1, 2, 2]


def test_during_a_dispatch_a_cancelled_handler_is_skipped_and_a_new_one_waits(start):
    game = start("""
        events.once("x", function() second:cancel() events.on("x", noting("new")) end)
        second = events.on("x", noting("second"))
    """)
    game.emit("x")
    assert game.eval("log") == []
    game.emit("x")
    assert game.eval("log") == ["new"]


def test_handler_order_follows_a_model_through_random_changes(start):
    game = start()
    assert (
        game.eval("""
        local model, serial = {}, 0
        for _ = 1, 1500 do
          local roll = math.random()
          if roll < 0.45 then
            serial = serial + 1
            local entry = {serial = serial, priority = math.random(4)}
            entry.handle = events.on("x", noting(serial), {priority = entry.priority})
            local at = #model + 1
            while at > 1 and model[at - 1].priority < entry.priority do at = at - 1 end
            table.insert(model, at, entry)
          elseif roll < 0.85 then
            if model[1] then table.remove(model, math.random(#model)).handle:cancel() end
          else
            log = {}
            events.emit("x")
            assert(#log == #model)
            for at, entry in ipairs(model) do assert(log[at] == entry.serial) end
          end
        end
        return serial
    """)
        > 500
    )


@pytest.mark.parametrize("name", ["tick", "start", "death", "player_join", "draw"])
def test_scripts_cannot_emit_built_in_events(start, name):
    game = start(f"timer.after(0, function() events.emit('{name}') end)")
    game.tick()
    assert f"'{name}' is a built-in event" in game.errors[0].message


def test_a_tick_runs_timers_then_tasks_then_tick_then_updates(start):
    game = start("""
        world.define("thing", {update = noting("update")})
        world.get_or_spawn(1, "thing", 0, 0)
        events.on("tick", function(dt) note(dt) end)
        task.spawn(noting("task"))
        timer.after(0, noting("timer"))
    """)
    game.tick()
    assert game.eval("log") == ["timer", "task", 1 / 60, "update"]


def test_wait_gives_the_arguments_or_times_out(start):
    game = start()
    game.eval("""
        task.spawn(function()
          note({events.wait("x", {timeout = 1})})
          note({events.wait("x")})
          local got, reason = events.wait("x", {timeout = 0.5})
          note(got == nil and reason)
        end)
    """)
    game.emit("x", 1, "a")
    game.tick(100)
    game.emit("x")
    game.tick(29)
    assert game.eval("log") == [[1, "a"], [True]]
    game.tick()
    game.emit("x")
    assert game.eval("log") == [[1, "a"], [True], "timeout"]
    assert game.errors == []


def test_a_handler_cannot_wait_even_when_a_task_emitted_its_event(start):
    game = start("events.on('x', function() task.wait(1) end)")
    assert game.eval("task.spawn(function() events.emit('x') end):status()") == "complete"
    assert "task.spawn" in game.errors[0].message


@pytest.mark.parametrize("body", ["events.emit('x')", "events.emit('x') events.emit('x')"])
def test_endless_emitting_is_reported_and_the_game_plays_on(start, body):
    game = start(
        f"events.on('x', function() {body} end) timer.after(0, function() events.emit('x') end)\n"
        "timer.after(0.1, noting('later'))",
        limits={"call_seconds": 0.05},
    )
    game.tick(6)
    assert "stack overflow" in game.errors[0].message
    assert (game.errors[0].file, game.errors[0].line) == ("scripts/game.main.lua", 1)
    assert game.eval("log") == ["later"]
