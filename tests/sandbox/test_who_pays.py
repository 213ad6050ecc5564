import logging

import pytest

from moonhost import Runtime

LIMITS = {"tick_seconds": 0.1}
WORK = "function work() local stop = os.clock() + 0.004 repeat until os.clock() > stop end\n"
GAME = (
    WORK
    + """
ticks, heard = 0, 0
events.on("tick", function() ticks = ticks + 1 end)
events.on("chore", work)
net.on("chore", work)
net.on("hello", function() heard = heard + 1 end)
world.define("wolf", { update = work })
world.define("bear", { behaviour = work })
world.define("chest", {})
"""
)
FILES = {"scripts/game.main.lua": "---@side both\n" + GAME}


def blamed(game):
    return {error.pack for error in game.errors}


def test_a_mod_that_keeps_the_games_handlers_busy_is_switched_off_in_its_place(play):
    flood = 'for _ = 1, 500 do timer.every(0, function() events.emit("chore") end) end'
    game = play({**FILES, "mods/m.lua": flood}, limits=LIMITS)
    game.tick(3)
    (error,) = game.errors
    assert (error.pack, error.file, "switched off" in error.message) == ("m", "mods/m.lua", True)
    assert game.eval("ticks") == 3


def test_the_game_pays_for_its_own_flood(play):
    game = play({**FILES, "mods/m.lua": "x = 1"}, limits=LIMITS)
    game.eval('for _ = 1, 500 do timer.every(0, function() events.emit("chore") end) end')
    game.tick()
    assert blamed(game) == {"game"}


@pytest.mark.parametrize("kind", ["wolf", "bear"])
def test_a_mods_horde_of_the_games_entities_waits_outside_the_world_until_the_mod_starts_again(play, kind):
    horde = f'events.on("new_game", function() for _ = 1, 5000 do world.spawn("{kind}", 0, 0) end end)'
    game = play({**FILES, "mods/m.lua": horde}, limits=LIMITS)
    game.eval(f'own = world.spawn("{kind}", 0, 0)')
    game.tick(3)
    assert blamed(game) == {"m"}
    assert game.eval("ticks, #world.entities(), own.dead") == (3, 1, False)
    play.edit("scripts/game.main.lua", GAME.replace("0.004", "0"))
    assert game.eval("#world.entities()") == 1
    play.edit("mods/m.lua", "-- mended")
    assert game.eval("#world.entities()") == 5001


def test_the_horde_of_a_mod_that_has_been_removed_does_not_go_on_slowing_the_game(play):
    game = play({**FILES, "mods/m.lua": "x = 1"})
    game.eval('for _ = 1, 200 do world.spawn("wolf", 0, 0) end', pack="m")
    play.edit("mods/m.lua", None)
    game.tick(3)
    assert blamed(game) == {"m"}
    assert game.eval("ticks, #world.entities()") == (3, 0)


@pytest.mark.parametrize(("side", "send"), [("client", "net.send"), ("server", "net.broadcast")])
def test_a_mods_flood_of_messages_is_dropped_until_the_next_reload(play, side, send):
    flood = f'---@side {side}\nevents.on("tick", function() for _ = 1, 500 do {send}("chore") end end)'
    game = play({**FILES, "mods/m.lua": flood}, limits=LIMITS)
    client = game.join("alice")
    sender, receiver = (client, game) if side == "client" else (game, client)
    game.tick(3)
    sender.eval(f'{send}("hello")')
    sender.eval(f'{send}("hello")', pack="m")
    game.tick(2)
    assert blamed(game) == {"m"}
    assert receiver.eval("ticks, heard") == (5, 1)
    play.edit("mods/m.lua", f'---@side {side}\ntimer.after(0.1, function() {send}("hello") end)')
    game.tick(9)
    assert receiver.eval("heard") == 2


@pytest.mark.parametrize(
    "junk",
    [
        'for _ = 1, 8 do junk[#junk + 1] = ("x"):rep(1e6) .. #junk end',
        "for _ = 1, 3e5 do junk[#junk + 1] = {} end",
    ],
)
def test_a_mod_that_hoards_in_the_games_entity_is_switched_off_in_its_place(play, junk):
    hoard = f'events.on("tick", function() local junk = world.entities()[1].junk {junk} end)'
    game = play({**FILES, "mods/m.lua": hoard}, limits={"memory_mb": 64, "call_seconds": 5})
    game.eval('world.spawn("chest", 0, 0, { junk = {} })')
    game.tick(20)
    assert blamed(game) == {"m"}
    assert game.eval("ticks") == 20


def test_a_flood_of_printing_is_cut_short_for_that_pack_alone(play, caplog):
    caplog.set_level(logging.INFO, "moonhost.script")
    game = play({"mods/m.lua": 'timer.every(0, function() print(("x"):rep(1e6)) end)'})
    game.tick(100)
    game.eval('print("still here")')
    lines = [record.getMessage()[:200] for record in caplog.records]
    assert 16 < len(lines) < 25
    assert sum("dropped" in line for line in lines) == 1
    assert lines[-1] == "still here"


def test_a_horde_that_waits_outside_the_world_is_in_the_save(play):
    game = play({**FILES, "mods/m.lua": "x = 1"}, limits=LIMITS)
    game.eval('for _ = 1, 500 do world.spawn("wolf", 0, 0) end', pack="m")
    game.tick()
    assert game.eval("#world.entities()") == 0
    with Runtime(play.root) as loaded:
        loaded.start(save=game.snapshot())
        assert loaded.eval("#world.entities()") == 500
