import math
import shutil
from pathlib import Path

import pytest

from save_format import alter, game_of, head_of, parts_of, with_game

FIXTURE = Path(__file__).parent / "fixture"
FORMAT_1 = FIXTURE / "format-1.save"


@pytest.fixture(autouse=True)
def fixture_game(play):
    shutil.copytree(FIXTURE / "game", play.root, dirs_exist_ok=True)


@pytest.mark.parametrize("saves_since", [0, 1])
def test_a_format_1_save_opens_whole(load, saves_since):
    game = load(load(FORMAT_1)) if saves_since else load(FORMAT_1)
    assert (game.seed, game.eval("math.random(1e6)")) == (7, 747377)
    assert game.eval("state.gold, state.quests, state.bytes") == (17, {"wolves": 0}, b"\0\xff\xc3\xa9")
    assert game.eval("local k = state.keys return k[0], k['0'], k[true], k[false], k[1.5]") == (
        ("zero", "text", "true", "false", "half")
    )
    numbers = game.eval("state.numbers")
    assert math.isnan(numbers.pop(2))
    assert numbers == [math.inf, -math.inf, 0, 2**53, 0.1, -7]
    assert game.eval("1 / state.numbers[4], state.loop.loop.shared == state.quests") == (-math.inf, True)
    assert game.eval("state.vector:length(), state.left_out") == (5, {2: "kept"})

    assert game.eval("world.block_at(-20, 5), world.block_at(21, 5), world.block_at(21, 20)") == (
        ("grass", None, "pets:basket")
    )
    assert game.eval("world.weather(), world.time(), world.block_info(-17, -3).facing") == (
        "rain",
        101,
        "left",
    )
    boss = game.eval("world.get_or_spawn('boss', 'guard', 0, 0)")
    assert (boss.dead, boss.loot, game.eval("world.block_info(-17, -3).data.owner")) == (True, "crown", boss)
    assert game.eval("state.keys[world.get_or_spawn('boss', 'guard', 0, 0)]") == "boss"
    assert game.eval("state.lost.dead, state.lost.dimension, state.lost.x") == (True, "dream", 8)
    assert game.eval("state.cat.collar:ring(), state.hired.kind", "pets") == ("ding", "guard")

    game.join("bob")
    game.eval("state.guard:task(function() state.guard:attack(state.statue) end)")
    game.tick()
    guard, runner, bob = game.eval("state.guard, state.runner, state.bob.player")
    assert (guard.id, guard.hp, guard.color, guard.touches, game.eval("state.statue.hp")) == (
        4,
        7,
        [1, 0, 0],
        1,
        9,
    )
    assert (runner.x, runner.vy, runner.facing) == pytest.approx((1.525, -0.5, math.pi / 2))
    assert game.eval("state.cave.time(), state.cave.block_at(0, 0), state.cave.entities()[1].dead") == (
        (0, "chest", True)
    )
    assert (bob.y, bob.inventory, bob.team.name, bob.team.data["newest"]) == (3, {"bread": 2}, "red", bob)
    assert game.eval("state.bob.first, state.alice.player.y, #world.players()") == (False, 5, 1)
    assert game.eval("world.spawn('guard', 0, 0).id") == 11
    assert game.errors == []


def test_the_documented_format_is_enough_to_read_a_save_and_to_write_one(play, load):
    play.write("pack.toml", "name = 'renamed'\nversion = '1.0'")
    saved = load(FORMAT_1).snapshot()
    assert head_of(saved) == {"seed": 7, "versions": {"": "1.0", "pets": "0.3"}, "missed": []}
    game = game_of(saved)
    state = game["packs"][""]["state"]
    look = state["statue"].tag["look"]
    assert (dict(look["texture"]), dict(look["animations"])) == (
        {"pack": "", "name": "moss"},
        {"idle": "stand"},
    )
    assert dict(state["vector"].tag) == {"type": "object", "pack": "", "name": "Vector"}
    assert game["packs"]["pets"]["state"]["hired"].tag["maker"] == "pets"
    state["gold"], state["guard"].tag["x"] = 99, -3.5
    assert load(with_game(saved, game)).eval("state.gold, state.guard.x") == (99, -3.5)


def test_parts_and_keys_that_this_version_does_not_know_are_passed_on(load):
    saved = FORMAT_1.read_bytes()
    game = game_of(saved)
    game["regions"] = {"far": game["entities"][1]}
    game["packs"]["pets"]["stories"] = {"stage": "second"}
    again = load(alter(with_game(saved, game), region=b"asleep")).snapshot()
    game = game_of(again)
    assert parts_of(again)["region"] == b"asleep"
    assert game["regions"]["far"] is game["entities"][1]
    assert game["packs"]["pets"]["stories"]["stage"] == "second"
