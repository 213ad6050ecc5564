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

function records.append(list, group)
  local size = #list
  for index = 1, #group do list[size + index] = group[index] end
end

--- Adds a record of the kernel's own values.
function records.post(list, ...)
  records.append(list, assert(flat.flatten(OWN, ...)))
end

--- Whether a script's value can be sent.
function records.is_portable(value)
  local kind = type(value)
  if kind ~= "table" then return kind ~= "function" and kind ~= "thread" and kind ~= "userdata" end
  return flat.flatten({ refer = refer, limit = records.FROM_SCRIPT.limit }, value) ~= nil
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
