-- Bodies in spawn order: `roster[1..count]`, with false where one has left. Leaving moves nobody,
-- so a loop over a roster neither skips nor repeats; holes are closed between ticks.
local body = require("world.body")

local roster = {}

local ID = body.ID

--- `slot_key` is where a body keeps its place in this roster.
function roster.new(slot_key)
  return { count = 0, holes = 0, last_id = 0, unordered = false, slot_key = slot_key }
end

function roster.add(self, member)
  local slot, id = self.count + 1, member[ID]
  self[slot], self.count, member[self.slot_key] = member, slot, slot
  if id < self.last_id then self.unordered = true else self.last_id = id end
end

function roster.remove(self, member)
  self[member[self.slot_key]], self.holes = false, self.holes + 1
end

function roster.by_id(a, b)
  return a[ID] < b[ID]
end

--- The members as a new list, in spawn order; appended to `list` if one is given.
function roster.members(self, list)
  local members = list or {}
  local size = #members
  for slot = 1, self.count do
    if self[slot] then
      size = size + 1
      members[size] = self[slot]
    end
  end
  if self.unordered and not list then table.sort(members, roster.by_id) end
  return members
end

--- Closes the holes once they are worth it. No loop over the roster may be under way.
function roster.tidy(self)
  if self.holes * 8 <= self.count and not self.unordered then return end
  local members, slot_key = roster.members(self), self.slot_key
  for slot = 1, self.count do
    local member = members[slot]
    self[slot] = member
    if member then member[slot_key] = slot end
  end
  self.count, self.holes, self.unordered = #members, 0, false
end

return roster
