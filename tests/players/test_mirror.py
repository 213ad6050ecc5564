import random

import pytest

from moonhost import ScriptError

SERVER = "scripts/server.main.lua"
KINDS = """
    world.define("player", {shared = {"gold"}})
    world.define("rock", {hp = %d, keep_dead = true, gold = 1, color = {1, 1, 1}, shared = {%s}})
    world.define("pebble", {extends = "rock", keep_dead = false, width = 0.3})
    world.define_block("wall", {solid = true})
    world.define_block("grass")
"""
VIEW = """---@side both
    function view(place, names)
      local all = {weather = place.weather(), time = place.time()}
      for _, e in ipairs(place.entities()) do
        local fields = {e.kind, e.dimension, e.x, e.y, e.vx, e.facing, e.hp, e.max_hp, e.width, e.dead,
          e:is("rock"), #place.query_circle(e.x, e.y, 3),
          color = e.color, name = e.name, team = e.team and e.team.name}
        for _, name in ipairs(e.kind == "player" and {"gold"} or names) do fields[name] = e[name] end
        fields.hp = e.hp
        all["entity " .. e.id] = fields
      end
      for x = -20, 20, 4 do for y = -20, 20, 4 do all[x .. " " .. y] = place.block_at(x, y) end end
      return all
    end
"""
CHANGES = [
    "place.spawn('rock', x, y)",
    "place.spawn('pebble', x, y, {vx = x / 7, gold = y, bag = {x}})",
    "e.x = x",
    "e.x, e.y, e.vx = 0, 0, 0",
    "e.vx, e.facing = y / 3, x",
    "e:teleport(x, y, place)",
    "e:teleport(e.x, e.y, place)",
    "if e.kind ~= 'player' then e:remove() end",
    "e:damage(6)",
    "e:damage(99) e.hp = 3",
    "e.hp = 5",
    "e.width = x > 0 and x / 10 or nil",
    "e.gold = x > 0 and x or nil",
    "e.bag = e.bag or {} e.bag[#e.bag + 1] = {y}",
    "if e.bag then e.bag[1] = x > 0 and 'x' or false end",
    "if type(e.color) == 'table' then e.color[1] = x end",
    "e.color = x > 0 and 'red' or y > 0 and {0, y, 0} or nil",
    "if e.kind == 'player' then e.team = 'team' .. x % 2 end",
    "place.place_block(x * 4 % 44 - 20, y * 4 % 44 - 20, x > 0 and 'wall' or 'grass')",
    "place.destroy_block(x * 4 % 44 - 20, y * 4 % 44 - 20)",
    "place.set_weather('weather' .. x) place.set_time(y)",
    "place.pause(x > 5)",
    "if x > 5 then world.dimension('cave').remove() end",
]


@pytest.mark.parametrize("seed", range(4))
def test_each_client_sees_what_the_server_has(start, play, seed):
    chance, names, clients = random.Random(seed), "'gold', 'bag', 'hp'", {}
    game = start(KINDS % (10, names), files={"scripts/view.main.lua": VIEW})
    for _ in range(120):
        for _ in range(chance.randrange(6)):
            game.eval(f"""
                local x, y = {chance.randint(-9, 9)}, {chance.randint(-9, 9)}
                local place = world.dimension("{chance.choice(["main", "main", "cave"])}")
                local all = world.dimension("{chance.choice(["main", "cave"])}").entities()
                local e = all[math.random(#all + 1)] or place.spawn("rock", y, x)
                {chance.choice(CHANGES)}
            """)
        if chance.random() < 0.12:
            name = chance.choice(["alice", "bob", "carol"])
            if name in clients:
                clients.pop(name).leave()
            else:
                clients[name] = game.join(name)
        if chance.random() < 0.04:
            names = chance.choice(["'gold', 'bag', 'hp'", "'bag'", ""])
            play.edit(SERVER, KINDS % (chance.randint(5, 15), names))
        game.tick()
        for client in clients.values():
            place = client.eval("world.local_player().dimension")
            expected = game.eval(f"view(world.dimension('{place}'), {{{names}}})")
            assert client.eval("view(world, {'gold', 'bag'})") == expected
    assert game.errors == []


def test_a_player_who_returns_to_the_same_spot_is_seen_there(start):
    game = start("events.on('player_join', function(player) player.x = 7 end)")
    alice, bob = game.join("alice"), game.join("bob")
    game.tick()
    bob.leave()
    game.tick()
    game.join("bob")
    game.tick()
    assert alice.eval("world.players()[2].x") == 7


def test_a_client_hears_of_spawns_damage_deaths_and_weather(start):
    game = start(
        KINDS % (10, ""),
        "for _, name in ipairs({'spawn', 'damage', 'death', 'weather'}) do events.on(name, noting(name)) end",
    )
    game.eval("world.spawn('rock', 0, 0):damage(99)")
    client = game.join("alice")
    for code in ("e = world.spawn('pebble', 0, 0)", "e:damage(99)", "world.set_weather('rain')"):
        game.eval(code)
        game.tick()
    assert client.eval("log") == ["spawn", "damage", "death", "weather"]


def test_a_clients_timers_and_tasks_follow_its_player_to_another_dimension(start):
    game = start(
        client="""
        local function look() note(#world.players()) end
        timer.every(0, look)
        task.spawn(function() while true do look() task.wait() end end)
        """
    )
    client = game.join("alice")
    game.eval("alice = world.players()[1]")
    client.eval("kept = world.dimension('main')")
    for name in ("cave", "attic", "main", "cave"):
        game.eval(f"alice:teleport(0, 0, world.dimension('{name}'))")
        game.tick()
    assert client.eval("log, #kept.entities()") == ([1] * 8, 0)


def test_a_client_changes_only_its_own_entities(start):
    game = start(KINDS % (10, "") + "world.get_or_spawn(1, 'rock', 1, 1)", "world.define('spark', {vx = 60})")
    client = game.join("alice")
    for code in (
        "rock.x = 2",
        "rock.gold = 2",
        "rock.dead = true",
        "rock:remove()",
        "rock:damage(1)",
        "rock:teleport(0, 0)",
        "rock:async(print)",
        "world.local_player().team = 'red'",
        "world.place_block(0, 0, 'wall')",
        "world.set_weather('rain')",
        "world.set_time(1)",
        "world.dimension('main').pause(true)",
    ):
        with pytest.raises(ScriptError, match="read-only"):
            client.eval(f"local rock = world.entities('rock')[1] {code}")
    client.eval("spark = world.spawn('spark', 0, 0) spark.y = 3")
    game.tick(2)
    assert client.eval("spark.x, spark.y, #world.entities()") == (2, 3, 3)
    assert game.eval("#world.entities()") == 2


def test_a_shared_field_that_cannot_be_sent_is_reported_once_and_recovers(start):
    game = start(KINDS % (10, "'bag'"))
    client = game.join("alice")
    game.eval("rock = world.spawn('rock', 0, 0, {bag = {print}})")
    game.tick(3)
    (error,) = game.errors
    assert (error.file, error.count) == (SERVER, 1)
    assert "'bag'" in error.message and "a function at [1]" in error.message
    game.eval("rock.bag[1] = rock")
    game.tick()
    assert client.eval("local rock = world.entities('rock')[1] return rock.bag[1] == rock")


@pytest.mark.parametrize("field", ["bag", "color"])
def test_one_long_text_on_many_entities_does_not_flood_the_host(start, wire, field):
    game = start(KINDS % (10, "'bag'"))
    game.eval(
        f"local text = ('x'):rep(1e6) for x = 1, 500 do world.spawn('rock', x, 0, {{{field} = text}}) end"
    )
    client = game.join("alice")
    game.tick(2)
    assert sum(map(len, wire)) < 20e6
    assert client.eval("#world.entities()") == 501


def test_what_is_being_said_reaches_a_player_who_joins_meanwhile(start, wire):
    game = start(
        "events.on('player_join', function(player) player:async(function() player:say('Good day') end) end)"
    )
    game.join("alice")
    assert b"Good day" in b"".join(wire)
