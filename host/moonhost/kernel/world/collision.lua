-- Works out where a move ends, among solid blocks and solid entities. Changes nothing.
local body = require("world.body")
local grid = require("world.grid")
local terrain = require("world.terrain")

local collision = {}

local X, Y, NEXT, PREVIOUS, EXTENT, field = body.X, body.Y, body.NEXT, body.PREVIOUS, body.EXTENT, body.field
local min, max, abs, huge, SKIN = math.min, math.max, math.abs, math.huge, terrain.SKIN

local CORNER = 0.125 -- a move this short on one axis is as good as straight when made one axis at a time
local CRUSH = 16 -- overlapping solids
local nearby = {}

-- The move in hand.
local mover, half_width, half_height, ghost, solid, heading_x, heading_y
local gathered -- for a short move, how many of `nearby` it could meet on either axis

-- How far the mover, at (x, y), can go along an axis before `other` stops it.
local function room_before(other, x, y, axis, direction)
  if other == mover or not field(other, "solid") then return huge end
  local dx, dy, wide, tall = other[X] - x, other[Y] - y, body.half_size(other)
  local gap_x, gap_y = abs(dx) - half_width - wide, abs(dy) - half_height - tall
  local ahead, gap, gap_across = dx * direction, gap_x, gap_y
  if axis == Y then ahead, gap, gap_across = dy * direction, gap_y, gap_x end
  if ahead <= 0 or gap_across > -SKIN then return huge end
  if gap < -SKIN and dx * heading_x + dy * heading_y <= 0 then return huge end -- they overlap, and are parting
  return max(gap, 0)
end

-- Solids that were put down in one heap flow out of it freely: testing each against all would take too long.
local function is_crushed(x, y)
  local left = CRUSH
  for link = NEXT, PREVIOUS, PREVIOUS - NEXT do
    local other = mover[link]
    for _ = 1, 8 * CRUSH do
      if not other then break end
      if field(other, "solid") and abs(other[X] - x) < half_width + field(other, "width") / 2 - SKIN
        and abs(other[Y] - y) < half_height + field(other, "height") / 2 - SKIN then
        left = left - 1
        if left == 0 then return true end
      end
      other = other[link]
    end
  end
  return false
end

local function overlapping(x, y, to_x, to_y)
  return grid.overlapping(mover.dimension.grid, min(x, to_x) - half_width, min(y, to_y) - half_height,
    max(x, to_x) + half_width, max(y, to_y) + half_height, nearby)
end

local function slide_among_solids(x, y, axis, from, to)
  local direction = to > from and 1 or -1
  for index = 1, gathered or overlapping(x, y, axis == X and to or x, axis == Y and to or y) do
    local room = room_before(nearby[index], x, y, axis, direction)
    if room < abs(to - from) then to = from + room * direction end
  end
  return to
end

-- Gives where a move along one axis ends, whether it was cut short, and the block that did it.
local function slide(x, y, axis, wanted)
  local from, half, across, half_across = x, half_width, y, half_height
  if axis == Y then from, half, across, half_across = y, half_height, x, half_width end
  if from == wanted then return from, false end
  local to, block_x, block_y = max(min(wanted, EXTENT), -EXTENT), nil, nil
  if not ghost then
    to, block_x, block_y =
      terrain.slide(mover.dimension, axis == X, from, to, half, across - half_across, across + half_across)
  end
  if solid and to ~= from then
    local stop = slide_among_solids(x, y, axis, from, to)
    if stop ~= to then return stop, true end
  end
  return to, to ~= wanted, block_x, block_y
end

-- The part of a straight move that is made before it meets a solid entity, and whether it meets its side.
local function sweep_solids(x, y, dx, dy)
  local best, sideways = huge, nil
  for index = 1, gathered or overlapping(x, y, x + dx, y + dy) do
    local other = nearby[index]
    if other ~= mover and field(other, "solid") then
      local wide, tall = body.half_size(other)
      local away_x, away_y = x - other[X], y - other[Y]
      wide, tall = wide + half_width, tall + half_height
      local enter_x, exit_x = terrain.crossing(away_x, dx, -wide, wide)
      local enter_y, exit_y = terrain.crossing(away_y, dy, -tall, tall)
      local enter = max(enter_x, enter_y, 0)
      local parting = abs(away_x) < wide - SKIN and abs(away_y) < tall - SKIN and away_x * dx + away_y * dy >= 0
      if enter < best and (min(exit_x, exit_y, 1) - enter) * max(abs(dx), abs(dy)) > SKIN and not parting then
        best, sideways = enter, enter_x >= enter_y
      end
    end
  end
  return best, sideways
end

-- A fast slanting move goes straight to the first thing in its way, and then slides along it.
local function slant(x, y, dx, dy)
  local to_x, to_y = x + dx, y + dy
  local within = min((EXTENT - (dx > 0 and x or -x)) / abs(dx), (EXTENT - (dy > 0 and y or -y)) / abs(dy))
  if within < 1 then dx, dy = dx * within, dy * within end
  local part, block_x, block_y, sideways
  if not ghost then
    part, block_x, block_y, sideways = terrain.sweep(mover.dimension, x, y, dx, dy, half_width, half_height, true)
  end
  if solid then
    local sooner, side = sweep_solids(x, y, dx, dy)
    if sooner < (part or 1) then part, block_x, block_y, sideways = sooner, nil, nil, side end
  end
  if not part and within >= 1 then return to_x, to_y, false, false end
  x, y = max(min(x + dx * (part or 1), EXTENT), -EXTENT), max(min(y + dy * (part or 1), EXTENT), -EXTENT)
  if not part then return x, y, true, true end
  local stop, stopped, other_x, other_y
  if sideways then
    x = block_x and terrain.rest(block_x, dx, half_width) or x
    stop, stopped, other_x, other_y = slide(x, y, Y, to_y)
    return x, stop, true, stopped, block_x, block_y, other_x, other_y
  end
  y = block_y and terrain.rest(block_y, dy, half_height) or y
  stop, stopped, other_x, other_y = slide(x, y, X, to_x)
  return stop, y, stopped, true, block_x, block_y, other_x, other_y
end

--- Gives the x and y where a move by (dx, dy) ends, whether it was stopped on each axis, and the x and y of
--- up to two blocks that stopped it.
function collision.resolve(self, dx, dy)
  local from_x, from_y = self[X], self[Y]
  mover, ghost, solid, heading_x, heading_y = self, field(self, "ghost"), field(self, "solid"), dx, dy
  half_width, half_height = body.half_size(self)
  solid = solid and not is_crushed(from_x, from_y)
  gathered = solid and max(abs(dx), abs(dy)) <= 1 and overlapping(from_x, from_y, from_x + dx, from_y + dy)
  if gathered == 1 and nearby[1] == self then solid = false end
  if min(abs(dx), abs(dy)) > CORNER then return slant(from_x, from_y, dx, dy) end
  local x, stopped_x, side_x, side_y = slide(from_x, from_y, X, from_x + dx)
  local y, stopped_y, end_x, end_y = slide(x, from_y, Y, from_y + dy)
  return x, y, stopped_x, stopped_y, side_x, side_y, end_x, end_y
end

return collision
