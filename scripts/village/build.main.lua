-- Turns the map into blocks.
local map = require("village.map")
local tiles_at = require("village.tiles")

local defined = {}

local function define(name, spec)
  if not defined[name] then world.define_block(name, spec) end
  defined[name] = true
  return name
end

-- One type of block for each pairing that the map uses, such as "oak_on_grass".
local function block_for(x, y)
  local ground, model, solid = tiles_at(x, y)
  define(ground, { model = ground })
  if model then return define(model .. "_on_" .. ground, { model = model, ground = ground, solid = solid }) end
  if solid then return define("solid_" .. ground, { model = ground, solid = true }) end
  return ground
end

-- A top level only declares: the types of block, and where each will go. A solid border keeps everyone in.
local plan, border = {}, define("border", { model = "grass", solid = true })
local right, bottom = map.left + map.width, map.top + map.height
for y = map.top - 1, bottom do
  for x = map.left - 1, right do
    local outside = x < map.left or x == right or y < map.top or y == bottom
    plan[#plan + 1] = { x = x, y = y, block = outside and border or block_for(x, y) }
  end
end

local function build()
  for _, cell in ipairs(plan) do world.place_block(cell.x, cell.y, cell.block) end
end

events.on("new_game", build)
events.on("migrate", build) -- a save from another version of the game gets this map

events.on("reload", function(file)
  if file:find("scripts/village/", 1, true) then build() end
end)
