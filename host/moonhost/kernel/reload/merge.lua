-- Keeps the game's values through a reload. Each slot has three: what the old top level left in it, what the
-- new one did, and the live one. Where the first two are the same the live one stays; otherwise the new one wins.
-- An old table lives on in place of its new twin, and a new function takes the place of its old twin.
local defaults = require("packs.defaults")
local effects = require("reload.effects")
local lists = require("reload.lists")
local pairing = require("reload.pairing")
local remains = require("reload.remains")
local replace = require("reload.replace")
local rewind = require("reload.rewind")
local slots = require("reload.slots")

local merge = {}

local next, type, get, set, makers = next, type, slots.get, slots.set, effects.makers
local NOTHING, RECORDS = {}, { "made", "writes", "named", "names" }

-- Adds the new files' writes to the rewound slots, as `new`. Gives the new containers with their slots.
local function gather(past, added)
  local made = {}
  for _, file in ipairs(added) do
    for container in next, file.made do made[container] = slots.copy(container) end
  end
  local function note(write)
    local container, key = write.container, write.key
    if made[container] then return end
    past.slots[container] = past.slots[container] or {}
    local slot = past.slots[container][key] or { fresh = true, live = write.before }
    slot.written, slot.new, slot.counts, past.slots[container][key] = true, write.after, write.counts, slot
  end
  local entries, writes = lists.additions(added)
  for _, entry in ipairs(writes) do note(entry[1]) end
  for container, list in next, past.lists do list.new = entries[container] or NOTHING end
  return made, entries
end

local function list_offers(past, added, recalled)
  local offers, named = {}, {}
  for _, file in ipairs(added) do
    for _, values in ipairs({ recalled[file] or NOTHING, file.earlier and file.earlier.named }) do
      for _, name in ipairs(file.names) do
        if values[name] ~= nil then offers[#offers + 1] = { values[name], file.named[name] } end
      end
    end
  end
  for _, by_key in next, past.slots do
    for key, slot in next, by_key do
      table.insert(type(key) == "string" and named or offers, { slot.old, slot.new, key = key })
    end
  end
  table.sort(named, function(a, b) return a.key < b.key end)
  for _, offer in ipairs(named) do offers[#offers + 1] = offer end
  for _, list in next, past.lists do
    for index, old in ipairs(list.old) do offers[#offers + 1] = { old, list.new[index] } end
  end
  return offers
end

local function is_twin(self, old, new)
  return slots.same(old, new) or old ~= nil and new ~= nil and rawequal(self.new_of[old], new)
end

local function was_edited(self, old, new)
  local old_slots, new_slots = self.past.made[old], self.made[new]
  for key, value in next, old_slots do
    if not is_twin(self, value, new_slots[self.new_of[key] or key]) then return true end
  end
  for key in next, new_slots do
    if old_slots[self.old_of[key] or key] == nil then return true end
  end
  return false
end

local function resolve(self, old, new, live)
  if not is_twin(self, old, new) then return new end
  -- Play has put something of its own in place of a table, and the edit has changed that table.
  local replaced = type(old) == "table" and not rawequal(live, old) and not (live ~= nil and makers[live])
  if replaced and self.past.made[old] and self.made[new] and was_edited(self, old, new) then return new end
  return live
end

-- What the files that stay have written, by container and key; and the set of the lists that they have added to.
local function other_writes(self)
  if not self.others then
    self.others, self.others_lists = {}, {}
    for _, file in ipairs(self.staying()) do
      for _, write in ipairs(file.writes) do
        self.others[write.container] = self.others[write.container] or {}
        self.others[write.container][write.key] = write
        if write.appended then self.others_lists[write.container] = true end
      end
    end
  end
  return self.others, self.others_lists
end

-- Whether a retired file's table is a list that other files add to, or that play has added a callback to.
local function is_registry(self, list)
  if self.past.shared[list] or self.entries[self.new_of[list]] then return true end
  local length = lists.length(list)
  if length <= lists.length(self.past.made[list]) then return false end
  for index = 1, length do
    local item = rawget(list, index)
    if type(item) == "function" and not self.past.made[item] then return true end
  end
  return select(2, other_writes(self))[list] or false
end

local function merge_items(self, live, old, new, first)
  return lists.merge(live, old, new, first, function(a, b) return is_twin(self, a, b) end)
end

local function put(subject, key, initial, live, value)
  if rawequal(live, value) then return end
  remains.displace(makers[subject], subject, key, initial, live, value)
  set(subject, key, value)
end

local function merge_table(self, old, new_slots)
  local old_slots, items, listed = self.past.made[old], nil, 0
  if (old_slots[1] ~= nil or new_slots[1] ~= nil) and is_registry(self, old) then
    local was, now = lists.items(old_slots), lists.items(new_slots)
    items, listed = merge_items(self, lists.items(old), was, now, 1), math.max(#was, #now)
  end
  for key, initial in next, old_slots do
    if new_slots[self.new_of[key] or key] == nil and not lists.is_index(key, listed) then
      put(old, key, initial, get(old, key), nil)
    end
  end
  for new_key, value in next, new_slots do
    local key = self.old_of[new_key] or new_key
    if not lists.is_index(key, listed) then
      local initial, live = old_slots[key], get(old, key)
      put(old, key, initial, live, resolve(self, initial, value, live))
    end
  end
  if items then lists.fill(old, items) end
end

-- A table that `state` leads to keeps its data. It may be a class, though, and functions are no data.
local function merge_methods(self, old, new_slots)
  for key, value in next, self.past.made[old] do
    local is_deleted = type(value) == "function" and new_slots[key] == nil
    if is_deleted and rawequal(get(old, key), value) then set(old, key, nil) end
  end
  for key, value in next, new_slots do
    if type(value) == "function" and self.past.made[old][key] == nil and get(old, key) == nil then
      set(old, key, value)
    end
  end
end

local function merge_closure(self, old, new)
  local _, names = slots.copy(new)
  local _, old_names = slots.copy(old)
  for _, name in ipairs(old_names) do old_names[name] = true end
  for _, name in ipairs(names) do
    if old_names[name] then
      local was, live = self.past.made[old][name], get(old, name)
      local value = resolve(self, was, self.made[new][name], live)
      remains.displace(makers[new], new, name, was, live, value)
      set(new, name, value)
      if not slots.is_cell(new) then -- closures that play has made beside the old one go on sharing the variable
        self.joins[debug.upvalueid(old, slots.index_of(old, name))] = { new, slots.index_of(new, name) }
      end
    end
  end
end

-- Old and new code must share one variable. LuaJIT marks a variable that its first code never assigns to as
-- constant for good, so the new one is kept if only the new code assigns to it; otherwise the old one is.
local function share_cell(self, old, new)
  local from, to = new, old
  if slots.constant[old] and not slots.constant[new] then from, to = old, new end
  debug.setupvalue(to, 1, (select(2, debug.getupvalue(new, 1))))
  self.joins[debug.upvalueid(from, 1)] = { to, 1 }
  self.constant_cells[new] = slots.constant[old] and slots.constant[new] or false
end

-- The value for a slot that no top level of this reload writes any more.
local function left_over(self, container, key, slot)
  local other = (other_writes(self)[container] or NOTHING)[key]
  if other then
    if slots.same(slot.live, slot.old) then return other.after end
    return slot.live
  end
  local is_own_table = type(slot.old) == "table" and self.past.made[slot.old]
  if is_own_table and (other_writes(self)[slot.old] or is_registry(self, slot.old)) then
    if not self.new_of[slot.old] then merge_table(self, slot.old, NOTHING) end -- others keep their things in it
    return slot.live
  end
  local maker, before = makers[container], slot.before
  if maker then return maker.made[container][key] end
  if type(before) == "function" and slots.is_script_function(before) and not makers[before] then return nil end
  return before
end

-- Whether a write had no effect at the start, as `chosen = nil`, or a value that another file has set already.
local function is_repeat(self, container, key, value)
  if value == nil then return true end
  if type(value) == "table" or type(value) == "function" then return false end
  local other, maker = (other_writes(self)[container] or NOTHING)[key], makers[container]
  if other then return slots.same(other.after, value) end
  return maker and maker.made[container] and slots.same(maker.made[container][key], value)
end

local function merge_slot(self, container, key, slot)
  if not slot.written then return left_over(self, container, key, slot) end
  if not slot.fresh then return resolve(self, slot.old, slot.new, slot.live) end
  slot.is_repeat = not slot.counts and is_repeat(self, container, key, slot.new)
  if slot.is_repeat then return slot.live end
  return slot.new
end

-- The numbers that the new top levels, too, have left at the length of their list.
local function counters_in_step(self)
  local found = {}
  for _, write in ipairs(self.past.counters) do
    local length = lists.length(self.new_of[write.counts] or write.counts)
    if get(self.new_of[write.container] or write.container, write.key) == length then found[#found + 1] = write end
  end
  return found
end

-- What a file made or wrote can name the retired files' values only if its pack sees theirs, or is seen by it.
local function unrelated_records(self, retired)
  local related, records = {}, {}
  for _, file in ipairs(retired) do
    for _, pack in ipairs(file.pack.sees) do related[pack] = related[pack] or "seen" end
    related[file.pack] = "own"
  end
  for _, file in ipairs(self.staying()) do
    local is_related = related[file.pack]
    for _, pack in ipairs(file.pack.sees) do is_related = is_related or related[pack] == "own" end
    for _, name in ipairs(is_related and NOTHING or RECORDS) do records[#records + 1] = file[name] end
  end
  return records
end

--- Merges the files that have just run into what the retired ones left. `past` is from rewind.begin,
--- `staying()` lists the other loaded files, and `pending` holds what is to be done with the new values.
function merge.run(past, retired, added, staying, pending)
  local self = { past = past, staying = staying, joins = {}, constant_cells = {} }
  self.made, self.entries = gather(past, added)
  local recalled = remains.recall(past, added)
  self.new_of, self.old_of = pairing.match(past.made, self.made, list_offers(past, added, recalled))
  local counters = counters_in_step(self)
  local swaps = {}
  for old, new in next, self.new_of do
    if type(old) == "table" then
      swaps[new] = old
      local merge_slots = defaults.holds(old) and merge_methods or merge_table
      if past.made[old] then merge_slots(self, old, self.made[new]) end
    elseif slots.is_cell(new) and slots.is_cell(old) then
      merge_closure(self, old, new)
      share_cell(self, old, new)
    else
      swaps[old] = new
      merge_closure(self, old, new)
    end
  end
  for container, by_key in next, past.slots do
    for key, slot in next, by_key do
      local value = merge_slot(self, container, key, slot)
      remains.displace(slot.file, container, key, slot.old, slot.live, value)
      set(container, key, value)
    end
  end
  for container, list in next, past.lists do
    if list.is_cut then lists.fill(container, merge_items(self, list.live, list.old, list.new, list.first)) end
  end
  remains.keep(past, self.new_of, retired, added, recalled)
  rewind.relock(past)

  for container in next, past.made do makers[container] = nil end
  for _, file in ipairs(added) do
    local kept = {}
    for _, write in ipairs(file.writes) do
      local slot = (past.slots[write.container] or NOTHING)[write.key]
      if not (slot and slot.is_repeat) then kept[#kept + 1] = write end
    end
    file.writes, file.earlier = kept, nil
  end
  if next(swaps) or next(self.joins) then
    replace.everywhere(swaps, self.joins, pending, unrelated_records(self, retired))
    if jit then jit.flush() end -- compiled code has the old functions and constants built in
  end
  for _, write in ipairs(counters) do set(write.container, write.key, lists.length(write.counts)) end
  for _, file in ipairs(added) do
    for container in next, file.made do makers[container] = file end
  end
  for cell, is_constant in next, self.constant_cells do slots.add_cell(cell, is_constant) end
end

return merge
