import pytest

WATCH = """
    events.on("tick", function()
      local function ask(query, ...) %s end
      note((ask("pressed", "jump") and "p" or "") .. (ask("down", "jump") and "d" or "")
        .. (ask("released", "jump") and "r" or "") .. (ask("down", "jump", 2 / 60, 3 / 60) and "!" or "")
        .. (ask("sequence", "up", 0.05, "up", 0.05, "punch") and "combo" or ""))
    end)
"""


@pytest.fixture
def watched(start):
    """A game, its client, and a function that gives what the queries said in each tick, on both sides."""
    game = start(
        WATCH % "local own = world.players()[1].input return own[query](own, ...)",
        WATCH % "return input[query](...)",
    )
    client = game.join("alice")

    def seen():
        assert game.eval("log") == client.eval("log")
        return game.eval("log")

    return game, client, seen


def key(client, name, value):
    client._side.key(name, value)


def test_a_held_action_is_pressed_once_and_repeats_at_its_interval(watched):
    game, client, seen = watched
    client.press("jump")
    game.tick(3)
    client.press("jump")
    game.tick(3)
    client.release("jump")
    game.tick(2)
    assert seen() == ["pd!", "d", "d", "d!", "d", "d!", "r", ""]


def test_a_press_and_a_release_within_one_tick_both_count(watched):
    game, client, seen = watched
    client.press("jump")
    client.release("jump")
    game.tick(2)
    assert seen() == ["pdr!", ""]


@pytest.mark.parametrize(("gap", "combos"), [(3, 1), (4, 0)])
def test_a_sequence_needs_its_presses_in_time_whatever_else_is_pressed(watched, gap, combos):
    game, client, seen = watched
    for action in ("up", "up", "punch"):
        for each in (action, "other"):
            client.press(each)
            client.release(each)
        game.tick(gap)
    assert seen().count("combo") == combos


def test_an_action_is_held_while_any_of_its_keys_is_and_axis_is_analogue(start):
    game = start(client="input.bind('left', {'a', 'pad_left'}) input.bind('right', 'd')")
    client = game.join("alice")
    for name, value, axis in [("pad_left", 0.25, -0.25), ("a", 1, -1), ("d", 1, 0), ("a", 0, 0.75)]:
        key(client, name, value)
        game.tick()
        assert client.eval("input.axis('left', 'right')") == axis
        assert game.eval("world.players()[1].input:axis('left', 'right')") == axis


def test_a_later_binding_takes_over_until_it_is_cancelled(start):
    game = start(client="input.bind('jump', 'space')")
    client = game.join("alice")
    key(client, "space", 1)
    for code, down in [("", True), ("later = input.bind('jump', 'w')", False), ("later:cancel()", True)]:
        client.eval(code)
        game.tick()
        assert game.eval("world.players()[1].input:down('jump')") is down


def test_a_reload_does_not_press_a_held_key_again(start, play):
    game = start(
        "events.on('tick', function() note(world.players()[1].input:pressed('jump')) end)",
        "input.bind('jump', 'w')",
    )
    key(game.join("alice"), "w", 1)
    game.tick()
    play.edit("scripts/client.main.lua", "---@side client\ninput.bind('jump', {'w', 'space'})")
    game.tick()
    assert game.eval("log") == [True, False]


def test_the_server_knows_where_the_mouse_points(start):
    game = start()
    client = game.join("alice")
    client._side.point(1.5, -2, 30, 40)
    game.tick()
    assert client.eval("input.mouse()") == (1.5, -2, 30, 40)
    assert game.eval("world.players()[1].input:mouse()") == (1.5, -2)


def test_a_seat_is_another_player_with_keys_of_their_own(start, play):
    game = start(
        "events.on('player_join', function(player) note(player.name) end)",
        "input.bind('jump', 'w') input.bind('jump', 'up', {seat = 'bob'})",
    )
    client = game.join("alice")
    key(client, "up", 1)
    client.eval("bob = input.add_seat('bob') input.add_seat('bob')")
    game.tick()
    assert [player.input.down("jump") for player in game.eval("world.players()")] == [False, True]
    assert client.eval("bob:down('jump'), input.down('jump')") == (True, False)
    client.leave()
    assert game.eval("log, #world.players()") == (["alice", "bob"], 0)


def test_a_seat_cannot_take_a_player_who_is_online(start):
    game = start(client="input.add_seat('alice')")
    game.join("alice")
    game.tick()
    assert "already playing" in game.errors[0].message
    assert game.eval("#world.players()") == 1


@pytest.mark.parametrize(("facing", "reached"), [(0, 1.5), (3, -1), (1.57, -1)])
def test_interact_prefers_what_the_player_faces(start, facing, reached):
    game = start("""
        world.define("sign", {})
        for _, x in ipairs({ -1, 1.5 }) do world.get_or_spawn(x, "sign", x, 0) end
        events.on("interact", function(player, entity) note(entity.x) end)
    """)
    alice = game.join("alice")
    game.eval(f"world.players()[1].facing = {facing}")
    alice.press("interact")
    game.tick(3)
    assert game.eval("log") == [reached]


def test_interact_reaches_the_nearest_entity(start):
    game = start("""
        world.define("sign", {})
        for x = 1, 2 do world.get_or_spawn(x, "sign", 3 - x, 0) end
        events.on("interact", function(player, entity) note({player.name, entity.x}) end)
    """)
    game.join("alice").press("interact")
    game.tick(3)
    assert game.eval("log") == [["alice", 1]]
