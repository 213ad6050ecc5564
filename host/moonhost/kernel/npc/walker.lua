-- Steers one body toward a goal that may move, along a path that it keeps up to date.
local body = require("world.body")
local context = require("context")
local grid = require("world.grid")
local paths = require("world.paths")
local terrain = require("world.terrain")

local walker = {}

local X, Y, VX, VY, field = body.X, body.Y, body.VX, body.VY, body.field
local sqrt, floor, RATE = math.sqrt, math.floor, context.TICKS_PER_SECOND

local THERE = 1e-6 -- as good as no distance
local REPLAN_TICKS = 15 -- the least time between two searches for a moving goal
local PATIENCE_TICKS = 12 -- of getting nowhere, before it looks for another way
local MAX_DETOURS = 8
local CROWD_RADIUS = 4

function walker.new(self)
  return { body = self, stuck = 0, detours = 0 }
end

function walker.halt(self)
  self[VX], self[VY] = 0, 0
end

local nearby = {}

-- The cells that other solid entities stand in, apart from the goal's.
local function crowd(self, goal)
  local x, y, cells = self[X], self[Y], {}
  local reach, place = CROWD_RADIUS, self.dimension.grid
  for index = 1, grid.overlapping(place, x - reach, y - reach, x + reach, y + reach, nearby) do
    local other = nearby[index]
    if other ~= self and other ~= goal and field(other, "solid") then
      local half_width, half_height = body.half_size(other)
      local left, right = math.max(other[X] - half_width, x - reach), math.min(other[X] + half_width, x + reach)
      local top, bottom = math.max(other[Y] - half_height, y - reach), math.min(other[Y] + half_height, y + reach)
      for column = floor(left), floor(right) do
        for row = floor(top), floor(bottom) do cells[#cells + 1] = { column, row } end
      end
    end
  end
  return cells
end

local function plan(walk, x, y, obstacles)
  local self = walk.body
  local path, reason = { { x = x, y = y } }, nil
  if not field(self, "ghost") then
    local width, height = field(self, "width"), field(self, "height")
    path, reason = paths.find(self.dimension, self[X], self[Y], x, y, width, height, obstacles)
  end
  if path then walk.path, walk.next, walk.goal_x, walk.goal_y, walk.planned = path, 1, x, y, context.tick end
  return path ~= nil, reason
end

local function needs_plan(walk, x, y)
  if not walk.path or walk.walked ~= context.tick - 1 then return true end -- new, or it was interrupted
  local drift = (x - walk.goal_x) ^ 2 + (y - walk.goal_y) ^ 2
  return drift > 1 and context.tick - walk.planned >= REPLAN_TICKS
end

-- Whether the last tick's step fell well short, for some ticks running.
local function is_stuck(walk)
  local self = walk.body
  local left = walk.walked == context.tick - 1 and sqrt((walk.aim_x - self[X]) ^ 2 + (walk.aim_y - self[Y]) ^ 2) or 0
  walk.stuck = left > walk.stride * 0.75 and walk.stuck + 1 or 0
  return walk.stuck >= PATIENCE_TICKS
end

local function note_progress(walk, x, y)
  local distance = sqrt((x - walk.body[X]) ^ 2 + (y - walk.body[Y]) ^ 2)
  if distance < (walk.nearest or math.huge) - 1 then walk.nearest, walk.detours = distance, 0 end
end

--- Sets the velocity for one tick toward (x, y), where `goal`, if given, is the body that stands there.
--- Gives nil while it is on its way, and false and a reason if there is none.
function walker.step(walk, x, y, goal)
  local self = walk.body
  if walk.stride and is_stuck(walk) then
    note_progress(walk, x, y)
    walk.stuck, walk.detours = 0, walk.detours + 1
    if walk.detours > MAX_DETOURS then return false, "blocked" end
    local crowded = field(self, "solid") and plan(walk, x, y, crowd(self, goal))
    if not crowded then walk.path = nil end
  end
  if needs_plan(walk, x, y) then
    local found, reason = plan(walk, x, y)
    if not found then return false, reason end
  end

  local path, dx, dy, distance = walk.path
  path[#path].x, path[#path].y = x, y
  while true do
    dx, dy = path[walk.next].x - self[X], path[walk.next].y - self[Y]
    distance = sqrt(dx * dx + dy * dy)
    if distance > THERE or walk.next == #path then break end
    walk.next = walk.next + 1
  end
  local stride = math.min(math.max(field(self, "speed"), 0) / RATE, distance) -- the last step lands exactly
  local part = distance > 0 and stride / distance or 0
  self[VX], self[VY] = dx * part * RATE, dy * part * RATE
  walk.aim_x, walk.aim_y, walk.stride, walk.walked = self[X] + dx * part, self[Y] + dy * part, stride, context.tick
end

--- Whether it is at a point, or as near as the blocks beside the point let its hitbox come.
function walker.is_at(walk, x, y)
  local self = walk.body
  local dx, dy = math.abs(x - self[X]), math.abs(y - self[Y])
  if dx <= THERE and dy <= THERE then return true end
  local half_width, half_height = body.half_size(self)
  return walk.stuck > 0 and dx <= half_width + terrain.SKIN and dy <= half_height + terrain.SKIN
end

--- Whether the body could walk straight by (dx, dy).
function walker.is_open(self, dx, dy)
  if math.max(math.abs(self[X] + dx), math.abs(self[Y] + dy)) > body.EXTENT then return false end
  return field(self, "ghost") or not terrain.sweep(self.dimension, self[X], self[Y], dx, dy, body.half_size(self))
end

return walker
