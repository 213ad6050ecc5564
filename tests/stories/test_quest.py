"""One quest, interrupted at every tick in each way, always does the same things at the same ticks."""

import pytest

QUEST = "scripts/quest.story.lua"
FILES = {
    "scripts/game.main.lua": """
        state.log, state.ticks = {}, 0
        events.on("tick", function() state.ticks = state.ticks + 1 end)
    """,
    "scripts/notes.lua": """
        return function(text) table.insert(state.log, text .. "@" .. state.ticks) end
    """,
    QUEST: """
        ---@start_on_first_join
        local resume, note = require("resume"), require("notes")
        local player = ...
        resume.staged("quest", {
          { "meet", function()
            resume.once("gift", function() note("gift") end)
            resume.wait("greeting", 3 / 60)
            note("met " .. player.name)
          end },
          function() note("unnamed") end,
          { "hunt", function()
            local wolf = resume.once("wolf", function() return world.spawn("wolf", 5, 5) end)
            resume.staged("steps", {
              { "track", function() resume.wait("tracking", 2 / 60) note("tracked") end },
              { "kill", function() resume.wait("fight", 2 / 60) wolf:remove() note("killed") end },
            })
          end },
          { "reward", function()
            resume.once("gold", function() note("gold") end)
            task.wait_until(function() return state.ticks >= 9 end)
          end },
        })
        note("end")
    """,
    "scripts/kinds.main.lua": 'world.define("wolf", {})',
}
LOG = ["gift@0", "met ann@2", "unnamed@2", "tracked@4", "killed@6", "gold@6", "end@9"]


@pytest.mark.parametrize("interruption", ["none", "load", "edit", "edit a module", "broken edit", "leave"])
def test_a_quest_that_is_interrupted_at_every_tick_repeats_nothing(play, load, interruption):
    game = play(FILES)
    ann = game.join("ann")
    for tick in range(12):
        if interruption == "load":
            game = load(game)
            game.join("ann")
        elif interruption == "leave":
            ann.leave()
            ann = game.join("ann")
        elif interruption == "broken edit":
            play.edit(QUEST, FILES[QUEST] + "end" + " " * tick)
        elif interruption != "none":
            path = QUEST if interruption == "edit" else "scripts/notes.lua"
            play.edit(path, FILES[path] + f"-- {tick}")
        game.tick()
    assert game.eval("state.log") == LOG
    assert game.eval("#world.entities('wolf')") == 0
    assert len(game.errors) == (interruption == "broken edit")
