-- `input` on a client: turns keys into actions, for each seat at this keyboard, and tells the server.
local check = require("check")
local context = require("context")
local controls = require("players.controls")
local entry = require("entry")
local handle = require("handle")
local KEYS = require("client.keys")
local scope = require("scope")
local transaction = require("packs.transaction")
local uplink = require("sync.uplink")

local input = {}

local MAX_SEATS = 8
local OWN = "" -- the seat of the client's own player

local seats, seat_list = {}, {}
local bindings = {} -- a set; of those for one action and seat, the last in load order counts
local current = {} -- those that count
local held = {} -- key -> value

local function seat_of(name)
  if not seats[name] then
    seats[name] = { name = name, controls = controls.new(), values = {}, forced = {} }
    table.insert(seat_list, seats[name])
  end
  return seats[name]
end
local own = seat_of(OWN).controls

local function update(seat, action, keys)
  local value = seat.forced[action] or 0
  for _, key in ipairs(keys) do value = math.max(value, held[key] or 0) end
  if value == (seat.values[action] or 0) then return end
  seat.values[action] = value
  controls.set(seat.controls, action, value)
  uplink.post("action", seat.name, action, value)
end

local function keys_of(seat, action)
  for _, binding in ipairs(current) do
    if binding.seat == seat and binding.action == action then return binding.keys end
  end
  return {}
end

local function rebind()
  local list, last, before = {}, {}, current
  for binding in pairs(bindings) do list[#list + 1] = binding end
  table.sort(list, scope.in_load_order)
  for _, binding in ipairs(list) do last[binding.id] = binding end
  current = {}
  for _, binding in ipairs(list) do
    if last[binding.id] == binding then current[#current + 1] = binding end
  end
  for _, binding in ipairs(before) do
    if not last[binding.id] then update(binding.seat, binding.action, {}) end
  end
  for _, binding in ipairs(current) do update(binding.seat, binding.action, binding.keys) end
end

local function unbind(binding)
  bindings[binding] = nil
  entry.later(rebind)
end

local function uses(binding, key)
  for _, bound in ipairs(binding.keys) do
    if bound == key then return true end
  end
  return false
end

function input.key(key, value)
  held[key] = value
  for _, binding in ipairs(current) do
    if uses(binding, key) then update(binding.seat, binding.action, binding.keys) end
  end
end

function input.is_bound(key)
  for _, binding in ipairs(current) do
    if uses(binding, key) then return true end
  end
  return false
end

--- Holds or lets go of an action for the host, whatever its keys. False if there is no such seat.
function input.force(action, value, seat_name)
  local seat = seats[seat_name or OWN]
  if not seat then return false end
  seat.forced[action] = value
  update(seat, action, keys_of(seat, action))
  return true
end

function input.point(x, y, screen_x, screen_y)
  if x ~= own.mouse_x or y ~= own.mouse_y then uplink.post("point", x, y) end
  own.mouse_x, own.mouse_y, own.screen_x, own.screen_y = x, y, screen_x, screen_y
end
own.screen_x, own.screen_y = 0, 0

function input.begin_tick()
  for _, seat in ipairs(seat_list) do controls.begin_tick(seat.controls) end
end

local function key_list(keys)
  local list = {}
  for _, key in next, type(keys) == "string" and { keys } or check.table(keys, "input.bind: the keys") do
    list[#list + 1] = KEYS[key] and key or check.unknown("key", key, KEYS)
  end
  return list
end

local function seat_name(value, what)
  local name = check.name(value, what)
  if not seats[name] and #seat_list > MAX_SEATS then check.fail("a client has at most %d more seats", MAX_SEATS) end
  return name
end

local BIND_OPTIONS = { seat = seat_name }
local queries = controls.queries

---@class moonhost.input
local api = {}

--- Gives an action its keys, in place of any that it had.
---@param action string
---@param keys string|string[] such as "space", "mouse1" or "pad_a"
---@param options? {seat: string}
---@return moonhost.Handle
function api.bind(action, keys, options)
  check.name(action, "input.bind: the action")
  local list, seat = key_list(keys), seat_of(check.options(options, "input.bind", BIND_OPTIONS).seat or OWN)
  local binding = {
    action = action, keys = list, seat = seat, pack = context.pack, id = seat.name .. "\0" .. action, stop = unbind,
  }
  for other in pairs(context.file and {} or bindings) do -- rebinding in play must not pile up
    if other.id == binding.id and other.scope == context.scope then handle.cancel(other) end
  end
  bindings[binding] = true
  scope.adopt(binding, context.scope)
  entry.later(rebind)
  return handle.new(binding)
end

--- Joins another player at this keyboard, once. Bind their keys with the option `seat`.
---@param name string the player's name
---@return moonhost.Input
function api.add_seat(name)
  local seat = seat_of(seat_name(name, "input.add_seat: the name"))
  local function join()
    if not seat.joined then uplink.post("seat", name) end
    seat.joined = true
  end
  if context.file then transaction.on_commit(join) else join() end
  return seat.controls.face
end

--- Whether the action went down in this tick.
---@param action string
---@return boolean
function api.pressed(action) return queries.pressed(own, action) end

--- Whether the action came up in this tick.
---@param action string
---@return boolean
function api.released(action) return queries.released(own, action) end

--- Whether the action is held. With `interval`, true only at the press, after `delay`, and then at each interval.
---@param action string
---@param interval? number
---@param delay? number
---@return boolean
function api.down(action, interval, delay) return queries.down(own, action, interval, delay) end

--- How far `positive` is held, less how far `negative` is: from -1 to 1.
---@param negative string
---@param positive string
---@return number
function api.axis(negative, positive) return queries.axis(own, negative, positive) end

--- True in the tick that completes these presses, with at most the given seconds between: ("up", 0.3, "punch").
---@param ... string|number
---@return boolean
function api.sequence(...) return queries.sequence(own, ...) end

--- Where the mouse points, in the world and then in pixels.
---@return number x, number y, number screen_x, number screen_y
function api.mouse() return queries.mouse(own) end

input.shared_api = api

return input
