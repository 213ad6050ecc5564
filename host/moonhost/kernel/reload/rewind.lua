-- Before new top levels run, takes back what the old ones wrote into other files' tables and the globals,
-- so that they start from what a fresh start would give them: `x = x or 5` sees no x, and a wrapper wraps
-- the original. The live values are kept here for the merge.
local effects = require("reload.effects")
local slots = require("reload.slots")

local rewind = {}

local same = slots.same

local function sequence(list, from)
  local items = {}
  while rawget(list, from + #items) ~= nil do items[#items + 1] = rawget(list, from + #items) end
  return items
end
rewind.sequence = sequence

--- Where `value` is in a list: at `expected` if it is there, else its first place, else nil.
function rewind.place_of(items, value, expected)
  if same(items[expected], value) then return expected end
  for index = 1, #items do
    if same(items[index], value) then return index end
  end
end

function rewind.fill(list, items)
  for index = #items + 1, #sequence(list, 1) do rawset(list, index, nil) end
  for index = 1, #items do rawset(list, index, items[index]) end
end

-- Entries that were added to the end of a list move about as other files add theirs, so they are known by value.
-- The list is cut off where they begin.
local function take_appended(container, by_key)
  local keys = {}
  for key, slot in next, by_key do
    if slot.appended and slot.old ~= nil then keys[#keys + 1] = key end
  end
  if not keys[1] then return nil end
  table.sort(keys)
  local list = { live = sequence(container, 1), old = {} }
  for index, key in ipairs(keys) do list.old[index], by_key[key] = by_key[key].old, nil end
  list.first = rewind.place_of(list.live, list.old[1], keys[1]) or math.min(keys[1], #list.live + 1)
  for index = list.first, #list.live do rawset(container, index, nil) end
  return list
end

--- Gives {made, slots, lists}: the retired files' own containers with their initial slots; by container and key,
--- {before, old, live} for each other slot that they wrote; and the lists that they appended to.
function rewind.begin(retired)
  local self = { made = {}, slots = {}, lists = {} }
  for _, file in ipairs(retired) do
    for container, initial in next, file.made do self.made[container] = initial end
  end
  local copied = {}
  for _, file in ipairs(retired) do
    for _, write in ipairs(file.writes) do
      local container, key = write.container, write.key
      if self.made[container] then -- one retired file's write to another's table is part of its initial value
        copied[container] = copied[container] or effects.shallow(self.made[container])
        self.made[container], copied[container][key] = copied[container], write.after
      else
        self.slots[container] = self.slots[container] or {}
        local slot = self.slots[container][key]
          or { container = container, key = key, before = write.before, appended = write.appended }
        slot.old, self.slots[container][key] = write.after, slot
      end
    end
  end
  for container, by_key in next, self.slots do
    self.lists[container] = take_appended(container, by_key)
    for key, slot in next, by_key do
      slot.live = slots.get(container, key)
      slots.set(container, key, slot.before)
    end
  end
  return self
end

--- Puts the live values back, as the new top levels have failed.
function rewind.cancel(self)
  for container, by_key in next, self.slots do
    for key, slot in next, by_key do slots.set(container, key, slot.live) end
  end
  for container, list in next, self.lists do rewind.fill(container, list.live) end
end

return rewind
