-- Finds bodies by position. Cells hash into a flat array of buckets, each a list linked through its bodies,
-- so the world needs no bounds, an empty cell costs nothing, and changing cell allocates nothing.
local body = require("world.body")
local budget = require("sandbox.budget")
local headroom = require("headroom")

local grid = {}

local X, Y, CELL, NEXT, PREVIOUS = body.X, body.Y, body.CELL, body.NEXT, body.PREVIOUS
local floor, min, half_size = math.floor, math.min, body.half_size

local SIZE = 2 -- of a cell, in blocks
local STRIDE = 40503 -- between rows of cells; its golden-ratio bits spread them over any count of buckets
local MAX_SPAN = 4096 -- cells; below STRIDE, so that a search never meets one key twice
local LARGE = 4 -- bodies with more half-size than this are listed apart, so that they slow no search down
grid.SIZE, grid.STRIDE = SIZE, STRIDE

local function buckets(count)
  local heads = {}
  for index = 1, count do heads[index] = false end
  return heads
end

function grid.new(bodies)
  return {
    bodies = bodies, heads = buckets(64), width = 64, count = 0, margin = 0, large = {}, large_count = 0,
    census = false, searches = 0, -- see census.lua; whatever moves a body sets `searches` to 0
  }
end

local function link(self, member, key)
  local heads, index = self.heads, key % self.width + 1
  local head = heads[index]
  member[CELL], member[NEXT], member[PREVIOUS], heads[index] = key, head, false, member
  if head then head[PREVIOUS] = member end
end

local function unlink(self, member)
  local after, before = member[NEXT], member[PREVIOUS]
  if after then after[PREVIOUS] = before end
  if before then before[NEXT] = after else self.heads[member[CELL] % self.width + 1] = after end
end

local function key_at(x, y)
  return floor(x / SIZE) + floor(y / SIZE) * STRIDE
end

local function grow(self)
  local old = self.heads
  self.width = self.width * 4
  self.heads = buckets(self.width)
  for _, member in ipairs(old) do
    while member do
      local after = member[NEXT]
      link(self, member, member[CELL])
      member = after
    end
  end
end

local function set_large(self, member, large)
  if (self.large[member] or false) == large then return end
  self.large[member], self.large_count = large or nil, self.large_count + (large and 1 or -1)
end

--- Call it when a body's size has changed.
function grid.resize(self, member)
  local half = math.max(half_size(member))
  set_large(self, member, half > LARGE)
  if half > self.margin and half <= LARGE then self.margin = half end
end

function grid.insert(self, member)
  self.count, self.searches = self.count + 1, 0
  if self.count * 2 > self.width then grow(self) end
  link(self, member, key_at(member[X], member[Y]))
  grid.resize(self, member)
end

function grid.remove(self, member)
  unlink(self, member)
  set_large(self, member, false)
  self.count, self.searches, member[NEXT], member[PREVIOUS] = self.count - 1, 0, false, false
end

--- Puts a body at a new position.
function grid.move(self, member, x, y)
  local key = key_at(x, y)
  if key ~= member[CELL] then
    headroom.for_bookkeeping()
    unlink(self, member)
    link(self, member, key)
  end
  member[X], member[Y], self.searches = x, y, 0
end

--- Fills `found` with the bodies whose centre may be in the box (others too), and gives their count.
function grid.candidates(self, left, top, right, bottom, found)
  local first, last, count = floor(left / SIZE), floor(right / SIZE), 0
  local first_row, last_row = floor(top / SIZE), floor(bottom / SIZE)
  local cells = (last - first + 1) * (last_row - first_row + 1)
  if cells <= 16 or cells <= self.count and last - first < MAX_SPAN then
    local heads, width = self.heads, self.width
    for row = first_row, last_row do
      for key = row * STRIDE + first, row * STRIDE + last do
        local member = heads[key % width + 1]
        while member do
          if member[CELL] == key then
            count = count + 1
            found[count] = member
          end
          member = member[NEXT]
        end
      end
    end
    budget.charge(cells + count)
  else -- a wide search is cheaper over the bodies than over the cells
    local bodies = self.bodies
    for slot = 1, bodies.count do
      local member = bodies[slot]
      if member then
        count = count + 1
        found[count] = member
      end
    end
    budget.charge(count)
  end
  return count
end

local function overlaps(member, left, top, right, bottom)
  local x, y, half_width, half_height = member[X], member[Y], half_size(member)
  return x + half_width > left and x - half_width < right and y + half_height > top and y - half_height < bottom
end

local function by_id(a, b)
  return a[body.ID] < b[body.ID]
end

--- Fills `found` with the bodies whose hitbox overlaps the box (sharing an edge is not overlapping).
function grid.overlapping(self, left, top, right, bottom, found)
  local margin, large, count = self.margin, self.large_count > 0 and self.large, 0
  for index = 1, grid.candidates(self, left - margin, top - margin, right + margin, bottom + margin, found) do
    local member = found[index]
    local x, y = member[X], member[Y] -- its centre rules most out, without a look at its size
    if min(x + margin - left, y + margin - top, right - (x - margin), bottom - (y - margin)) > 0
      and overlaps(member, left, top, right, bottom) and not (large and large[member]) then
      count = count + 1
      found[count] = member
    end
  end
  if large then
    budget.charge(self.large_count)
    local hits = {}
    for member in pairs(large) do
      if overlaps(member, left, top, right, bottom) then hits[#hits + 1] = member end
    end
    table.sort(hits, by_id)
    for index, member in ipairs(hits) do found[count + index] = member end
    count = count + #hits
  end
  return count
end

return grid
