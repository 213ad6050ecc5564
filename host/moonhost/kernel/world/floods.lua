-- A flood says how many steps each cell of a window is from one goal. The host works it out; this keeps it until
-- its blocks change, so a crowd with one goal, or one walker that keeps trying, costs one search.
local blocks = require("world.blocks")
local budget = require("sandbox.budget")
local buffer = require("buffer")
local catalog = require("world.catalog")
local host = require("host")

local floods = {
  MAX_CELLS = 1024 * 1024, -- in one window
  work = 0, -- the searching done so far, in cells flooded
}

local min, max, solid, SIZE = math.min, math.max, blocks.solid, blocks.SIZE
local MAX_KEPT = 1.5 * floods.MAX_CELLS
local OVERHEAD = 1000 -- what a call to the host costs, in cells

local cells = buffer.new()
local kept, kept_cells, kept_as_of = setmetatable({}, { __mode = "k" }), 0, nil -- by dimension, then by goal

function floods.size(window)
  return (window.right - window.left + 1) * (window.bottom - window.top + 1)
end

local function chunks_in(place, window)
  return blocks.chunks_in(place, window.left, window.top, window.right, window.bottom)
end

-- A number that changes whenever a block in the window does.
local function version(place, window)
  local sum = 0
  for _, chunk in ipairs(chunks_in(place, window)) do sum = sum + chunk.version end
  return sum
end

local function index_of(window, x, y)
  if x < window.left or x > window.right or y < window.top or y > window.bottom then return nil end
  return (y - window.top) * (window.right - window.left + 1) + x - window.left + 1
end

local function fill(place, window, obstacles)
  local data = buffer.reserve(cells, floods.size(window))
  for index = 1, floods.size(window) do data[index] = 1 end
  for _, chunk in ipairs(chunks_in(place, window)) do
    budget.charge(SIZE * SIZE)
    local ids, left, right = chunk.ids, max(chunk.left, window.left), min(chunk.right, window.right)
    for y = max(chunk.top, window.top), min(chunk.bottom, window.bottom) do
      local from, to = 1 + (y - chunk.top) * SIZE + left - chunk.left, index_of(window, left, y)
      for offset = 0, right - left do
        if solid[ids[from + offset]] then data[to + offset] = 0 end
      end
    end
  end
  for _, cell in ipairs(obstacles or {}) do
    local index = index_of(window, cell[1], cell[2])
    if index then data[index] = 0 end
  end
end

--- Floods a window {left, top, right, bottom} from `goal`, {x, y, wide, tall}, and gives it back as a flood.
--- Its `closed` says that the goal is walled in, so that no wider window would reach more.
function floods.new(place, goal, window, obstacles)
  floods.work = floods.work + floods.size(window) + OVERHEAD
  fill(place, window, obstacles)
  window.steps, window.chunks, window.version = buffer.new(), place.chunks, version(place, window)
  local leaks, imports = host.flood(cells, window.steps, window.right - window.left + 1,
    window.bottom - window.top + 1, goal.wide, goal.tall, goal.x - window.left, goal.y - window.top)
  budget.excuse(imports)
  budget.charge(OVERHEAD)
  window.closed = not leaks
  return window
end

--- The steps from a cell to the goal, counting the goal as one; nil if the flood did not reach it.
function floods.steps(flood, x, y)
  local index = index_of(flood, x, y)
  local steps = index and flood.steps.data[index]
  return steps ~= 0 and steps or nil
end

local function union(a, b)
  return {
    left = min(a.left, b.left), top = min(a.top, b.top),
    right = max(a.right, b.right), bottom = max(a.bottom, b.bottom),
  }
end

--- A flood from `goal` that covers at least `window`.
function floods.get(place, goal, window)
  if kept_as_of ~= catalog.changes or kept_cells > MAX_KEPT then
    kept, kept_cells, kept_as_of = setmetatable({}, { __mode = "k" }), 0, catalog.changes
  end
  local known, key = kept[place] or {}, table.concat({ goal.x, goal.y, goal.wide, goal.tall }, " ")
  local old = known[key]
  if old and old.chunks == place.chunks and old.version == version(place, old) then
    local both = union(old, window)
    if old.closed or floods.size(both) == floods.size(old) then return old end
    if floods.size(both) <= min(4 * (floods.size(old) + floods.size(window)), floods.MAX_CELLS) then window = both end
  end
  kept[place], known[key] = known, floods.new(place, goal, union(window, window))
  kept_cells = kept_cells + floods.size(window) + OVERHEAD - (old and floods.size(old) + OVERHEAD or 0)
  return known[key]
end

return floods
