-- Before new top levels run, takes back what the old ones wrote into other files' tables and the globals,
-- so that they start from what a fresh start would give them: `x = x or 5` sees no x, and a wrapper wraps
-- the original. The live values are kept here for the merge.
local lists = require("reload.lists")
local shallow = require("shallow")
local slots = require("reload.slots")

local rewind = {}

-- A file that ran before another one locked the globals must be able to declare them again.
local function unlock(self, retired)
  for _, file in ipairs(retired) do
    local env = file.ran_unlocked and file.pack.env
    if env and debug.getmetatable(env) then
      self.locks[env] = debug.getmetatable(env)
      debug.setmetatable(env, nil)
    end
  end
end

function rewind.relock(self)
  for env, lock in next, self.locks do debug.setmetatable(env, debug.getmetatable(env) or lock) end
end

--- Gives:
---   made       the retired files' own containers, with their initial slots
---   shared     the set of those that are lists which another of the files added to
---   slots      by container and key, {file, before, old, live} for each other slot that they wrote
---   lists      the other lists that they added to; see lists.take_back
---   counters   the writes to numbers that hold the length of such a list
function rewind.begin(retired)
  local self = { made = {}, shared = {}, slots = {}, lists = {}, counters = {}, locks = {} }
  for _, file in ipairs(retired) do
    for container, initial in next, file.made do self.made[container] = initial end
  end
  local copied, lengths = {}, {}
  local function initial_of(container) -- one retired file's write to another's table is part of its initial value
    copied[container] = copied[container] or shallow(self.made[container])
    self.made[container] = copied[container]
    return copied[container]
  end
  local added, writes = lists.additions(retired)
  for list, entries in next, added do
    lengths[list] = lists.length(list)
    if self.made[list] then
      self.shared[list] = true
      lists.include(list, initial_of(list), entries)
    else
      self.lists[list] = lists.take_back(list, entries)
    end
  end
  for _, entry in ipairs(writes) do
    local write, container, key = entry[1], entry[1].container, entry[1].key
    if write.counts and slots.get(container, key) == lengths[write.counts] then table.insert(self.counters, write) end
    if self.made[container] then
      initial_of(container)[key] = write.after
    else
      self.slots[container] = self.slots[container] or {}
      local slot = self.slots[container][key] or { before = write.before }
      slot.file, slot.old, self.slots[container][key] = entry[2], write.after, slot
    end
  end
  for container, by_key in next, self.slots do
    for key, slot in next, by_key do
      slot.live = slots.get(container, key)
      slots.set(container, key, slot.before)
    end
  end
  for _, write in ipairs(self.counters) do
    if not self.made[write.container] then slots.set(write.container, write.key, lists.length(write.counts)) end
  end
  unlock(self, retired)
  return self
end

--- Puts the live values back, as the new top levels have failed.
function rewind.cancel(self)
  for container, by_key in next, self.slots do
    for key, slot in next, by_key do slots.set(container, key, slot.live) end
  end
  for container, list in next, self.lists do lists.fill(container, list.live) end
  rewind.relock(self)
end

return rewind
