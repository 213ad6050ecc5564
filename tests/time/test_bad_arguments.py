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


BRINK = """
    -- On the way back from an overflow, tries the action with a little more room each time.
    local function padded(act, ...) act() return ... end
    function at_brink(act)
      local worked, failed = 0, 0
      local function dive()
        pcall(dive)
        for slots = 40, 0, -1 do
          if worked >= 20 then return end
          if pcall(padded, act, unpack({}, 1, slots)) then worked = worked + 1 else failed = failed + 1 end
        end
      end
      dive()
      assert(failed > 0)
      return worked
    end
    beats, all = 0, {}
    function beat() beats = beats + 1 end
    function sleeper() task.wait() beat() end
    function parent() task.spawn(sleeper) task.wait(9) end
"""


@pytest.mark.parametrize(
    "beats",
    [
        "return at_brink(function() task.spawn(sleeper) end)",
        "for i = 1, 99 do all[i] = task.spawn(parent) end"
        " return 99 - at_brink(function() all[#all]:cancel() all[#all] = nil end)",
        "for i = 1, 99 do task.spawn(function() events.wait('x' .. i) sleeper() end) end"
        " local sent = 0 return at_brink(function() events.emit('x' .. sent + 1) sent = sent + 1 end)",
    ],
)
def test_a_task_call_at_the_brink_of_a_stack_overflow_happens_whole_or_not_at_all(start, beats):
    game = start(BRINK, limits={"call_seconds": 20, "tick_seconds": 60})
    expected = game.eval(beats)
    game.tick(2)
    assert game.eval("beats") == expected
    assert game.errors == []


def test_timers_and_handlers_set_at_the_brink_of_a_stack_overflow_keep_their_owner(start):
    game = start(BRINK, limits={"call_seconds": 20, "tick_seconds": 60})
    game.eval("""
        world.define("thing", {activate = function()
          at_brink(function() timer.every(0, beat) end)
          at_brink(function() events.on("tick", beat) end)
          for i = 1, 99 do all[i] = timer.every(0, beat) end
          at_brink(function() all[#all]:cancel() all[#all] = nil end)
        end})
        thing = world.spawn("thing", 0, 0)
    """)
    game.tick()
    assert game.eval("beats") >= 40
    game.eval("thing:remove() beats = 0")
    game.tick(2)
    assert game.eval("beats") == 0
    assert game.errors == []
