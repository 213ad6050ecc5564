-- The actions of the moving channel.
local body = require("world.body")
local channels = require("npc.channels")
local check = require("check")
local context = require("context")
local kinds = require("world.kinds")
local targets = require("npc.targets")
local walker = require("npc.walker")

local moving = {}

local X, Y = body.X, body.Y
local sqrt, cos, sin, pi = math.sqrt, math.cos, math.sin, math.pi

local BESIDE = 0.2 -- the gap between hitboxes at which `go` has reached an entity
local RETRY_TICKS = 30 -- before `follow` looks again for a way that was not there
local DISTANCE_OPTION, RADIUS_OPTION = { distance = check.amount }, { radius = check.amount }

local function distance(self, x, y)
  return sqrt((x - self[X]) ^ 2 + (y - self[Y]) ^ 2)
end

local function has_arrived(walk, x, y, other, within)
  if within and distance(walk.body, x, y) <= within then return true end
  if other then return targets.gap(walk.body, other) <= (within and 1e-5 or BESIDE) end
  return walker.is_at(walk, x, y)
end

--- Walks until `arrived(walk, x, y, other)` holds.
function moving.approach(self, target, arrived)
  local walk = walker.new(self)
  return channels.run(self, "move", walker.halt, function()
    local x, y, other = targets.position(self, target)
    if not x then return false, "gone" end
    if arrived(walk, x, y, other) then return true end
    return walker.step(walk, x, y, other)
  end)
end

---@class moonhost.Entity
local Entity = kinds.methods

--- Walks to the target by a path round blocks, and tracks it if it moves.
---@param target moonhost.Target
---@param options? {distance: number} stop once the centres are this near
---@return boolean arrived, string? reason "no way", "too far", "blocked", "gone" or "dead"
function Entity:go(target, options)
  local actor, within = channels.actor(self, "go"), check.options(options, "go", DISTANCE_OPTION).distance
  return moving.approach(actor, targets.check(target, "go"), function(walk, x, y, other)
    return has_arrived(walk, x, y, other, within)
  end)
end

--- Keeps near the target until the task is cancelled, or the target is removed.
---@param target moonhost.Target
---@param options? {distance: number} between centres; 1.5 by default
---@return false, string reason
function Entity:follow(target, options)
  local actor = channels.actor(self, "follow")
  local within = check.options(options, "follow", DISTANCE_OPTION).distance or 1.5
  local aim, walk, rest_until, slack = targets.check(target, "follow"), walker.new(actor), 0, 0
  return channels.run(actor, "move", walker.halt, function()
    if aim.body and aim.body.removed then return false, "gone" end
    local x, y, other = targets.position(actor, aim)
    if not x or context.tick < rest_until then
      walker.halt(actor)
    elseif has_arrived(walk, x, y, other, within + slack) then
      slack = 0.25 -- so that it does not start and stop at every step of the target
      walker.halt(actor)
    elseif walker.step(walk, x, y, other) == false then
      walk, rest_until = walker.new(actor), context.tick + RETRY_TICKS
    else
      slack = 0
    end
  end)
end

-- Turns from straight away, a little more to each side, until the way is open.
local TURNS = { 0, 1, -1, 2, -2, 3, -3, 4, -4, 5, -5 }

local function escape(self, x, y, side)
  local away = distance(self, x, y) > 0 and math.atan2(self[Y] - y, self[X] - x) or self[body.ID]
  for _, turn in ipairs(TURNS) do
    local angle = away + turn * side * pi / 6
    local dx, dy = 2 * cos(angle), 2 * sin(angle)
    if walker.is_open(self, dx, dy) then return { x = self[X] + dx, y = self[Y] + dy } end
  end
end

--- Runs from the target until it is `distance` away.
---@param target moonhost.Target
---@param options? {distance: number} 8 by default
---@return boolean escaped, string? reason "cornered" or "dead"
function Entity:avoid(target, options)
  local actor, safe = channels.actor(self, "avoid"), check.options(options, "avoid", DISTANCE_OPTION).distance or 8
  local aim, side = targets.check(target, "avoid"), actor[body.ID] % 2 * 2 - 1
  local walk, goal, farthest, legs = nil, nil, 0, 0
  return channels.run(actor, "move", walker.halt, function()
    local x, y = targets.position(actor, aim)
    if not x or distance(actor, x, y) >= safe then return true end
    if not goal or distance(actor, goal.x, goal.y) < 0.5 or walk.stuck > 3 then
      if distance(actor, x, y) > farthest + 0.1 then farthest, legs = distance(actor, x, y), 0 end
      walk, goal, legs = walker.new(actor), escape(actor, x, y, side), legs + 1
      if not goal or legs > 12 then return false, "cornered" end
    end
    if walker.step(walk, goal.x, goal.y) == false then goal = nil end
  end)
end

--- Takes one stroll, to a spot that it can see.
---@param options? {radius: number} 4 by default
---@return boolean arrived, string? reason
function Entity:wander(options)
  local actor, radius = channels.actor(self, "wander"), check.options(options, "wander", RADIUS_OPTION).radius or 4
  local random = context.pack.random
  for try = 1, 12 do
    local angle, length = random() * 2 * pi, math.min(radius, body.EXTENT) * (0.4 + random() * 0.6) / math.ceil(try / 6)
    local dx, dy = length * cos(angle), length * sin(angle)
    if walker.is_open(actor, dx, dy) then
      return moving.approach(actor, { point = { x = actor[X] + dx, y = actor[Y] + dy } }, walker.is_at)
    end
  end
  return false, "no way"
end

return moving
