"""The libraries with stories, mixins, saves and reloads."""

from moonhost import Runtime

RECRUIT = """\
---@start_on_first_join
local companions, resume, player = require("companions"), require("resume"), ...
resume.once("recruit", function()
  companions.add("rex", world.get_or_spawn("rex", "dog", 8, 0)):join(player.team)
end)
task.wait(1)
"""
BANDITS = "fractions = require('fractions') fractions.define('bandits', { reputation = 3 })"
REPUTATION = "fractions.get('default', 'bandits').reputation"


def test_a_companion_that_only_a_story_knows_follows_after_an_edit_and_after_a_load(play):
    game = play({"scripts/a.main.lua": "world.define('dog', { speed = 9 })", "scripts/q.story.lua": RECRUIT})
    game.join("alice")
    game.tick(2)
    play.edit("scripts/q.story.lua", RECRUIT + "-- edited")
    for x in (-4, 6, -4):
        game.eval(f"world.players()[1].x = {x}")
        game.tick(120)
        assert abs(game.eval("world.entities('dog')[1].x") - x) < 2
        assert game.errors == []
        save, game = game.snapshot(), Runtime(play.root)
        play.started.append(game)
        game.start(save)
        game.join("alice")


def test_a_mixin_on_fractions_get_reaches_every_way_to_call_it(play):
    game = play(
        {
            "scripts/a.main.lua": BANDITS + " cached = fractions.get",
            "mods/alias.lua": """
                mixin.around("fractions.get", function(next, team, code)
                  return next(team, code == "thieves" and "bandits" or code)
                end)
            """,
        }
    )
    for call in ("fractions.get('default', ", "cached('default', ", "teams.get('default'):fraction("):
        assert game.eval(call + "'thieves').code") == "bandits"
    play.edit("mods/alias.lua", None)
    assert game.eval("(pcall(cached, 'default', 'thieves'))") is False


def test_a_reputation_follows_its_definitions_at_once(play):
    game = play({"scripts/a.main.lua": BANDITS})
    redefine = "require('fractions').define('bandits', { reputation = %d }) "
    read = "require('fractions').get('default', 'bandits') "
    assert game.eval(REPUTATION) == 3
    for text, expected in [
        (redefine % 5 + read, 5),
        (redefine % 6 + read + "error('no')", 5),
        (read + redefine % 7, 7),
        (read, 3),
        (redefine % 8, 8),
        (None, 3),
    ]:
        play.edit("mods/x.lua", text)
        assert game.eval(REPUTATION) == expected
    assert game.eval("handle = fractions.define('bandits', { max = 1 }) return " + REPUTATION) == 1
    assert game.eval("handle:cancel() return handle:is_active(), " + REPUTATION) == (False, 3)
