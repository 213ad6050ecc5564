import pytest

MAIN = "scripts/game.main.lua"


def test_a_cached_function_takes_the_new_code_everywhere(play):
    module = "local m = {{}} function m.get() return {} end return m"
    game = play({"scripts/m.lua": module.format(1), MAIN: "world.define('cat', {})"})
    game.eval(
        """
        local get = require("m").get
        function through_upvalue() return get() end
        in_table, as_key = { { get } }, { [get] = true }
        cat = world.spawn("cat", 0, 0, { get = get })
        teams.get("red").data.get = get
        timer.after(1, function() state.timer = get() end)
        events.on("ask", get)
        task.spawn(function(...) local mine = get task.wait(1) state.task = mine() end)
        waiting = coroutine.wrap(function(fn) coroutine.yield() return fn() end)
        waiting(get)
        """
    )
    for version in (2, 3):
        play.edit("scripts/m.lua", module.format(version))
    game.tick(60)
    places = "through_upvalue(), in_table[1][1](), next(as_key)(), cat.get(), teams.get('red').data.get()"
    assert game.eval(f"{places}, state.timer, state.task, waiting()") == (3,) * 8


def test_a_module_that_is_a_function_is_replaced(play):
    game = play(
        {
            "scripts/m.lua": "return function() return 1 end",
            MAIN: "local m = require 'm' function a() return m() end",
        }
    )
    game.eval("b = require 'm'")
    play.edit("scripts/m.lua", "return function() return 2 end")
    assert game.eval("a(), b()") == (2, 2)


def test_handlers_and_timers_set_during_play_call_the_new_function(play):
    source = """
        local function note() state.seen = (state.seen or "") .. {} end
        events.on("start", function()
          events.on("ping", note)
          timer.every(1, note)
          timer.during(1 / 60, function() end, note)
        end)
    """
    game = play(source.format(1))
    play.edit(MAIN, source.format(2))
    game.emit("ping")
    game.tick(60)
    assert game.eval("state.seen") == "222"


CLASSES = {
    "index": "Cat = {} Cat.__index = Cat function Cat.new() return setmetatable({ n = 1 }, Cat) end",
    "private": """
        Cat = {} local meta = { __index = Cat }
        function Cat.new() return setmetatable({ n = 1 }, meta) end""",
    "inherited": """
        local Animal = {} Animal.__index = Animal
        Cat = setmetatable({}, Animal) Cat.__index = Cat
        function Animal.new() return setmetatable({ n = 1 }, Cat) end""",
    "copied": "Cat = {} function Cat.new() return { n = 1, meow = Cat.meow } end",
}


@pytest.mark.parametrize("declaration", CLASSES.values(), ids=CLASSES)
def test_live_instances_use_an_edited_method(play, declaration):
    game = play(declaration + " function Cat:meow() return self.n end")
    game.eval("tom = Cat.new() tom.n = 5 state.saved = Cat.new()")
    play.edit(MAIN, declaration + " function Cat:meow() return self.n * 2 end")
    assert game.eval("tom:meow(), state.saved:meow(), getmetatable(tom) == getmetatable(Cat.new())") == (
        10,
        2,
        True,
    )


def test_a_running_task_sees_new_functions_and_constants_and_shares_its_variables(play):
    source = """
        local STEP, total = {step}, 0
        local function amount() return {amount} end
        function get() return total end
        events.on("start", function()
          task.spawn(function()
            while true do
              task.wait()
              for _ = 1, 1000 do total = total + STEP + amount() end
            end
          end)
        end)
    """
    game = play(source.format(step=1, amount=0))
    game.tick(5)
    play.edit(MAIN, source.format(step=2, amount=10))
    game.tick(1)
    assert game.eval("get()") == 17_000


@pytest.mark.parametrize("old_assigns", [False, True])
def test_old_and_new_code_share_a_local_that_only_one_of_them_assigns_to(play, old_assigns):
    def source(assigns):
        return f"""
            local speed = 1
            function make_reader()
              return function() local n = 0 for _ = 1, 500 do n = n + speed end return n end
            end
            {"function make_writer() return function(value) speed = value end end" if assigns else ""}
        """

    game = play(source(old_assigns))
    game.eval("old, write = make_reader(), make_writer and make_writer() old()")
    play.edit(MAIN, source(not old_assigns))
    game.eval("new, write = make_reader(), write or make_writer()")
    for speed in (2, 3):
        game.eval(f"old() new() write({speed})")
        assert game.eval("old(), new()") == (500 * speed, 500 * speed)


def test_a_kinds_method_that_an_entity_has_kept_takes_the_new_code(play):
    source = """
        world.define("cat", {{
          start = function(self) self.mode = self.sleep end,
          sleep = function() return {} end,
        }})
    """
    game = play(source.format(1))
    game.eval("cat = world.spawn('cat', 0, 0)")
    play.edit(MAIN, source.format(2))
    assert game.eval("cat.mode(), cat.mode == cat.sleep") == (2, True)


def test_a_looped_task_that_was_stopped_runs_again_with_the_fix(play):
    source = """
        local function think() state.rounds = (state.rounds or 0) + 1 {} end
        world.define("cat", {{ start = function(self) self:looped_task(think) end }})
        events.on("new_game", function() world.spawn("cat", 0, 0) end)
    """
    game = play(source.format("while true do end"), limits={"load_seconds": 0.02, "call_seconds": 0.02})
    game.tick(5)
    play.edit(MAIN, source.format(""))
    game.tick(5)
    assert game.eval("state.rounds") == 6


def test_a_function_that_play_has_swapped_in_stays(play):
    source = "function walk() return {} end function run() return 'run' end move = walk"
    game = play(source.format(1))
    game.eval("move = run")
    play.edit(MAIN, source.format(2))
    assert game.eval("move(), walk()") == ("run", 2)
