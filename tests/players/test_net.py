import math

import pytest

from moonhost import ScriptError


def test_values_go_to_the_server_and_back_as_copies(start):
    game = start(
        "net.on('ping', function(player, ...) note(player.name) net.send(player, 'pong', ...) end)",
        "net.on('pong', function(...) got = table.pack(...) end)",
    )
    client = game.join("alice")
    client.eval(r"""
        sent = {1, false, [0] = "\255\0", [true] = -math.huge, [1.5] = 2 ^ 63, nan = 0/0}
        sent.self = sent
        net.send("ping", sent, nil, world.local_player(), teams.get("default"), nil)
        sent[1] = "changed"
    """)
    game.tick()
    assert game.eval("log") == ["alice"]
    assert client.eval("got.n, got[1].self == got[1], got[1] ~= sent, got[2]") == (5, True, True, None)
    assert client.eval("got[3] == world.local_player() and got[4] == teams.get('default')")
    assert client.eval("local t = got[1] return t[1], t[2], t[0], t[true], t[1.5], t.nan ~= t.nan") == (
        (1, False, b"\xff\0", -math.inf, 2.0**63, True)
    )


def test_send_reaches_one_client_and_broadcast_all_in_order(start):
    game = start(client="net.on('x', note) events.on('x', noting('event'))")
    clients = [game.join(name) for name in ("alice", "bob")]
    game.eval(
        "net.broadcast('x', 1) net.send(world.players()[2], 'x', 2) net.broadcast('x', 3) net.broadcast('y')"
    )
    game.tick()
    assert [client.eval("log") for client in clients] == [[1, 3], [1, 2, 3]]


def test_messages_arrive_around_joining_and_leaving(start):
    game = start(
        """
        events.on("player_join", function(player) alice = player net.send(player, "welcome") end)
        events.on("player_leave", noting("left"))
        net.on("say", function(_, text) note(text) end)
        """,
        "net.on('welcome', noting('welcome')) net.send('say', 'hello')",
    )
    client = game.join("alice")
    game.tick()
    assert client.eval("net.send('say', 'bye') return log") == ["welcome"]
    client.leave()
    game.eval("net.send(alice, 'welcome')")
    game.tick()
    assert game.eval("log") == ["hello", "bye", "left"]


def test_a_client_cannot_fire_the_servers_events(start):
    game = start("events.on('tick', note) events.on('win', note)")
    game.join("alice").eval("net.send('tick') net.send('win')")
    game.tick()
    assert game.eval("log") == [1 / 60]


def test_a_failing_handler_stops_neither_the_others_nor_later_messages(start):
    game = start("net.on('x', function() error('oh') end) net.on('x', noting(1))")
    game.join("alice").eval("net.send('x') net.send('x')")
    game.tick()
    assert game.eval("log") == [1, 1]
    assert [error.count for error in game.errors] == [2]


def test_a_top_level_that_fails_sends_nothing(start, play):
    game = start(client="net.on('x', note)")
    client = game.join("alice")
    play.edit("scripts/server.main.lua", "net.broadcast('x', 1) error('no')")
    play.edit("scripts/server.main.lua", "net.broadcast('x', 2)")
    game.tick()
    assert client.eval("log") == [2]


def test_a_flood_is_refused_for_its_pack_and_its_tick_alone(start):
    game = start(client="net.on('x', function(text) note(#text) end)", files={"mods/m.lua": ""})
    client = game.join("alice")
    with pytest.raises(ScriptError, match="in one tick"):
        game.eval("local text = ('x'):rep(1e6) while true do net.broadcast('x', text) end", "m")
    game.eval("net.broadcast('x', 'a')")
    game.tick()
    game.eval("net.broadcast('x', ('x'):rep(1e6))", "m")
    game.tick()
    assert client.eval("log") == [10**6] * 15 + [1, 10**6]


def test_no_message_holds_state_server_code_or_unlisted_fields(start, wire):
    game = start(
        """
        state.key = "SECRET state"
        world.define("chest", {loot = "SECRET default", label = "PUBLIC default", shared = {"label", "sign"}})
        world.define_block("vault", {code = "SECRET block"})
        events.on("player_join", function(player)
          player.pin, player.inventory[1] = "SECRET field", "SECRET item"
          player.team.data.plan = "SECRET team"
          world.place_block(0, 0, "vault", {data = "SECRET data"})
          local chest = world.spawn("chest", 1, 1, {trap = "SECRET spawn", sign = {"PUBLIC field", player}})
          net.send(player, "look", chest, player.team)
          timer.after(0, function() chest:damage(1, {"SECRET source"}) end)
        end)
        """,
        "local code = 'PUBLIC code'",
        {"scripts/private.lua": "return 'SECRET module'"},
    )
    for name in ("alice", "bob"):
        game.join(name)
        game.tick(2)
    everything = b"".join(wire)
    assert game.errors == []
    assert b"SECRET" not in everything
    assert all(b"PUBLIC " + what in everything for what in (b"default", b"field", b"code"))
