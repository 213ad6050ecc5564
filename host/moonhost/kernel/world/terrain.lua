-- Geometry against solid blocks. Every search stays within the bounds of the dimension's blocks.
local blocks = require("world.blocks")
local budget = require("sandbox.budget")

local terrain = {}

local floor, ceil, min, max = math.floor, math.ceil, math.min, math.max
local id_at, solid = blocks.id_at, blocks.solid

-- A box that rests against a block is not in it, whatever the rounding of its edge.
local SKIN = 1e-6
terrain.SKIN = SKIN

--- The first and last cell that the span from `low` to `high` covers; at least the one that it is in.
local function cells(low, high)
  local first = floor(low + SKIN)
  return first, max(ceil(high - SKIN) - 1, first)
end

local function first_solid(self, first_x, last_x, first_y, last_y)
  first_x, last_x = max(first_x, self.left), min(last_x, self.right)
  if first_x > last_x then return end
  for y = max(first_y, self.top), min(last_y, self.bottom) do
    budget.charge(last_x - first_x + 1)
    for x = first_x, last_x do
      if solid[id_at(self, x, y)] then return x, y end
    end
  end
end

--- The first solid block that a box overlaps, if there is one.
function terrain.solid_in(self, left, top, right, bottom)
  if right < self.left or left > self.right + 1 then return end
  local first_x, last_x = cells(left, right)
  return first_solid(self, first_x, last_x, cells(top, bottom))
end

--- Moves a box along one axis from `from` to `to`; `half` is its half-size on that axis, and it spans `low` to
--- `high` on the other. Gives where it stops and the block that stopped it. Only cells that it enters count,
--- so a box that is inside a block can leave.
function terrain.slide(self, horizontal, from, to, half, low, high)
  local least, most = horizontal and self.left or self.top, horizontal and self.right or self.bottom
  local was_first, was_last = cells(from - half, from + half)
  local first, last, step = max(was_last + 1, least), min(ceil(to + half - SKIN) - 1, most), 1
  if to < from then first, last, step = min(was_first - 1, most), max(floor(to - half + SKIN), least), -1 end
  if (last - first) * step < 0 then return to end
  local side_first, side_last = cells(low, high)
  for line = first, last, step do
    local x, y
    if horizontal then
      x, y = first_solid(self, line, line, side_first, side_last)
    else
      x, y = first_solid(self, side_first, side_last, line, line)
    end
    if x then return step > 0 and line - max(half, 2 * SKIN) or line + 1 + half, x, y end
  end
  return to
end

--- The part of a journey, from 0 to 1, during which `start + delta * t` is between `low` and `high`.
function terrain.crossing(start, delta, low, high)
  if delta == 0 then return start >= low and start <= high and 0 or 2, 1 end
  local enter, exit = (low - start) / delta, (high - start) / delta
  if delta < 0 then enter, exit = exit, enter end
  return max(enter, 0), min(exit, 1)
end
local crossing = terrain.crossing

--- A solid block that a box meets on a straight journey by (dx, dy); for a point, the first that it meets.
function terrain.sweep(self, x, y, dx, dy, half_width, half_height)
  local first, last = cells(min(x, x + dx) - half_width, max(x, x + dx) + half_width)
  first, last = max(first, self.left), min(last, self.right)
  if first > last then return end
  for offset = 0, last - first do
    local column = dx < 0 and last - offset or first + offset
    local enter, exit = crossing(x, dx, column - half_width - SKIN, column + 1 + half_width + SKIN)
    local from, to = y + dy * enter, y + dy * exit
    local top, bottom = cells(min(from, to) - half_height, max(from, to) + half_height)
    top, bottom = max(top, self.top), min(bottom, self.bottom)
    budget.charge(1 + max(bottom - top, 0))
    for down = 0, bottom - top do
      local row = dy < 0 and bottom - down or top + down
      if solid[id_at(self, column, row)] then return column, row end
    end
  end
end

return terrain
