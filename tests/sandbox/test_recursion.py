import pytest

RECURSIONS = {
    "a function": "local function f() return 1 + f() end f()",
    "varargs": "local function f(...) return 1 + f(...) end f(1, 2, 3)",
    "__index": "local _ = setmetatable({}, { __index = function(t, k) return t[k] + 1 end }).x",
    "__concat": "t = setmetatable({}, { __concat = function(a, b) return a .. b end }) t = t .. t",
    "__tostring = tostring": "tostring(setmetatable({}, { __tostring = tostring }))",
    "format": 'tostring(setmetatable({}, { __tostring = function(t) return ("%s"):format(t) end }))',
    "gsub": 'local function f() ("x"):gsub(".", f) end f()',
    "gsub's table": 't = setmetatable({}, { __index = function() ("x"):gsub(".", t) end }) t = t.x',
    "sort": "local function f() table.sort({ 1, 2, 3 }, f) end f()",
    "sort's __lt": "t = setmetatable({}, { __lt = function(a, b) table.sort({ a, b }) end }) t = t < t",
    "coroutines": "local function f() coroutine.wrap(f)() end f()",
    "load": "local function f() error(select(2, load(f)), 0) end f()",
    "os.time": "os.time(setmetatable({}, { __index = os.time }))",
    "events": 'set = set or events.on("echo", function() events.emit("echo") end) events.emit("echo")',
    "tasks": "local function f() task.spawn(f) end f()",
}


@pytest.mark.parametrize("code", RECURSIONS.values(), ids=RECURSIONS)
def test_endless_recursion_is_a_stack_overflow(misbehave, code):
    assert "stack overflow" in misbehave(code, call_seconds=5).message


def test_a_script_can_catch_a_stack_overflow_and_go_on(play):
    game = play(
        "function f() return 1 + f() end function g() ('x'):gsub('.', g) end", limits={"call_seconds": 5}
    )
    assert "stack overflow" in game.eval("select(2, pcall(f))")
    assert game.eval("select(2, xpcall(f, function() return 'handled' end))") == "handled"
    assert game.eval("for _ = 1, 3 do pcall(g) end return (('x'):gsub('.', string.upper))") == "X"


def test_ordinary_depths_are_allowed(play):
    game = play("""
        function depth(n) return n == 0 and 0 or 1 + depth(n - 1) end
        function tail(n) if n == 0 then return "done" end return tail(n - 1) end
        function nested(n) return n == 0 and 0 or 1 + coroutine.wrap(nested)(n - 1) end
    """)
    assert game.eval("{ depth(5000), tail(200000), nested(50) }") == [5000, "done", 50]


def test_errors_inside_callbacks_leave_no_nesting_behind(play):
    game = play("""
        function churn()
          for _ = 1, 300 do
            pcall(table.sort, { 1, 2 }, error)
            xpcall(string.gsub, error, "x", ".", error)
            coroutine.resume(coroutine.create(string.gsub), "x", ".", error)
          end
          return (("x"):gsub(".", string.upper))
        end
    """)
    assert game.eval("churn()") == "X"


def test_tasks_parked_or_cancelled_inside_pcall_leave_no_nesting_behind(play):
    game = play("""
        finished = 0
        events.on("start", function()
          for i = 1, 300 do
            local handle = task.spawn(function()
              pcall(xpcall, function() task.wait() error("late") end, tostring)
              task.wait()
              finished = finished + #("x"):gsub(".", string.upper)
            end)
            if i % 2 == 0 then handle:cancel() end
          end
        end)
    """)
    game.tick(3)
    assert not game.errors
    assert game.eval("finished") == 150


@pytest.mark.parametrize(
    "code",
    [
        "task.spawn(function() table.sort({ 1, 2 }, function() task.wait() end) end)",
        'task.spawn(function() ("x"):gsub(".", function() task.wait() end) end)',
        'coroutine.wrap(function() ("x"):rep(1e4):gsub("(.-)x", coroutine.yield) end)()',
    ],
    ids=["sort", "gsub", "metered gsub"],
)
def test_waiting_inside_a_library_callback_says_so(misbehave, code):
    assert "cannot wait or yield inside" in misbehave(code).message
