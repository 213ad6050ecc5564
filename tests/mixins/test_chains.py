import pytest

from moonhost import ScriptError

SHOP = """\
local shop = { calls = 0 }
function shop.price(item, count)
  shop.calls = shop.calls + 1
  if item == "cursed" then error("not for sale") end
  return 10 * (count or 1), "gold"
end
function shop.haggle() task.wait(1) return "done" end
function shop.nothing() end
return shop
"""


@pytest.fixture
def hooked(play):
    def start(*mixins, **options):
        files = {f"mixins/m{index}.lua": source for index, source in enumerate(mixins)}
        return play(
            files | {"scripts/shop.lua": SHOP, "scripts/a.main.lua": "shop = require 'shop'"}, **options
        )

    return start


def test_before_sees_the_arguments_and_its_result_is_ignored(hooked):
    game = hooked("mixin.before('shop.price', function(...) seen = { ... } return 99 end)")
    assert game.eval("shop.price('axe', 2)") == (20, "gold")
    assert game.eval("seen") == ["axe", 2]


@pytest.mark.parametrize(("result", "expected"), [("price + count", 22), ("nil", 20), ("false", False)])
def test_after_replaces_the_first_result_unless_it_gives_nil(hooked, result, expected):
    game = hooked(f"mixin.after('shop.price', function(price, item, count) return {result} end)")
    assert game.eval("shop.price('axe', 2)") == (expected, "gold")


def test_around_may_change_arguments_and_results_or_skip_the_target(hooked):
    game = hooked(
        """mixin.around('shop.price', function(next, item, count)
          if item == 'gift' then return 0 end
          return next(item, count * 2), nil, 3, 4
        end)"""
    )
    assert game.eval("shop.price('axe', 2)") == (40, None, 3, 4)
    assert game.eval("shop.price('gift'), shop.calls") == (0, 1)


def test_the_count_of_results_is_kept(hooked):
    game = hooked("mixin.after('shop.nothing', function() end) mixin.before('shop.nothing', print)")
    assert game.eval("select('#', shop.nothing())") == 0


def test_the_higher_priority_is_outermost_and_then_load_order(hooked):
    def tags(name, priority):
        wrap = f"function(next) return '{name}(' .. next() .. ')' end"
        return f"mixin.around('shop.price', {wrap}, {{ priority = {priority} }})"

    assert (
        hooked(tags("a", 0), tags("b", 5), tags("c", 0), tags("d", -1)).eval("shop.price()")
        == "b(a(c(d(10))))"
    )


@pytest.mark.parametrize(
    "fault", ["error('oops')", "while true do end", "local function f() return 1 + f() end f()"]
)
@pytest.mark.parametrize(
    "mixin",
    [
        "mixin.before('shop.price', function() {} end)",
        "mixin.after('shop.price', function() {} end)",
        "mixin.around('shop.price', function(next, ...) {} return next(...) end)",
        "mixin.around('shop.price', function(next, ...) next(...) {} end)",
    ],
)
def test_a_mixin_that_fails_is_reported_and_the_target_runs_once(hooked, mixin, fault):
    fine = "mixin.after('shop.price', function(price) return price + 1 end, { priority = 1 })"
    game = hooked("\n" + mixin.format(fault), fine, limits={"call_seconds": 0.05})
    for calls in (1, 2):
        assert game.eval("{ shop.price('axe', 2) }, shop.calls") == ([21, "gold"], calls)
    assert {(error.file, error.line) for error in game.errors} == {("mixins/m0.lua", 2)}


def test_a_mixin_that_looped_is_back_once_it_is_saved(play, hooked):
    game = hooked(
        "mixin.after('shop.price', function() while true do end end)", limits={"call_seconds": 0.02}
    )
    game.eval("shop.price() shop.price()")
    assert [error.count for error in game.errors] == [1]
    play.edit("mixins/m0.lua", "mixin.after('shop.price', function() return 1 end)")
    assert game.eval("(shop.price())") == 1


def test_a_caller_that_loops_is_stopped_and_its_mixins_are_not_blamed(hooked):
    slow = "for _ = 1, 1000 do os.clock() end"
    game = hooked(
        f"mixin.before('shop.price', function() {slow} end)",
        f"mixin.around('shop.price', function(next) {slow} return next() + 1 end)",
        limits={"call_seconds": 0.05},
    )
    with pytest.raises(ScriptError, match="stopped"):
        game.eval("while true do shop.price() end")
    assert (game.eval("shop.price()"), game.errors) == (11, [])


def test_the_targets_own_error_reaches_the_caller(hooked):
    game = hooked("mixin.around('shop.price', function(next, ...) return next(...) + 1 end)")
    assert game.eval("pcall(shop.price, 'cursed')") == (False, "scripts/shop.lua:4: not for sale")
    assert (game.eval("shop.calls, shop.price()"), game.errors) == ((1, 11), [])


def test_mixins_wait_where_their_target_may_and_tasks_do_not_mix(hooked):
    game = hooked(
        """mixin.around('shop.haggle', function(next, who)
          task.wait(who)
          local result = next()
          if who == 2 then error("late") end
          return result .. who
        end)"""
    )
    game.eval("results = {} for who = 1, 3 do task.spawn(function() results[who] = shop.haggle(who) end) end")
    game.tick(4 * 60)
    assert game.eval("results") == ["done1", "done", "done3"]
    assert [error.message for error in game.errors] == ["late"]


def test_a_slow_mixin_gets_its_own_mod_switched_off_and_not_the_game(play):
    game = play(
        {
            "scripts/a.main.lua": """
                world.define("cat", { age = 0, update = function(self) self.age = self.age + 1 end })
                events.on("new_game", function() for _ = 1, 500 do last = world.spawn("cat", 0, 0) end end)
            """,
            "mods/slow.lua": "mixin.before('cat.update', function() for _ = 1, 1e4 do os.clock() end end)",
        },
        limits={"tick_seconds": 0.1},
    )
    game.tick(3)
    assert [error.pack for error in game.errors] == ["slow"]
    assert game.eval("last.age") == 3


def test_what_a_mixin_sets_up_ends_with_its_mod_and_the_targets_does_not(play):
    game = play(
        {
            "scripts/a.main.lua": "m = require 'm'",
            "scripts/m.lua": "return { go = function() timer.after(1, function() state.target = 1 end) end }",
            "mods/x.lua": """
                local function tell() events.emit("mod") end
                mixin.around("m.go", function(next) next() timer.after(1, tell) end)
            """,
        }
    )
    game.eval("events.on('mod', function() state.mod = 1 end) m.go()")
    play.edit("mods/x.lua", None)
    game.tick(60)
    assert game.eval("state") == {"target": 1}


def test_mixins_reach_the_calls_that_hooked_functions_make_through_locals(play):
    game = play(
        {
            "scripts/a.main.lua": "m = require 'm'",
            "scripts/m.lua": """
                local function one() return 1 end
                local function sum(n) return n > 0 and one() + sum(n - 1) or 0 end
                return { one = one, sum = sum }
            """,
            "mods/x.lua": """
                mixin.after("m.sum", function(total) return total + 100 end)
                mixin.after("m.one", function() return 2 end)
            """,
        }
    )
    assert game.eval("m.sum(3)") == 406
    play.edit("mods/x.lua", None)
    assert game.eval("m.sum(3)") == 3


def test_a_mixin_that_calls_its_target_for_ever_is_the_one_that_is_stopped(hooked):
    game = hooked(
        "mixin.around('shop.price', function(next) while true do next() end end)",
        limits={"call_seconds": 0.05},
    )
    assert [game.eval("(shop.price())") for _ in range(2)] == [10, 10]
    assert [error.count for error in game.errors] == [1]


def test_a_target_that_a_failing_mixin_ran_in_another_task_does_not_run_again(hooked):
    game = hooked(
        """mixin.around('shop.price', function(next)
          task.race(function() task.wait() return next() end, function() task.wait(5) end)
          error("late")
        end)"""
    )
    game.eval("task.spawn(function() price = shop.price() end)")
    game.tick(3)
    assert game.eval("price, shop.calls") == (10, 1)


@pytest.mark.parametrize("hoard", ["kept", "own"])
def test_a_mixin_that_hoards_memory_gets_its_own_mod_switched_off_and_not_the_game(play, hoard):
    game = play(
        {
            "scripts/a.main.lua": """
                local shop = require "shop"
                events.on("tick", function() state.paid = (state.paid or 0) + shop.price() end)
            """,
            "scripts/shop.lua": SHOP,
            "mods/hog.lua": f"""
                local kept = {{}}
                mixin.before("shop.price", function()
                  local own = {{}}
                  while true do table.insert({hoard}, ("x"):rep(1e6) .. #{hoard}) end
                end)
            """,
        },
        limits={"memory_mb": 32, "call_seconds": 2},
    )
    game.tick(3)
    assert [error.pack for error in game.errors] == ["hog"]
    assert game.eval("state.paid") == 30
