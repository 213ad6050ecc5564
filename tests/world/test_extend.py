import pytest

from moonhost import ScriptError

MAIN = "scripts/game.main.lua"
BOX = 'world.define("box", {}) box = world.get_or_spawn("box", "box", 0, 0)\n'
FIRST = "world.entities()[1]"


def greeting(word, target="entity"):
    return f'world.extend("{target}", "greet", function() return "{word}" end)\n'


def mod(name, code, depends=()):
    return {f"mods/{name}/pack.toml": f"depends = {list(depends)}", f"mods/{name}/scripts/a.main.lua": code}


def test_entities_players_and_teams_each_get_their_methods(play):
    game = play(BOX + greeting("entity") + greeting("player", "player") + greeting("team", "team"))
    game.join("ann")
    code = "local ann = world.players()[1] return box:greet(), ann:greet(), ann.team:greet()"
    assert game.eval(code) == ("entity", "player", "team")


def test_a_player_method_is_not_on_other_entities_and_own_fields_come_first(play):
    game = play(BOX + greeting("player", "player") + 'world.extend("entity", "size", print)')
    assert game.eval("box.size = 3 return box.greet, box.size") == (None, 3)


def test_a_method_is_for_its_pack_and_its_dependants_at_any_remove(play):
    mods = mod("a", greeting("a")) | mod("b", "", ["a"]) | mod("c", "", ["b"]) | mod("other", "")
    game = play({MAIN: BOX, **mods})
    seen = [game.eval(f"{FIRST}.greet ~= nil", pack) for pack in ("a", "b", "c", "other", None)]
    assert seen == [True, True, True, False, False]


def test_two_mods_use_one_name_and_a_function_sees_that_of_its_own_file(play):
    hello = 'world.patch("box", { hello = function(self) return (self:greet()) end })'
    game = play({MAIN: BOX, **mod("a", greeting("a") + hello), **mod("b", greeting("b"))})
    assert game.eval(f"{FIRST}:greet(), {FIRST}:hello()", "b") == ("b", "a")


def test_a_method_is_reloaded_and_removed_with_its_file(play):
    game = play({MAIN: BOX, "scripts/more.main.lua": greeting("old")})
    play.edit("scripts/more.main.lua", greeting("broken") + "error('oops')")
    assert game.eval("box:greet()") == "old"
    play.edit("scripts/more.main.lua", greeting("new"))
    assert game.eval("box:greet()") == "new"
    play.write("scripts/early.main.lua", greeting("moved"))
    play.edit("scripts/more.main.lua", "")
    assert game.eval("box:greet()") == "moved"
    play.edit("scripts/early.main.lua", None)
    assert game.eval("box.greet") is None


def test_a_client_extends_its_own_copy_of_the_world(play):
    client = play("---@side client\n" + greeting("hi", "player")).join("ann")
    assert client.eval("world.local_player():greet()") == "hi"


def test_a_pack_adds_a_name_once(play):
    game = play({MAIN: greeting("a"), "scripts/more.main.lua": greeting("b")})
    assert f"already added at {MAIN}:1" in game.errors[0].message


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ('"npc", "x1", print', '"entity", "player" or "team", not \'npc\''),
        ('"entity", "damage", print', "every entity already has 'damage'"),
        ('"player", "team", print', "every player already has 'team'"),
        ('"team", "members", print', "every team already has 'members'"),
        ('"team", "rank", 3', "must be a function"),
    ],
)
def test_a_wrong_call_is_refused(play, arguments, complaint):
    with pytest.raises(ScriptError, match=complaint):
        play("").eval(f"world.extend({arguments})")
