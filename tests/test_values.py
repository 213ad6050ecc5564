import enum
import math
import threading

import pytest

from moonhost import ScriptError


@pytest.fixture
def game(play):
    return play("""
        world.define("thing", {greet = function(self, name) return "hello " .. name, self.id end})
        events.on("keep", function(...) kept = table.pack(...) end)
    """)


def there_and_back(game, value):
    game.emit("keep", value)
    return game.eval("kept[1]")


def test_plain_values_come_back_the_same(game):
    values = [None, True, False, 0, -(2**53), 2**53, 0.1, 1e300, -math.inf, "", "привет\0", b"\xff\xfe"]
    values += [[], {}, [1, None, 3], [None], [False, [{}]], {1: "a", 2: "b"}, {"a": [1], 0.5: 2, True: 3}]
    for value in values:
        back = there_and_back(game, value)
        assert (back, type(back)) == (value, type(value))
    assert math.isnan(there_and_back(game, math.nan))
    assert there_and_back(game, (1, enum.IntEnum("Level", "low high").high)) == [1, 2]


def test_a_huge_lua_number_comes_as_a_float_that_can_go_back(game):
    for code, number in (("2 ^ 60", 2.0**60), ("2 ^ 63", 2.0**63)):
        assert there_and_back(game, game.eval(code)) == number


def test_shared_cyclic_and_deep_data_keep_their_shape(game):
    loop, chain = [], None
    loop += [loop, loop]
    back = there_and_back(game, loop)
    assert back[0] is back[1] is back
    for _ in range(10_000):
        chain = {"next": chain}
    back, depth = there_and_back(game, chain), 1
    while back:
        back, depth = back["next"], depth + 1
    assert depth == 10_000
    game.emit("keep", (), ())
    assert game.eval("kept[1] ~= kept[2]")


def test_what_cannot_cross_to_lua_exactly_is_an_error(game):
    for value in (2**53 + 1, [-(10**5000)], {None: 1}, {math.nan: 1}, {(1, 2): 3}, {"a": 1, b"a": 2}):
        with pytest.raises(ValueError, match="cannot cross"):
            game.emit("keep", value)
    for value in (object(), {1}, print):
        with pytest.raises(TypeError, match="cannot cross"):
            game.emit("keep", value)
    with pytest.raises(ScriptError, match="use a list"):
        game.emit("keep", *range(10_000))
    assert game.eval("kept") is None


def test_what_cannot_cross_to_python_exactly_is_an_error(game):
    for code in ("print", "{a = {coroutine.create(print)}}", "{[{}] = 1}", "{1, [true] = 2}"):
        with pytest.raises(ScriptError, match="cannot cross"):
            game.eval(code)


def test_half_a_character_is_bytes_and_prints(game):
    assert game.eval("local half = ('é'):sub(1, 1) print(half) return half") == b"\xc3"
    with pytest.raises(ScriptError, match="oh"):
        game.eval("error('oh ' .. ('é'):sub(1, 1))")


def test_no_metamethod_runs_while_a_value_crosses(game):
    assert game.eval(
        "setmetatable({1}, {__index = error, __len = error, __pairs = error, __eq = error})"
    ) == [1]


def test_eval_takes_an_expression_or_statements(game):
    assert game.eval("1 + 1 -- comment") == 2
    assert game.eval("x = 5") is None
    assert game.eval("local y = x\nreturn y, nil") == (5, None)
    assert game.eval("") is None
    with pytest.raises(TypeError, match="must be a str"):
        game.eval(5)


def test_eval_raises_its_errors_and_does_not_log_them(play):
    game = play("", limits={"call_seconds": 0.02})
    for code, words in (("\nx = = 1", "="), ("\nerror('oh')", "oh"), ("\nwhile true do end", "call_seconds")):
        with pytest.raises(ScriptError, match=words) as caught:
            game.eval(code)
        assert (caught.value.pack, caught.value.line) == ("game", 2)
    assert (game.eval("1"), game.errors) == (1, [])


def test_eval_uses_the_globals_of_the_pack_it_names(play):
    game = play({"scripts/game.main.lua": "name = 'game'", "mods/wolves.lua": "name = 'mod'"})
    assert (game.eval("name"), game.eval("name", pack="wolves")) == ("game", "mod")
    with pytest.raises(ValueError, match="did you mean 'wolves'"):
        game.eval("name", pack="wolfs")


def test_eval_stays_in_the_sandbox_when_the_game_failed_to_load(play):
    assert play("error('broken')").eval("io == nil and jit == nil and world ~= nil")


def test_an_entity_crosses_as_one_handle(game):
    thing = game.eval("world.spawn('thing', 1, 2)")
    thing.x, thing.bag = 4, ["rope"]
    assert there_and_back(game, {thing: [thing]}) == {thing: [thing]}
    assert game.eval("world.entities()[1]") is thing
    assert (thing.x, thing.bag, thing.greet("you")) == (4, ["rope"], ("hello you", thing.id))
    with pytest.raises(ScriptError, match="x must be a number"):
        thing.x = "far"
    with pytest.raises(TypeError, match="this side's handles"):
        game.emit("keep", game.join("alice").eval("world.local_player()"))
    game.close()
    with pytest.raises(RuntimeError, match="closed"):
        thing.remove()


def test_a_runtime_can_be_closed_on_another_thread(game):
    handles = [game.eval("world.spawn('thing', 0, 0)")]
    thread = threading.Thread(target=lambda: (handles.clear(), game.close()), daemon=True)
    thread.start()
    thread.join(5)
    assert not thread.is_alive()
    with pytest.raises(RuntimeError, match="closed"):
        game.eval("1")
