-- Coins to collect.

local COINS = 5

local function free_spot()
  local x, y
  repeat
    x, y = math.random(-11, 10), math.random(-5, 4)
  until world.block_at(x, y) ~= "hedge"
  return x + 0.5, y + 0.5 -- the middle of that block
end

world.define("coin", {
  color = "#ffd06e",
  width = 0.4,
  height = 0.4,

  -- Called when another entity begins to overlap this one.
  touch = function(self, other)
    if not other:is("player") then return end
    other.coins = other.coins + 1
    other.best = math.max(other.best, other.coins)
    self:teleport(free_spot())
  end,
})

-- "start" comes after "new_game", so the garden is there by now.
events.on("start", function()
  for _ = #world.entities("coin") + 1, COINS do world.spawn("coin", free_spot()) end
end)
