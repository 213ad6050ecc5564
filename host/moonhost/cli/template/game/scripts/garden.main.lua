-- Every *.main.lua runs at the start, and again each time you save it. Try it while you play: change a colour.
--
-- The top level of a file only declares things. To change the world, use a handler such as "new_game".

world.define_block("grass", { color = "#4f9160" })
world.define_block("moss", { color = "#498959" })
world.define_block("hedge", { color = "#27513c", solid = true })

-- One unit is one block, and y grows downward.
local LEFT, RIGHT, TOP, BOTTOM = -12, 11, -6, 5

local function block_for(x, y)
  local border = x == LEFT or x == RIGHT or y == TOP or y == BOTTOM
  local island = (x == -6 or x == 5) and y >= -2 and y <= 1
  if border or island then return "hedge" end
  return (x + y) % 2 == 0 and "grass" or "moss"
end

events.on("new_game", function()
  for y = TOP, BOTTOM do
    for x = LEFT, RIGHT do world.place_block(x, y, block_for(x, y)) end
  end
end)
