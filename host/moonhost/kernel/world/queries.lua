-- Finds entities by place. `kinds` is nil or a set (see kinds.filter); results are new lists of entities.
local blocks = require("world.blocks")
local body = require("world.body")
local budget = require("sandbox.budget")
local census = require("world.census")
local grid = require("world.grid")
local roster = require("world.roster")
local terrain = require("world.terrain")

local queries = {}

local X, Y, ID = body.X, body.Y, body.ID
local min, max, sqrt = math.min, math.max, math.sqrt
local FEW = 32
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
  local packed = census.circle(place.grid, x, y, radius, kinds)
  if packed then return packed end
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

-- The bodies of these kinds, if they are so few that it is quickest to look at each.
local function few(place, kinds)
  local bodies, slots = {}, 0
  for kind in pairs(kinds) do
    local own, mirrored = place.groups[kind], place.mirrored_groups[kind]
    slots = slots + (own and own.count or 0) + (mirrored and mirrored.count or 0)
    if slots > FEW then return nil end
    gather(own, bodies)
    gather(mirrored, bodies)
  end
  return bodies
end

-- Lists the bodies within `radius` that `wanted` accepts, with the square of each one's distance.
-- With `only_one`, it lists just the nearest.
local function within(place, x, y, radius, kinds, wanted, among, only_one)
  local bodies, squares, best, limit = {}, {}, nil, radius * radius
  local count = among and #among or grid.candidates(place.grid, x - radius, y - radius, x + radius, y + radius, found)
  for index = 1, count do
    local member = (among or found)[index]
    local square = (member[X] - x) ^ 2 + (member[Y] - y) ^ 2
    if square <= limit and (not kinds or kinds[member.kind]) and (not wanted or wanted(member)) then
      if not only_one then
        bodies[#bodies + 1], squares[member] = member, square
      elseif not best or square < limit or member[ID] < best[ID] then
        best, limit = member, square
      end
    end
  end
  if best then bodies[1], squares[best] = best, limit end
  return bodies, squares
end

local squares_in_hand -- a closure would keep LuaJIT from compiling `nearest`

local function nearer(a, b)
  local squares = squares_in_hand
  return squares[a] < squares[b] or squares[a] == squares[b] and a[ID] < b[ID]
end

--- The `count` nearest bodies, nearest first; the older wins a tie. `wanted` must run no script.
function queries.nearest(place, x, y, radius, kinds, count, wanted)
  local among = kinds and few(place, kinds)
  local reach = among and radius or min(radius, 2 * grid.SIZE)
  local bodies, squares
  while true do -- widens the search only as far as it must
    bodies, squares = within(place, x, y, reach, kinds, wanted, among, count == 1)
    if #bodies >= count or reach == radius then break end
    reach = reach * reach > 4 * place.grid.count and radius or min(reach * 3, radius)
  end
  if bodies[2] then
    budget.charge(#bodies * 10)
    squares_in_hand = squares
    table.sort(bodies, nearer)
    squares_in_hand = nil
  end
  return bodies, min(#bodies, count), squares
end

function queries.closest(place, x, y, radius, kinds, count)
  local bodies, size, squares = queries.nearest(place, x, y, radius, kinds, count or 1)
  if count then return faces(bodies, size) end
  if size == 0 then return nil end
  return bodies[1].entity, sqrt(squares[bodies[1]])
end

-- How far along the ray it enters a box round the origin; nil if it misses, or starts inside.
local function ray_enters(x, y, dx, dy, half_width, half_height)
  local enter_x, exit_x = terrain.crossing(x, dx, -half_width, half_width)
  local enter_y, exit_y = terrain.crossing(y, dy, -half_height, half_height)
  local enter = max(enter_x, enter_y)
  if enter >= 0 and enter <= min(exit_x, exit_y) then return enter end
end

function queries.raycast(place, x, y, to_x, to_y, kinds, ignored, with_blocks)
  local dx, dy, part, block_x, block_y, hit = to_x - x, to_y - y, nil, nil, nil, nil
  if with_blocks then part, block_x, block_y = terrain.sweep(place, x, y, dx, dy, 0, 0) end
  if part then
    hit = { block = blocks.types[blocks.id_at(place, block_x, block_y)].label, block_x = block_x, block_y = block_y }
  end
  part = part or 1
  local end_x, end_y, nearest = x + dx * part, y + dy * part, nil
  for index = 1, grid.overlapping(place.grid, min(x, end_x), min(y, end_y), max(x, end_x), max(y, end_y), found) do
    local member = found[index]
    if member ~= ignored and (not kinds or kinds[member.kind]) then
      local enter = ray_enters(x - member[X], y - member[Y], dx, dy, body.half_size(member))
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
