"""Reloads of code as people write it."""

import pytest

MAIN = "scripts/game.main.lua"

BUS = """
    local bus, listeners = {}, {}
    function bus.on(name, fn)
      listeners[name] = listeners[name] or {}
      table.insert(listeners[name], fn)
    end
    function bus.heard(name)
      local said = {}
      for index, fn in ipairs(listeners[name] or {}) do said[index] = fn() end
      return table.concat(said)
    end
    return bus
"""
REGISTRIES = {
    "made by the first to add": BUS,
    "sorted": BUS.replace(
        "fn)\n    end", "fn) table.sort(listeners[name], function(a, b) return a() < b() end) end"
    ).replace("listeners = {}, {}", "listeners = {}, { hit = {} }"),
    "sorted, and made by the first to add": BUS.replace(
        "fn)\n    end", "fn) table.sort(listeners[name], function(a, b) return a() < b() end) end"
    ),
    "counted": """
        local bus, list, count = {}, {}, 0
        function bus.on(_, fn) count = count + 1 list[count] = fn end
        function bus.heard()
          local said = ""
          for at = 1, count do said = said .. list[at]() end
          return said
        end
        return bus
    """,
}


def listens(letters):
    return "local bus = require 'bus'\n" + "".join(
        f"bus.on('hit', function() return '{letter}' end)\n" for letter in letters
    )


@pytest.mark.parametrize("registry", REGISTRIES.values(), ids=REGISTRIES)
def test_a_registry_keeps_the_other_files_entries_as_one_file_adds_more_or_fewer(play, registry):
    letters = {"a": "m", "b": "e", "c": "a"}
    game = play(
        {f"scripts/{name}.main.lua": listens(own) for name, own in letters.items()}
        | {"scripts/bus.lua": registry}
    )
    game.eval("require('bus').on('hit', function() return 'z' end)")
    edits = [
        "b=f",
        "a=mn",
        "b=fg",
        "c=b",
        "a=n",
        "b=g",
        "c=bc",
        "a=",
        "b=",
        "c=d",
        "a=o",
        "b=hi",
        "a=pq",
        "c=",
    ]
    for name, own in (edit.split("=") for edit in edits):
        letters[name] = own
        play.edit(f"scripts/{name}.main.lua", listens(own) + "error('not yet')")
        play.edit(f"scripts/{name}.main.lua", listens(own))
        heard = game.eval("require('bus').heard('hit')")
        assert sorted(heard) == sorted("".join(letters.values()) + "z"), (name, own)
        assert registry != REGISTRIES["sorted"] or list(heard) == sorted(heard)


def test_a_file_that_repeats_anothers_initial_value_does_not_reset_it(play):
    source = "score = 0 require('options').loud = false"
    game = play(
        {"scripts/a.main.lua": "score = 0", "scripts/options.lua": "return { loud = false }", MAIN: source}
    )
    game.eval("score, require('options').loud = 17, true")
    for comment in (" -- a", " -- b"):
        play.edit(MAIN, source + comment)
        assert game.eval("score, require('options').loud") == (17, True)
    play.edit(MAIN, source.replace("0", "5"))
    assert game.eval("score") == 5


def test_random_initial_values_stay_and_the_games_random_numbers_are_not_disturbed(play):
    source = """
        local gold, stars = math.random(1e6), {}
        for index = 1, 3 do stars[index] = { x = math.random() } end
        function get() return gold, stars end
        function spend() gold, stars[1].x = 0, -1 end
    """
    undisturbed, game = play(source), play(source)
    before = game.eval("spend() return get()")
    for comment in ("-- a", "error('no')", "-- b"):
        play.edit(MAIN, source + comment)
        assert game.eval("get()") == before
        assert game.eval("math.random()") == undisturbed.eval("math.random()")


def test_a_set_of_timers_in_a_local_is_the_same_set_after_a_reload(play):
    source = """
        local clock = timer.new()
        clock:every(1, function() state.declared = (state.declared or 0) + 1 end)
        function arm() clock:after(2, function() state.rang = true end) end
        function disarm() clock:clear() end
    """
    game = play(source)
    game.eval("arm()")
    play.edit(MAIN, source + "-- a")
    play.edit(MAIN, source + "-- b")
    game.tick(70)
    game.eval("disarm()")
    game.tick(200)
    assert game.eval("state") == {"declared": 1}


def test_globals_that_a_later_file_has_locked_can_be_declared_again(play):
    lock = "setmetatable(_G, { __newindex = function(_, name) error('undeclared ' .. name) end })"
    game = play({MAIN: "count = 0 function get() return count end", "scripts/z.main.lua": lock})
    game.eval("count = 3")
    for more in (1, 2):
        play.edit(MAIN, f"count = 0 function get() return count + {more} end")
        assert game.errors == []
        assert game.eval("get(), (pcall(function() typo = 1 end))") == (3 + more, False)


def test_an_override_added_to_one_class_does_not_reach_those_that_copied_the_method(play):
    source = """
        function inherit(base) local class = {} for k, v in pairs(base) do class[k] = v end return class end
        Monster = { speak = function() return "growl" end }
        Dog = inherit(Monster)
    """
    game = play({MAIN: source, "scripts/z.main.lua": "Cat = inherit(Monster)"})
    play.edit(MAIN, source + "function Dog.speak() return 'woof' end")
    assert game.eval("Monster.speak(), Dog.speak(), Cat.speak()") == ("growl", "woof", "growl")
    play.edit(MAIN, source.replace("growl", "roar"))
    assert game.eval("Monster.speak(), Dog.speak(), Cat.speak()") == ("roar",) * 3


def test_what_a_failed_top_level_cancels_goes_on(play):
    game = play("")
    game.eval(
        """
        state.n = 0
        local function add() state.n = state.n + 1 end
        timer.after(1, add)
        handler, clock = events.on("ping", add), timer.new()
        clock:after(1, add)
        waiting = task.spawn(function() task.wait(1) add() end)
        """
    )
    cancels = "timer.clear() clock:clear() handler:cancel() waiting:cancel() "
    play.edit(MAIN, cancels + "error('no')")
    game.emit("ping")
    game.tick(60)
    assert game.eval("state.n") == 4
    game.eval("timer.after(1, error)")
    play.edit(MAIN, cancels + "timer.after(1, function() state.n = state.n + 10 end)")
    game.emit("ping")
    game.tick(61)
    assert (game.eval("state.n"), len(game.errors)) == (14, 1)


def test_closures_from_play_and_from_a_top_level_go_on_sharing_a_variable(play):
    source = """
        counter = (function()
          local n = 0
          return { add = function() n = n + 1 end, reader = function() return function() return n end end }
        end)()
    """
    game = play(source)
    game.eval("counter.add() read = counter.reader()")
    for step in (10, 100):
        play.edit(MAIN, source.replace("n + 1", f"n + {step}"))
        game.eval("counter.add()")
    assert game.eval("read()") == 111


@pytest.mark.parametrize("hoard", ["local hoard", "hoard"])
def test_an_edit_that_fills_the_memory_changes_nothing(play, hoard):
    source = "local n = 0 function add() n = n + 1 return n end "
    game = play(source, limits={"memory_mb": 32})
    for count in (1, 2):
        play.edit(MAIN, source + f"{hoard} = {{}} for i = {count}, 1e9 do hoard[i] = {{ i }} end")
        game.tick()
        assert game.eval("add(), hoard") == (count, None)
        assert game.errors[-1].message.startswith("stopped: scripts hold more than 32 MB")


def test_a_lists_length_in_a_variable_follows_a_files_first_entries(play):
    first, second = "scripts/a.main.lua", "scripts/b.main.lua"
    game = play({"scripts/bus.lua": REGISTRIES["counted"], first: listens("ab"), second: listens("c")})
    play.edit(first, listens("a"))
    play.edit(MAIN, listens("d"))
    assert game.eval("require('bus').heard()") == "acd"
