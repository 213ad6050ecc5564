import pytest

from moonhost import ScriptError

MISTAKES = {
    "events.on('x')": "the handler must be a function, not nil",
    "events.on(f, 'x')": "the name must be a name of 1 to 200 bytes, not a function",
    "events.on(('x'):rep(1e6), f)": "xxx...'",
    "events:on('x', f)": "with a dot",
    "events.on('x', f, 5)": "the options must be a table, not 5",
    "events.on('x', f, {priorty = 1})": "no option 'priorty'; did you mean 'priority'?",
    "events.once('x', f, {priority = 0/0})": "priority must be a finite number, not nan",
    "events.emit()": "not nil",
    "events.wait('x')": "task.spawn",
    "events.wait('x', {timeout = -1})": "timeout must be a number of 0 or more, not -1",
    "events.on('x', f).cancel()": "call it with a colon",
    "timer.after('1', f)": "the delay must be a number of 0 or more, not '1'",
    "timer.after(0/0, f)": "not nan",
    "timer.after(1)": "must be a function, not nil",
    "timer:after(1, f)": "with a dot",
    "timer.every(-1, f)": "not -1",
    "timer.every(1, f, 1.5)": "a whole number, not 1.5",
    "timer.during(1, f, 3)": "after must be a function, not 3",
    "timer.tween(1, {}, {x = 1})": "the subject's x must be a finite number, not nil",
    "timer.tween(1, {a = {b = 1}}, {a = {b = 1/0}})": "the target's a.b must be a finite number, not inf",
    "timer.tween(1, {1}, {2}, 'in-ot-quad')": "did you mean 'in-out-quad'?",
    "timer.tween(1, {1}, {2}, 3)": "an easing's name",
    "timer.tween(1, {1}, {2}, 'back', nil, 'far')": "not 'far'",
    "timer.tween(1, {1}, {2}, 'elastic', nil, 1, 0)": "period",
    "local t = {} t.t = t timer.tween(1, t, t)": "nests over",
    "timer.cancel(f)": "a timer's handle, not a function",
    "timer.new().after(1, f)": "as in timer:after(...)",
    "timer.script()": "not nil",
    "task.spawn(setmetatable({}, {__call = f}))": "must be a function, not a table",
    "task.spawn(f, {timeout = 'soon'})": "not 'soon'",
    "task.spawn(f).status()": "call it with a colon",
    "task.spawn(f).await(timer.after(1, f))": "call it with a colon",
    "task.spawn(function() task.wait() end):await()": "task.spawn",
    "task.wait(1)": "task.spawn",
    "task.wait(0/0)": "not nan",
    "task:wait(1)": "with a dot",
    "task.wait_until(true)": "must be a function, not true",
    "task.tickable(f)": "task.spawn",
    "task.all(f, nil)": "argument 2 must be a function",
    "task.race()": "argument 1 must be a function",
    "task.defer(f)": "task.spawn",
    "timer.after(trap, f)": "not a table",
    "events.on('x', f, {[trap] = 1})": "no option a table",
    "timer.cancel(setmetatable({}, {__metatable = 'handle'}))": "not a table",
    "setmetatable(timer.after(1, f), {})": "protected",
}


def test_each_mistake_is_explained_at_the_callers_line(start):
    lines = [f"function() {code} end," for code in MISTAKES]
    game = start(
        "local function f() end"
        + " local trap = setmetatable({}, {__index = error, __tostring = error, __lt = error})"
        + " for _, case in ipairs({\n"
        + "\n".join(lines)
        + "\n}) do timer.after(0, case) end"
    )
    game.tick()
    reported = {error.line: error for error in game.errors}
    for line, (code, expected) in enumerate(MISTAKES.items(), 2):
        assert expected in reported[line].message, code
        assert "kernel" not in reported[line].message + reported[line].traceback, code


def test_a_task_cannot_await_itself_or_wait_in_a_coroutine_of_its_own(start):
    game = start("""
        run = task.spawn(function() run:await() end)
        task.spawn(function() coroutine.wrap(task.wait)() end)
    """)
    game.tick()
    assert [error.line for error in game.errors] == [2, 3]
    assert "itself" in game.errors[0].message


def test_tampering_with_a_handle_harms_only_that_handle(start):
    game = start()
    game.eval("""
        local every = timer.every(0, noting("timer"))
        local run = task.spawn(function() task.wait() note("task") end)
        local cancel = every.cancel
        for _, key in ipairs({"fn", "scope", "stop", "status", "thread", "due", "cancel", "__index", 1, 6}) do
          rawset(every, key, 0)
          run[key] = 0
        end
        timer.after(1 / 60, function() cancel(every) end)
    """)
    game.tick(3)
    assert game.eval("log") == ["timer", "task"]
    with pytest.raises(ScriptError):
        game.eval("getmetatable(timer.new()).clock.closed = true")


@pytest.mark.parametrize("descend", ["1 + dive(act)", "select(2, assert(pcall(dive, act)))"])
def test_calls_at_the_brink_of_a_stack_overflow_happen_whole_or_not_at_all(start, play, descend):
    mod = f"""
        -- On the way back from an overflow, tries the action at each depth until it has worked a few times.
        local left
        local function dive(act)
          pcall(function() return {descend} end)
          if left > 0 and pcall(act) then left = left - 1 end
          return 0
        end
        local function at_brink(act) left = 40 dive(act) end
        local function beat() events.emit("beat") end
        local function sleeper() task.defer(function() end) while true do events.wait("poke") beat() end end
        events.on("dive", function()
          local all = {{}}
          at_brink(function() timer.every(0, beat) end)
          at_brink(function() events.on("tick", beat) end)
          at_brink(function() all[#all + 1] = task.spawn(function() task.all(sleeper, sleeper) end) end)
          at_brink(function() events.emit("poke") end)
          for _ = 1, 50 do all[#all + 1] = timer.script(sleeper) end
          at_brink(function() all[#all]:cancel() all[#all] = nil end)
          at_brink(timer.clear)
          timer.every(0, function() events.emit("alive") end, 1)
        end)
    """
    game = start(
        "events.on('beat', noting('beat')) events.on('alive', function() alive = true end)",
        {"mods/m.lua": mod},
        limits={"call_seconds": 20, "tick_seconds": 60},
    )
    game.emit("dive")
    game.tick()
    assert game.eval("alive") is True
    assert all("stack overflow" in error.message and error.file for error in game.errors)
    play.edit("mods/m.lua", None)
    game.eval("log = {} task.spawn(function() note(task.all(function() task.wait() return 'sound' end)) end)")
    game.emit("poke")
    game.tick(2)
    assert game.eval("log") == ["sound"]
