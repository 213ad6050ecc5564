-- Finds out what a top level did, by comparing all that it can reach with a copy taken before.
-- A file's record gets:
--   made     for each table and closure that it made, the slots as it left them
--   writes   its changes to the others', in order: {container, key, before, after}, and see reload/lists.lua
--   named    the locals' cells, the kinds' specs and the result, by a name that holds from one run to the next
local defaults = require("packs.defaults")
local lists = require("reload.lists")
local object = require("object")
local shallow = require("shallow")
local slots = require("reload.slots")

local effects = {
  makers = setmetatable({}, { __mode = "kv" }), -- the loaded file that made each container
}

local next, type, rawget, getmetatable = next, type, rawget, debug.getmetatable
local METATABLE, makers, same = slots.METATABLE, effects.makers, slots.same

--- `foreign` is a set of tables to leave alone.
function effects.new(foreign)
  return { foreign = foreign, seen = {}, shadows = {}, tables = {}, closures = {}, upvalue_names = {}, log = {} }
end

-- Neither `state` nor the kernel's objects are part of a file.
local function is_container(value)
  if type(value) == "table" then return not (defaults.holds(value) or object.record(value)) end
  return slots.is_script_function(value)
end

--- Watches all that `root` leads to. What was not watched yet is `maker`'s, or was there before if that is nil.
function effects.watch(self, root, maker)
  local seen, queue, size = self.seen, {}, 0
  local function add(value)
    local kind = type(value)
    if (kind == "table" or kind == "function") and not seen[value] and not slots.inert[value] then
      seen[value], size = true, size + 1
      queue[size] = value
    end
  end
  add(root)
  while size > 0 do
    local container = queue[size]
    size = size - 1
    if is_container(container) and not self.foreign[container] then
      local shadow, names = slots.copy(container, add)
      self.shadows[container] = shadow
      if not names then
        self.tables[#self.tables + 1] = container
      elseif names[1] and not slots.constant[container] then
        self.closures[#self.closures + 1], self.upvalue_names[container] = container, names
      end
      if maker and not makers[container] then makers[container], maker.made[container] = maker, shallow(shadow) end
      for key, value in next, shadow do
        if not rawequal(key, METATABLE) then add(key) end
        add(value)
      end
    end
  end
end

--- Watches a cell for changes, even if it was a constant when it was first seen.
function effects.track(self, cell)
  effects.watch(self, cell)
  if self.upvalue_names[cell] then return end
  self.closures[#self.closures + 1], self.upvalue_names[cell] = cell, { (debug.getupvalue(cell, 1)) }
end

--- Adds to the set `tables` those under `root` that no file made.
function effects.gather(root, tables)
  local queue, subject = nil, root
  while subject do
    for _, value in next, subject do
      if type(value) == "table" and not (tables[value] or makers[value] or object.record(value)) then
        queue = queue or {}
        tables[value], queue[#queue + 1] = true, value
      end
    end
    subject = queue and table.remove(queue)
  end
end

local function compare_table(subject, shadow, changes)
  for key, was in next, shadow do
    local value
    if rawequal(key, METATABLE) then value = getmetatable(subject) else value = rawget(subject, key) end
    if not rawequal(value, was) and not same(value, was) then changes[#changes + 1] = { subject, key, was, value } end
  end
  for key, value in next, subject do
    if shadow[key] == nil then changes[#changes + 1] = { subject, key, nil, value } end
  end
  if shadow[METATABLE] == nil and getmetatable(subject) then
    changes[#changes + 1] = { subject, METATABLE, nil, getmetatable(subject) }
  end
end

local function find_changes(self)
  local changes, shadows = {}, self.shadows
  for _, subject in ipairs(self.tables) do compare_table(subject, shadows[subject], changes) end
  for _, closure in ipairs(self.closures) do
    for _, name in ipairs(self.upvalue_names[closure]) do
      local was, value = shadows[closure][name], slots.get(closure, name)
      if not same(was, value) then changes[#changes + 1] = { closure, name, was, value } end
    end
  end
  return changes
end

--- Books to `file` all that has changed since the last call. Gives the set of other files whose tables it changed.
function effects.book(self, file)
  local changes, others, writes = find_changes(self), {}, {}
  for _, change in ipairs(changes) do
    local container, key, after = change[1], change[2], change[4]
    self.shadows[container][key], self.log[#self.log + 1] = after, change
    if makers[container] == file then
      file.made[container][key] = after
    else
      writes[#writes + 1] = { container = container, key = key, before = change[3], after = after }
      if makers[container] then others[makers[container]] = true end
    end
  end
  lists.book(writes, file.writes)
  for _, name in ipairs(file.names) do effects.watch(self, file.named[name], file) end
  for _, change in ipairs(changes) do
    if not rawequal(change[2], METATABLE) then effects.watch(self, change[2], file) end
    effects.watch(self, change[4], file)
  end
  return others
end

--- Puts back all that has changed since the log was `size` long.
function effects.undo(self, size)
  for _, change in ipairs(find_changes(self)) do slots.set(change[1], change[2], change[3]) end
  for index = #self.log, size + 1, -1 do
    local change = table.remove(self.log, index)
    slots.set(change[1], change[2], change[3])
    self.shadows[change[1]][change[2]] = change[3]
  end
end

return effects
