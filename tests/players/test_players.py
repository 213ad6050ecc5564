import pytest

from moonhost import ScriptError

GREETER = """
    world.define("player", {hp = 20, start = noting("start")})
    events.on("player_join", function(player, first)
      note({player.name, first})
      players[player.name] = player
    end)
    events.on("player_leave", function(player) note(player.name .. " left " .. #world.players()) end)
    players = {}
"""


def test_a_player_is_an_entity_of_the_games_player_kind(start):
    game = start(GREETER)
    game.join("alice")
    alice = game.eval("world.players()[1]")
    assert (alice.kind, alice.name, alice.hp, alice.inventory) == ("player", "alice", 20, [])
    assert (alice.team.name, alice.team.members) == ("default", [alice])


def test_a_player_is_out_of_the_world_while_offline_and_returns_as_they_were(start):
    game = start(GREETER)
    client = game.join("alice")
    alice = game.eval("players.alice")
    game.eval("players.alice.timer:after(1, noting('timer'))")
    alice.x, alice.vx, alice.gold, alice.team = 5, 60, 3, "red"
    client.press("jump")
    game.tick(30)
    client.leave()
    game.tick(100)
    assert game.eval("#world.players(), #world.query_circle(35, 0, 9), #teams.get('red').members") == (
        0,
        0,
        0,
    )
    game.join("alice")
    assert game.eval("world.players()[1]") is alice
    assert (alice.x, alice.gold, alice.team.members, alice.input.down("jump")) == (35, 3, [alice], False)
    game.tick(29)
    assert game.eval("log") == ["start", ["alice", True], "alice left 1", ["alice", False]]
    game.tick()
    assert game.eval("log[5]") == "timer"


def test_a_name_plays_once_and_a_client_that_left_says_so(start):
    game = start()
    client = game.join("alice")
    with pytest.raises(ValueError, match="already playing"):
        game.join("alice")
    client.leave()
    client.leave()
    with pytest.raises(RuntimeError, match="has left"):
        client.press("jump")


def test_a_player_whose_dimension_went_while_they_were_offline_returns_to_main(start):
    game = start(GREETER)
    client = game.join("alice")
    game.eval("players.alice:teleport(1, 2, world.dimension('cave'))")
    client.leave()
    game.eval("world.dimension('cave').remove()")
    assert game.join("alice").eval("world.local_player().dimension") == "main"


def test_teams_are_found_or_made_and_list_their_members(start):
    game = start(GREETER)
    clients = [game.join(name) for name in ("alice", "bob")]
    game.eval(
        "teams.get('red').data.score = 2 players.bob.team = teams.get('red') players.alice.team = 'red'"
    )
    game.tick()
    assert [member.name for member in game.eval("teams.get('red').members")] == ["bob", "alice"]
    assert game.eval("players.bob.team.data.score, #teams.get('default').members") == (2, 0)
    assert clients[0].eval("world.local_player().team.name, #teams.get('red').members") == ("red", 2)
    game.eval("players.bob:teleport(0, 0, world.dimension('cave'))")
    game.tick()
    assert [client.eval("#teams.get('red').members") for client in clients] == [1, 1]


@pytest.mark.parametrize("side", ["server", "client"])
def test_each_mistake_is_explained(start, side):
    mistakes = {
        "server": {
            "teams.get()": "not nil",
            "teams:get('red')": "with a dot",
            "teams.get('red').score = 1": "team.data",
            "teams.get('red').name = 'blue'": "cannot be set",
            "teams.get('red').data = 1": "must be a table",
            "player.team = nil": "a team or a team's name",
            "player.name = 'bob'": "cannot be set",
            "player.input.down('jump')": "with a colon",
            "input.down('jump')": "player.input",
            "net.send('hello')": "the first argument must be an entity, not 'hello'",
            "net.send(player)": "the name",
            "net.send(player, 'x', {a = {print}})": "a function at a[1]",
            "net.broadcast('x', player.timer)": "it holds a timer",
            "net.broadcast('x', ('x'):rep(2e6))": "too large",
            "net.broadcast('x', unpack({}, 1, 300))": "use a table",
            "net.on('x')": "must be a function",
        },
        "client": {
            "input.bind('jump', 'spcae')": "did you mean 'space'?",
            "input.bind('jump')": "a key's name",
            "input.bind('jump', {0/0})": "no key nan",
            "input.bind('jump', 'w', {sat = 'bob'})": "did you mean 'seat'?",
            "for i = 1, 1e6 do input.bind('a' .. i, 'w') end": "at most 1000 actions",
            "for i = 1, 99 do input.add_seat('p' .. i) end": "at most 8",
            "input:pressed('jump')": "with a dot",
            "input.down('jump', 0/0)": "not nan",
            "input.axis('left')": "not nil",
            "input.sequence('up', 'punch')": "gaps",
            "net.send(player, 'x')": "not an entity",
            "net.broadcast('x')": "works on the server",
        },
    }
    game = start(limits={"call_seconds": 5})
    client = game.join("alice")
    for code, expected in mistakes[side].items():
        with pytest.raises(ScriptError) as caught:
            (game if side == "server" else client).eval(f"local player = world.players()[1]\n{code}")
        assert expected in caught.value.message, code
        assert (caught.value.file, caught.value.line) == ("eval", 2), code


def test_questions_show_one_at_a_time_and_end_when_the_player_leaves(start):
    game = start(GREETER + "world.define('sage', {})")
    client = game.join("alice")
    game.eval("""
        log = {}
        for _, choices in ipairs({{"a", "b"}, {"c", "d", "e"}, {"f"}}) do
          local sage = world.spawn("sage", 0, 0)
          sage:async(function(self) note({self:ask(players.alice, "Which?", choices)}) end)
        end
    """)
    game.tick()
    with pytest.raises(ValueError, match="choice 3"):
        client.answer(3)
    for index in (2, 3):
        client.answer(index)
        game.tick()
    client.leave()
    game.tick()
    assert game.eval("log") == [[2], [3], "alice left 1", [False, "gone"]]
