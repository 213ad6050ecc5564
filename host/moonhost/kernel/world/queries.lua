-- Finds entities by place. `kinds` is nil or a set (see kinds.filter); results are new lists of entities.
local blocks = require("world.blocks")
local body = require("world.body")
local budget = require("sandbox.budget")
local grid = require("world.grid")
local roster = require("world.roster")
local terrain = require("world.terrain")

local queries = {}

local X, Y, ID = body.X, body.Y, body.ID
local min, max, sqrt = math.min, math.max, math.sqrt
local found = {}

local function faces(bodies, count, kinds)
  local list, size = {}, 0
  for index = 1, count do
    local member = bodies[index]
    if not kinds or kinds[member.kind] then
      size = size + 1
      list[size] = member.entity
    end
  end
  return list
end

-- Adds a group's bodies to a list, and gives how many ordered runs they make at most.
local function gather(group, bodies)
  if not group or group.count == group.holes then return 0 end
  roster.members(group, bodies)
  return group.unordered and 2 or 1
end

function queries.all(place, kinds)
  local bodies, sources = {}, 0
  if kinds then
    for kind in pairs(kinds) do
      sources = sources + gather(place.groups[kind], bodies) + gather(place.mirrored_groups[kind], bodies)
    end
    if sources > 1 then table.sort(bodies, roster.by_id) end
  else
    bodies = roster.members(place.bodies)
  end
  budget.charge(#bodies * (sources > 1 and 10 or 1))
  return faces(bodies, #bodies)
end

function queries.circle(place, x, y, radius, kinds)
  local list, size, limit = { nil, nil, nil, nil }, 0, radius * radius
  for index = 1, grid.candidates(place.grid, x - radius, y - radius, x + radius, y + radius, found) do
    local member = found[index]
    local dx, dy = member[X] - x, member[Y] - y
    if dx * dx + dy * dy <= limit and (not kinds or kinds[member.kind]) then
      size = size + 1
      list[size] = member.entity
    end
  end
  return list
end

function queries.rect(place, left, top, width, height, kinds)
  return faces(found, grid.overlapping(place.grid, left, top, left + width, top + height, found), kinds)
end

-- Lists the bodies within `radius` that `wanted` accepts, with the square of each one's distance.
local function within(place, x, y, radius, kinds, wanted)
  local bodies, squares = {}, {}
  for index = 1, grid.candidates(place.grid, x - radius, y - radius, x + radius, y + radius, found) do
    local member = found[index]
    local square = (member[X] - x) ^ 2 + (member[Y] - y) ^ 2
    if square <= radius * radius and (not kinds or kinds[member.kind]) and (not wanted or wanted(member)) then
      bodies[#bodies + 1], squares[member] = member, square
    end
  end
  return bodies, squares
end

--- The `count` nearest bodies, nearest first; the older wins a tie. `wanted` must run no script.
function queries.nearest(place, x, y, radius, kinds, count, wanted)
  local reach = min(radius, 2 * grid.SIZE)
  local bodies, squares
  while true do -- widens the search only as far as it must
    bodies, squares = within(place, x, y, reach, kinds, wanted)
    if #bodies >= count or reach == radius then break end
    reach = reach * reach > 4 * place.grid.count and radius or min(reach * 3, radius)
  end
  local function nearer(a, b)
    return squares[a] < squares[b] or squares[a] == squares[b] and a[ID] < b[ID]
  end
  if count == 1 then
    for index = 2, #bodies do
      if nearer(bodies[index], bodies[1]) then bodies[1] = bodies[index] end
    end
  else
    budget.charge(#bodies * 10)
    table.sort(bodies, nearer)
  end
  return bodies, min(#bodies, count), squares
end

function queries.closest(place, x, y, radius, kinds, count)
  local bodies, size, squares = queries.nearest(place, x, y, radius, kinds, count or 1)
  if count then return faces(bodies, size) end
  if size == 0 then return nil end
  return bodies[1].entity, sqrt(squares[bodies[1]])
end

-- How far along the ray, from 0 to 1, it enters the box; nil if it misses.
local function ray_enters(x, y, dx, dy, left, top, right, bottom)
  local enter_x, exit_x = terrain.crossing(x, dx, left, right)
  local enter_y, exit_y = terrain.crossing(y, dy, top, bottom)
  local enter = max(enter_x, enter_y)
  if enter <= min(exit_x, exit_y) then return enter end
end

function queries.raycast(place, x, y, to_x, to_y, kinds, ignored, with_blocks)
  local dx, dy, part, hit = to_x - x, to_y - y, 1, nil
  local block_x, block_y
  if with_blocks then block_x, block_y = terrain.sweep(place, x, y, dx, dy, 0, 0) end
  if block_x then
    local skin = 2 * terrain.SKIN
    part = max(terrain.crossing(x, dx, block_x, block_x + 1), (terrain.crossing(y, dy, block_y, block_y + 1)))
    if part > 1 then part = ray_enters(x, y, dx, dy, block_x - skin, block_y - skin, block_x + 1, block_y + 1) or 1 end
    hit = { block = blocks.types[blocks.id_at(place, block_x, block_y)].label, block_x = block_x, block_y = block_y }
  end
  local end_x, end_y, nearest = x + dx * part, y + dy * part, nil
  for index = 1, grid.overlapping(place.grid, min(x, end_x), min(y, end_y), max(x, end_x), max(y, end_y), found) do
    local member = found[index]
    if member ~= ignored and (not kinds or kinds[member.kind]) then
      local half_width, half_height = body.half_size(member)
      local enter = ray_enters(x - member[X], y - member[Y], dx, dy, -half_width, -half_height, half_width, half_height)
      if enter and (enter < part or enter == part and nearest and member[ID] < nearest[ID]) then
        part, nearest = enter, member
      end
    end
  end
  if nearest then hit = { entity = nearest.entity } end
  if hit then hit.x, hit.y, hit.distance = x + dx * part, y + dy * part, sqrt(dx * dx + dy * dy) * part end
  return hit
end

return queries
