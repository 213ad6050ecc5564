-- Checks on what a save holds, which may be anything. A failure is an error whose message is for the player.
local check = require("check")
local limits = require("sandbox.limits")
local object = require("object")
local registry = require("packs.registry")
local services = require("sandbox.services")

local shape = {}

local type, huge = type, math.huge
local MAX_PACKS = 10000
local STRIDE = 4096 -- steps between looks at the clock and the heap
local SECONDS, SECONDS_FOR_AN_ENTRY = 3, 5e-6 -- many times what a real save takes
local MEMORY_FACTOR = 3 -- loading needs room besides the game's own

local left, deadline, pack_count, collect_above

function shape.begin(entries)
  left, pack_count, collect_above = STRIDE, 0, 0
  deadline = services.thread_time() + SECONDS + entries * SECONDS_FOR_AN_ENTRY
end

local function look_around()
  left = STRIDE
  local ceiling = (limits.memory_mb * MEMORY_FACTOR + 32) * 1024
  if collectgarbage("count") > math.max(ceiling, collect_above) then
    collectgarbage()
    collect_above = collectgarbage("count") * 1.25
    if collectgarbage("count") > ceiling then
      error({ string.format("this save needs more than the %g MB of memory that scripts may use (memory_mb under"
        .. " [limits] in the game's pack.toml raises this)", limits.memory_mb) })
    end
  end
  if services.thread_time() > deadline then error("it takes far longer to read than a save of its size", 0) end
end

--- Counts a step of work, so that no save can take time or memory without end.
function shape.pace(steps)
  left = left - (steps or 1)
  if left < 0 then look_around() end
end

function shape.wrong(what, value)
  error(string.format("%s cannot be %s", what, check.show(value)), 0)
end
local wrong = shape.wrong

function shape.table(value, what)
  if type(value) ~= "table" or object.record(value) then wrong(what, value) end
  shape.pace()
  return value
end

function shape.string(value, what)
  if type(value) ~= "string" or #value > 1000 then wrong(what, value) end
  return value
end

function shape.number(value, what, limit)
  if type(value) ~= "number" or not (math.abs(value) < huge and math.abs(value) <= (limit or huge)) then
    wrong(what, value)
  end
  return value
end

function shape.whole(value, what, low, high)
  if type(value) ~= "number" or not (value >= low and value <= high) or value % 1 ~= 0 then wrong(what, value) end
  return value + 0 -- never minus zero
end

--- Gives true or nil.
function shape.flag(value, what)
  if value ~= nil and type(value) ~= "boolean" then wrong(what, value) end
  return value or nil
end

--- The pack of a saved name, which is empty for the game.
function shape.pack(name)
  if name == "" then return registry.game end
  if string.find(shape.string(name, "a pack's name"), ":", 1, true) then wrong("a pack's name", name) end
  -- The game may have been renamed to what a mod was called; that mod's data stays apart.
  local known_as = name == registry.game.name and name .. "~" or name
  if not registry.packs[known_as] then
    pack_count = pack_count + 1
    if pack_count > MAX_PACKS then error(string.format("it has over %d packs", MAX_PACKS), 0) end
    registry.get(known_as).saved_name = name
  end
  return registry.packs[known_as]
end

--- Gives the pack and the name of a kind, a block type, a class or a texture.
function shape.named(value, what)
  return shape.pack(shape.table(value, what).pack), shape.string(value.name, what)
end

--- The record of an entity or a team.
function shape.record(value, name, what)
  local record, found = object.record(value)
  if found ~= name then wrong(what, value) end
  shape.pace()
  return record
end

return shape
