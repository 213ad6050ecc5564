-- Keeps the game's values through a reload. Each slot has three: what the old top level left in it, what the
-- new one did, and the live one. Where the first two are the same the live one stays; otherwise the new one wins.
-- An old table lives on in place of its new twin, and a new function takes the place of its old twin.
local defaults = require("packs.defaults")
local effects = require("reload.effects")
local pairing = require("reload.pairing")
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
  for _, file in ipairs(added) do
    for _, write in ipairs(file.writes) do
      local container, key = write.container, write.key
      local list = past.lists[container]
      if not (made[container] or list and write.appended) then
        past.slots[container] = past.slots[container] or {}
        local slot = past.slots[container][key] or { fresh = true, live = write.before }
        slot.written, slot.new, past.slots[container][key] = true, write.after, slot
      end
    end
  end
  for container, list in next, past.lists do list.new = rewind.sequence(container, list.first) end
  return made
end

local function list_offers(past, retired, added)
  local offers, earlier, named = {}, {}, {}
  for _, file in ipairs(retired) do earlier[file.path] = file end
  for _, file in ipairs(added) do
    for _, name in ipairs(earlier[file.path] and file.names or NOTHING) do
      offers[#offers + 1] = { earlier[file.path].named[name], file.named[name] }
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

local function merge_table(self, old, new_slots)
  local old_slots = self.past.made[old]
  for key in next, old_slots do
    if new_slots[self.new_of[key] or key] == nil then set(old, key, nil) end
  end
  for new_key, value in next, new_slots do
    local key = self.old_of[new_key] or new_key
    set(old, key, resolve(self, old_slots[key], value, get(old, key)))
  end
end

local function merge_closure(self, old, new)
  local _, names = slots.copy(new)
  local _, old_names = slots.copy(old)
  for _, name in ipairs(old_names) do old_names[name] = true end
  for _, name in ipairs(names) do
    local was, now = self.past.made[old][name], self.made[new][name]
    if old_names[name] then set(new, name, resolve(self, was, now, get(old, name))) end
  end
end

-- Old and new code must share one variable. LuaJIT marks a variable that its first code never assigns to as
-- constant for good, so the new one is kept if only the new code assigns to it; otherwise the old one is.
local function share_cell(self, old, new)
  local from, to = new, old
  if slots.constant[old] and not slots.constant[new] then from, to = old, new end
  debug.setupvalue(to, 1, (select(2, debug.getupvalue(new, 1))))
  self.joins[debug.upvalueid(from, 1)] = to
  self.constant_cells[new] = slots.constant[old] and slots.constant[new] or false
end

-- What the files that stay have written, by container and key.
local function other_writes(self)
  if not self.others then
    self.others = {}
    for _, file in ipairs(self.staying()) do
      for _, write in ipairs(file.writes) do
        self.others[write.container] = self.others[write.container] or {}
        self.others[write.container][write.key] = write
      end
    end
  end
  return self.others
end

-- The value for a slot that no top level of this reload writes any more.
local function left_over(self, container, key, slot)
  local other = (other_writes(self)[container] or NOTHING)[key]
  if other then
    if slots.same(slot.live, slot.old) then return other.after end
    return slot.live
  end
  if type(slot.old) == "table" and self.past.made[slot.old] and other_writes(self)[slot.old] then
    if not self.new_of[slot.old] then merge_table(self, slot.old, NOTHING) end -- others keep their things in it
    return slot.live
  end
  local maker, before = makers[container], slot.before
  if maker then return maker.made[container][key] end
  if type(before) == "function" and slots.is_script_function(before) and not makers[before] then return nil end
  return before
end

local function merge_slot(self, container, key, slot)
  if slot.fresh and slot.new == nil then return slot.live end -- `chosen = nil` had no effect the first time
  if not slot.written then return left_over(self, container, key, slot) end
  if slot.fresh then return slot.new end
  return resolve(self, slot.old, slot.new, slot.live)
end

local function merge_list(self, container, list)
  local items, at = list.live, list.first - 1
  for index = 1, math.max(#list.old, #list.new) do
    local old, new = list.old[index], list.new[index]
    local place = old ~= nil and rewind.place_of(items, old, at + 1)
    if new == nil then
      if place then table.remove(items, place) end
    elseif place then
      items[place], at = resolve(self, old, new, old), place
    elseif not is_twin(self, old, new) then
      at = math.min(at + 1, #items + 1)
      table.insert(items, at, new)
    end
  end
  rewind.fill(container, items)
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
  local self = { past = past, made = gather(past, added), staying = staying, joins = {}, constant_cells = {} }
  self.new_of, self.old_of = pairing.match(past.made, self.made, list_offers(past, retired, added))
  local swaps = {}
  for old, new in next, self.new_of do
    if type(old) == "table" then
      swaps[new] = old
      if past.made[old] and not defaults.holds(old) then merge_table(self, old, self.made[new]) end
    elseif slots.is_cell(new) and slots.is_cell(old) then
      merge_closure(self, old, new)
      share_cell(self, old, new)
    else
      swaps[old] = new
      merge_closure(self, old, new)
    end
  end
  for container, by_key in next, past.slots do
    for key, slot in next, by_key do set(container, key, merge_slot(self, container, key, slot)) end
  end
  for container, list in next, past.lists do merge_list(self, container, list) end

  for container in next, past.made do makers[container] = nil end
  for _, file in ipairs(added) do
    local kept = {}
    for _, write in ipairs(file.writes) do
      local slot = (past.slots[write.container] or NOTHING)[write.key]
      if not (slot and slot.fresh and slot.new == nil) then kept[#kept + 1] = write end
    end
    file.writes = kept
  end
  if next(swaps) or next(self.joins) then
    replace.everywhere(swaps, self.joins, pending, unrelated_records(self, retired))
    if jit then jit.flush() end -- compiled code has the old functions and constants built in
  end
  for _, file in ipairs(added) do
    for container in next, file.made do makers[container] = file end
  end
  for cell, is_constant in next, self.constant_cells do slots.add_cell(cell, is_constant) end
end

return merge
