-- The two sides talk in records: a name and some values, flattened one after another into a list.
local body = require("world.body")
local flat = require("flat")
local presence = require("world.presence")
local teams = require("players.teams")

local records = {}

local unpack = table.unpack or unpack

local function refer(record, name)
  if name == "entity" then return record[body.ID] end
  if name == "team" then return record.name end
end

local function resolve(reference)
  if type(reference) == "string" then return teams.get(reference).face end
  local found = presence.by_id[reference]
  return found and found.entity
end

local OWN = { refer = refer, limit = math.huge }
--- For values that a script supplies.
records.FROM_SCRIPT = { refer = refer, limit = 100000, metered = true }
--- For those in a built-in field, which every entity can have.
records.BUILT_IN = { refer = refer, limit = 64 }
--- The most that one pack may have sent at a time, since the host's copies are under no budget.
records.ALLOWANCE = 1000000

function records.append(list, group)
  local size = #list
  for index = 1, #group do list[size + index] = group[index] end
end

--- Adds a record of the kernel's own values.
function records.post(list, ...)
  records.append(list, (assert(flat.flatten(OWN, ...))))
end

--- Whether a value can be sent without a second look.
function records.is_small(value)
  local kind = type(value)
  return kind == "number" or kind == "boolean" or kind == "nil" or kind == "string" and #value <= 512
end

--- Whether a script's value can be sent under these rules, and what it weighs. No budget is charged.
function records.is_portable(value, rules)
  local list, _, weight = flat.flatten({ refer = refer, limit = rules.limit }, value)
  return list ~= nil, weight
end

--- Calls `readers[name](first, ...)` for each record of a list.
function records.read(list, readers, first)
  local at = 1
  while list[at] ~= nil do
    local values
    values, at = flat.restore(list, at, resolve)
    readers[values[1]](first, unpack(values, 2, values.n))
  end
end

return records
