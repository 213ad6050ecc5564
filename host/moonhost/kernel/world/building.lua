-- Placing, destroying and using blocks, with the events that can forbid it.
local blocks = require("world.blocks")
local check = require("check")
local context = require("context")
local events = require("events")
local headroom = require("headroom")
local hookable = require("mixins.hookable")
local publish = require("sync.publish")
local resources = require("packs.resources")
local rules = require("world.rules")

local building = {}

local floor = math.floor
local CAN_PLACE = hookable.define("world.can_place_block", hookable.allow)
local CAN_DESTROY = hookable.define("world.can_destroy_block", hookable.allow)
local SIDES = { right = true, down = true, left = true, up = true }

local function side(value, what)
  return SIDES[value] and value or check.expected(what, "'right', 'down', 'left' or 'up'", value)
end

local PLACE_OPTIONS = { facing = side, data = check.anything, sound = check.anything }
local DESTROY_OPTIONS = { sound = check.anything }

local function cell(x, y)
  return floor(rules.coordinate(x, "x")), floor(rules.coordinate(y, "y"))
end

local function check_allowed(what)
  if context.side == "client" then
    check.fail("%s changes the world, which is read-only on a client; ask the server with net.send", what)
  end
  check.acting(what)
  headroom.for_bookkeeping()
end
building.check_allowed = check_allowed

-- `sound` is a sound's name, or false for silence; by default it is the `sound` in the block's spec.
local function pick_sound(sound, block, pack)
  if type(sound) == "string" then return resources.find("sounds", sound, pack) end
  if sound ~= nil then check.boolean(sound, "sound") end
  local own = block.fields.sound
  return sound ~= false and type(own) == "string" and resources.lookup("sounds", own, block.pack)
end

function building.type_at(place, x, y)
  return blocks.types[blocks.id_at(place, cell(x, y))]
end

function building.details(place, x, y)
  local block = building.type_at(place, x, y)
  if not block then return nil end
  local details = blocks.details_at(place, cell(x, y)) or {}
  return { name = block.label, solid = blocks.solid[block.id], facing = details.facing, data = details.data }
end

function building.place(pack, place, x, y, name, options)
  check_allowed("world.place_block")
  x, y = cell(x, y)
  local block = blocks.find(name, pack)
  options = check.options(options, "world.place_block", PLACE_OPTIONS)
  local sound = pick_sound(options.sound, block, pack)
  if CAN_PLACE.is_hooked and not hookable.ask(CAN_PLACE, place, x, y, block.label) then return false end
  if events.is_heard("block_place") and not events.fire("block_place", place, x, y, block.label) then return false end
  local details = (options.facing or options.data ~= nil) and { facing = options.facing, data = options.data } or nil
  blocks.set(place, x, y, block.id, details)
  if sound then publish.sound(place, sound, x + 0.5, y + 0.5) end
  return true
end

function building.destroy(pack, place, x, y, options)
  check_allowed("world.destroy_block")
  x, y = cell(x, y)
  options = check.options(options, "world.destroy_block", DESTROY_OPTIONS)
  local block = building.type_at(place, x, y)
  if not block then return false end
  local sound = pick_sound(options.sound, block, pack)
  if CAN_DESTROY.is_hooked and not hookable.ask(CAN_DESTROY, place, x, y, block.label) then return false end
  if not events.fire("block_destroy", place, x, y, block.label) then return false end
  blocks.set(place, x, y, 0)
  if sound then publish.sound(place, sound, x + 0.5, y + 0.5) end
  return true
end

function building.use(place, x, y, item)
  check_allowed("world.use_block")
  x, y = cell(x, y)
  local block = building.type_at(place, x, y)
  return block ~= nil and events.fire("block_use", place, x, y, block.label, item)
end

return building
