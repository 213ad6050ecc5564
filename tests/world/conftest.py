import pytest

BASICS = """
world.define_block("wall", { solid = true })
world.define_block("grass")
world.define("npc", { speed = 6 })
world.define("crate", { solid = true, speed = 6 })
log = {}
function note(entry) log[#log + 1] = entry end

-- '#' is a wall. Gives the centre of each other letter's cell.
function build(picture, left, top)
  local marks, y = {}, top or 0
  for row in picture:gmatch("%S+") do
    for column = 1, #row do
      local letter, x = row:sub(column, column), (left or 0) + column - 1
      if letter == "#" then world.place_block(x, y, "wall") end
      marks[letter] = { x = x + 0.5, y = y + 0.5 }
    end
    y = y + 1
  end
  return marks
end

-- Runs an action in a task of its own, and keeps what it gave in `npc.result`.
function act(npc, action, ...)
  local arguments = { ... }
  return npc:async(function()
    local done, reason = npc[action](npc, unpack(arguments))
    npc.result = reason or done
  end)
end
"""


@pytest.fixture
def stage(play):
    """Starts a game that has walls, walkers and a log, plus a main script. It must end without errors."""

    def start(script="", **files):
        return play({"scripts/basics.main.lua": BASICS, "scripts/game.main.lua": script, **files})

    yield start
    assert [error.message for game in play.started for error in game.errors] == []


@pytest.fixture
def game(stage):
    return stage()
