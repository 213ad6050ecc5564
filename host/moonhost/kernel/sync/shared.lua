-- Watches the script fields that a kind lists in `shared`. Nothing else that a script adds leaves the server.
local body = require("world.body")
local budget = require("sandbox.budget")
local flat = require("flat")
local guard = require("guard")
local presence = require("world.presence")
local problems = require("problems")
local records = require("sync.records")
local roster = require("world.roster")

local shared = {}

local function same_list(a, b)
  if type(b) ~= "table" or #a ~= #b then return false end
  for index = 1, #a do
    if a[index] ~= b[index] and (a[index] == a[index] or b[index] == b[index]) then return false end
  end
  return true
end

-- Keeps in `seen` each field's value or, for a table, its flat form; or its problem, under a list of one.
local function look(self, seen, name)
  local value, before = rawget(self.entity, name), seen[name]
  local kind = type(value)
  if kind ~= "table" and records.is_portable(value) then
    if value == before or value ~= value and before ~= before then return end
    seen[name] = value
  else
    local list, problem = flat.flatten(records.FROM_SCRIPT, value)
    list = list or { problem = problem }
    if same_list(list, before) then return end
    seen[name] = list
    if problem then
      local layer = self.kind.first_layer
      local message = string.format("%s's shared field '%s' cannot be sent: %s", self.kind.label, name, problem)
      problems.report(self.kind.pack, { file = layer.file, line = layer.line, message = message })
    end
  end
  presence.changed(self)
end

local watched, cursor = {}, 0

local function look_at_all()
  for index = cursor + 1, #watched do
    local self = watched[index]
    local pack = body.pack(self)
    cursor = index
    if self.player or not pack.off then
      budget.next(pack.account)
      self.seen = self.seen or {}
      for _, name in ipairs(self.kind.shared) do look(self, self.seen, name) end
    end
  end
end

local function failed()
  return body.pack(watched[cursor]), nil, watched[cursor].kind.first_layer
end

--- Marks as changed each body in the dimension whose shared fields differ from last time.
function shared.look_for_changes(place)
  for kind, group in pairs(place.groups) do
    if kind.shared[1] then roster.members(group, watched) end
  end
  if not watched[1] then return end
  guard.batch(look_at_all, failed)
  watched, cursor = {}, 0
end

--- Adds the body's shared fields to `fields`.
function shared.add(self, fields)
  for _, name in ipairs(self.seen and self.kind.shared or {}) do
    local seen = self.seen[name]
    if type(seen) ~= "table" then
      fields[name] = seen
    elseif not seen.problem and records.is_portable(rawget(self.entity, name)) then
      fields[name] = rawget(self.entity, name)
    end
  end
end

return shared
