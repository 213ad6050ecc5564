-- Finds a way round solid blocks. The host searches a window of the world; this picks the window,
-- and straightens the route.
local blocks = require("world.blocks")
local budget = require("sandbox.budget")
local buffer = require("buffer")
local host = require("host")
local terrain = require("world.terrain")

local paths = {}

local floor, ceil, min, max = math.floor, math.ceil, math.min, math.max
local id_at, solid = blocks.id_at, blocks.solid

local FIRST_MARGIN = 8 -- blocks round the two ends in the first search; each later one has four times as many
local MAX_CELLS = 1024 * 1024
local cells, route = buffer.new(), buffer.new()

local function fill(place, left, top, width, height, obstacles)
  local data = buffer.reserve(cells, width * height)
  for row = 0, height - 1 do
    budget.charge(width)
    for column = 0, width - 1 do
      data[row * width + column + 1] = solid[id_at(place, left + column, top + row)] and 0 or 1
    end
  end
  for _, cell in ipairs(obstacles) do
    local column, row = cell[1] - left, cell[2] - top
    if column >= 0 and column < width and row >= 0 and row < height then data[row * width + column + 1] = 0 end
  end
end

local function is_clear(place, from, to, half_width, half_height)
  return not terrain.sweep(place, from.x, from.y, to.x - from.x, to.y - from.y, half_width, half_height)
end

-- Keeps only the points that cannot be passed by on a straight line.
local function straighten(place, points, half_width, half_height)
  local kept, from = {}, points[1]
  for index = 2, #points - 1 do
    if not is_clear(place, from, points[index + 1], half_width, half_height) then
      from = points[index]
      kept[#kept + 1] = from
    end
  end
  kept[#kept + 1] = points[#points]
  return kept
end

local NO_OBSTACLES = {}

--- The points to walk through to take a box from (x, y) to (to_x, to_y), or nil and a reason.
--- `obstacles` lists {x, y} cells to keep out of as well; such a route is not straightened.
function paths.find(place, x, y, to_x, to_y, width, height, obstacles)
  local start, goal, half_width, half_height = { x = x, y = y }, { x = to_x, y = to_y }, width / 2, height / 2
  if solid[id_at(place, floor(to_x), floor(to_y))] then return nil, "no way" end
  if not obstacles and is_clear(place, start, goal, half_width, half_height) then return { goal } end

  -- A box takes up whole cells in the search, and is known by the top-left one.
  local wide, tall = max(ceil(width - terrain.SKIN), 1), max(ceil(height - terrain.SKIN), 1)
  local start_x, start_y = floor(x - (wide - 1) / 2), floor(y - (tall - 1) / 2)
  local goal_x, goal_y = floor(to_x - (wide - 1) / 2), floor(to_y - (tall - 1) / 2)
  local margin = FIRST_MARGIN + max(wide, tall)
  while true do
    local left, top = min(start_x, goal_x) - margin, min(start_y, goal_y) - margin
    local columns, rows = math.abs(goal_x - start_x) + 2 * margin + 1, math.abs(goal_y - start_y) + 2 * margin + 1
    if columns * rows > MAX_CELLS then return nil, "too far" end
    fill(place, left, top, columns, rows, obstacles or NO_OBSTACLES)
    local count, overhead = host.find_path(cells, route, columns, rows, wide, tall,
      start_x - left, start_y - top, goal_x - left, goal_y - top)
    budget.excuse(overhead)
    if count > 0 then
      local points, data = { start }, route.data
      for at = 1, count, 2 do
        points[#points + 1] = { x = left + data[at] + wide / 2, y = top + data[at + 1] + tall / 2 }
      end
      points[#points + 1] = goal
      if not obstacles then return straighten(place, points, half_width, half_height) end
      table.remove(points, 1)
      return points
    end
    if count == 0 then return nil, "no way" end -- one end is walled in, so a wider window would not help
    margin = margin * 4
  end
end

return paths
