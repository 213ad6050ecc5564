import pytest

MISTAKES = {
    "indexing nil": ("local _ = nobody.name", "nobody"),
    "the length of nil": ("local _ = #state.quests", "quests"),
    "joining nil": ('return "hp: " .. hp', "hp"),
    "error": ('error("out of cheese")', "out of cheese"),
    "error without a position": ('error("out of cheese", 0)', "out of cheese"),
    "error at a level past the script": ('error("out of cheese", 2)', "out of cheese"),
    "error in a tail call": ('return error("out of cheese")', "out of cheese"),
    "assert": ('assert(false, "out of cheese")', "out of cheese"),
    "a table": ('error({ message = "out of cheese" })', "out of cheese"),
    "nil": ("error()", "nil"),
    "a table that runs code": ("error(setmetatable({}, { __tostring = os.exit, __index = error }))", "table"),
    "bytes that are not UTF-8": (r'error("caf\233 closed")', "closed"),
    "a library call": ("return string.rep()", "bad argument #1 to 'rep'"),
    "a string method": ('return ("x"):find("[")', "malformed pattern"),
    "an API call in a tail call": ('return world.spawn("gaurd", 0, 0)', "gaurd"),
    "a coroutine": ('coroutine.wrap(function() error("out of cheese") end)()', "out of cheese"),
    "loaded text": ("load('\\n\\n\\n\\nerror(\"out of cheese\")')()", "out of cheese"),
    "too many results": ("unpack({}, 1, 2^30)", "too many results"),
    "a far-off insert": ("table.insert({}, -2^31, 1)", "out of bounds"),
    "a bad date format": ('os.date("%Q")', "invalid conversion"),
}


@pytest.mark.parametrize(("code", "words"), MISTAKES.values(), ids=MISTAKES)
def test_a_mistake_is_reported_once_at_its_line(misbehave, code, words):
    error = misbehave(code)
    assert words in error.message
    assert ".lua" not in error.message
    assert error.count == 3


def test_a_huge_message_is_cut_short(misbehave):
    assert len(misbehave('error(("x"):rep(1e6))').message) < 5000


def test_error_level_two_blames_the_caller_in_another_file(play):
    game = play(
        {
            "scripts/check.lua": 'return function() error("bad call", 2) end',
            "scripts/game.main.lua": 'local check = require("check")\n\ncheck()',
        }
    )
    assert [(e.file, e.line, e.message) for e in game.errors] == [("scripts/game.main.lua", 3, "bad call")]


def test_long_paths_that_end_alike_are_told_apart(play):
    paths = [f"mods/{name}/scripts/{'очень длинное имя/' * 3}a.main.lua" for name in ("first", "second")]
    game = play(dict.fromkeys(paths, 'events.on("go", function()\nlocal _ = nobody.name end)'))
    game.emit("go")
    assert [(error.file, error.line) for error in game.errors] == [(path, 2) for path in paths]


def test_a_caught_error_and_a_traceback_show_only_the_script(play):
    game = play("""function caught() return select(2, pcall(function() ("x"):sub({}) end)) end
        function inner() local text = debug.traceback("here") return text end
        function outer() local _, text = pcall(inner) return text end""")
    assert game.eval("caught()").startswith("scripts/game.main.lua:1: bad argument")
    trace = game.eval("outer()")
    assert trace.index("here") < trace.index("game.main.lua:2") < trace.index("game.main.lua:3")
    assert "kernel" not in trace


def test_assigning_into_nil_at_the_top_level_names_it(play):
    (error,) = play("\nstate.quests.wolves = 0").errors
    assert error.line == 2
    assert "quests" in error.message
