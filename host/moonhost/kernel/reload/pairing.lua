-- Decides which table or function of the new top levels is which of the old: those that were in the same slot.
-- One that is in several slots is known by the one that fewest others could claim, so that editing
-- `current = states.idle` into `current = states.run` does not take idle for run.
local defaults = require("packs.defaults")
local slots = require("reload.slots")
local stack = require("sandbox.stack")

local pairing = {}

local next, type = next, type
local LEVELS = 12

local function count_uses(made, offers, side, uses)
  local function count(value)
    if value ~= nil and made[value] then uses[value] = (uses[value] or 0) + 1 end
  end
  for _, initial in next, made do
    for _, value in next, initial do count(value) end
  end
  for _, offer in ipairs(offers) do count(offer[side]) end
end

-- Sorted, as the order of `pairs` must not decide between equal claims.
local function shared_keys(old, new)
  local names, keys = {}, {}
  for key, value in next, new do
    local kind = type(value)
    if (kind == "table" or kind == "function") and old[key] ~= nil then
      table.insert(type(key) == "string" and names or keys, key)
    end
  end
  table.sort(names)
  for _, name in ipairs(names) do keys[#keys + 1] = name end
  return keys
end

-- A function that is in several slots goes with the one that shares most of them. Failing that, it goes with the one
-- that is defined first: the other is an override.
local function by_merit(offers)
  local votes, list = {}, {}
  for _, pair in ipairs(offers) do
    local old, new = pair[1], pair[2]
    votes[old] = votes[old] or {}
    if not votes[old][new] then
      local old_path, old_line = stack.defined_at(old)
      local new_path, new_line = stack.defined_at(new)
      pair.votes, pair.line, pair.order = old_path == new_path and 0.5 or 0, old_line + new_line, #list
      votes[old][new], list[#list + 1] = pair, pair
    end
    votes[old][new].votes = votes[old][new].votes + 1
  end
  table.sort(list, function(a, b)
    if a.votes ~= b.votes then return a.votes > b.votes end
    if a.level ~= b.level then return a.level < b.level end
    if a.line ~= b.line then return a.line < b.line end
    return a.order < b.order
  end)
  return list
end

--- `old_made` and `new_made` give each container's initial slots; `offers` lists {old, new} values of the slots
--- that hold them. Gives old -> new and new -> old.
function pairing.match(old_made, new_made, offers)
  local uses, new_of, old_of, queues, lowest = {}, {}, {}, {}, LEVELS
  local contested = {}
  count_uses(old_made, offers, 1, uses)
  count_uses(new_made, offers, 2, uses)
  for level = 1, LEVELS do queues[level] = { taken = 0 } end

  local function offer(old, new)
    if old == nil or new == nil or type(old) ~= type(new) or not new_made[new] then return end
    if not (old_made[old] or defaults.holds(old)) then return end
    local level = math.min((uses[old] or 1) + (uses[new] or 1), LEVELS)
    if level > 2 and type(old) == "function" then return table.insert(contested, { old, new, level = level }) end
    table.insert(queues[level], { old, new })
    lowest = math.min(lowest, level)
  end
  for _, given in ipairs(offers) do offer(given[1], given[2]) end

  while lowest <= LEVELS or contested[1] do
    if lowest > LEVELS then
      lowest, queues[1], contested = 1, by_merit(contested), {}
      queues[1].taken = 0
    end
    local queue = queues[lowest]
    local pair = queue[queue.taken + 1]
    if not pair then
      lowest = lowest + 1
    else
      local old, new = pair[1], pair[2]
      queue.taken = queue.taken + 1
      if not (new_of[old] or old_of[new]) then
        new_of[old], old_of[new] = new, old
        local old_slots, new_slots = old_made[old] or slots.copy(old), new_made[new]
        for _, key in ipairs(shared_keys(old_slots, new_slots)) do offer(old_slots[key], new_slots[key]) end
      end
    end
  end
  return new_of, old_of
end

return pairing
