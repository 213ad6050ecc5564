-- Ownership. Whatever a script sets up is an item of one scope, and sometimes of a second (its keeper,
-- such as an entity). An item has `stop(item)` and, if it can pause, `hold(item, held)`.
-- A scope is itself an item, so scopes nest.
local context = require("context")

local scope = {}

local UNRANKED = 2 ^ 40 -- what is set up during play comes after what top levels declare
local serial = 0

local function by_serial(a, b)
  return a.serial < b.serial
end

--- The items, oldest first: the order of `pairs` must never decide anything.
function scope.items(self)
  local list = {}
  for item in pairs(self.members) do list[#list + 1] = item end
  if list[2] then table.sort(list, by_serial) end
  return list
end

function scope.is_empty(self)
  return self.count == 0
end

local function add(self, item)
  self.members[item], self.count = true, self.count + 1
end

local function drop(self, item)
  self.members[item], self.count = nil, self.count - 1
end

function scope.release(item)
  if item.scope then drop(item.scope, item) end
  if item.keeper then drop(item.keeper, item) end
  item.scope = false
  if item.keeper then item.keeper = false end
end

local function is_held(item)
  return item.scope and item.scope.held or item.keeper and item.keeper.held or false
end

--- Puts an item under an owner and, optionally, a keeper. If either has ended, the item stops at once.
function scope.adopt(item, owner, keeper)
  if not item.serial then
    serial = serial + 1
    item.serial = serial
  end
  if owner.closed or keeper and keeper.closed then return item.stop(item) end
  item.scope = owner
  add(owner, item)
  if keeper and keeper ~= owner then
    item.keeper = keeper
    add(keeper, item)
  end
  local file = context.file
  if file and file.scope == owner then file.trail[#file.trail + 1] = item end
  if item.hold and is_held(item) then item.hold(item, true) end
end

--- Load order: by pack, then as a fresh start would declare them, then by age.
function scope.in_load_order(a, b)
  if a.pack ~= b.pack then return a.pack.rank < b.pack.rank end
  return (a.rank or UNRANKED + a.serial) < (b.rank or UNRANKED + b.serial)
end

--- Stops every item; the scope can take new ones.
function scope.clear(self)
  if self.count == 0 then return end
  for _, item in ipairs(scope.items(self)) do
    if self.members[item] then
      scope.release(item)
      item.stop(item)
    end
  end
end

function scope.close(self)
  self.closed = true
  scope.release(self)
  scope.clear(self)
end

function scope.hold(self, held)
  if (self.held or false) == held then return end
  self.held = held
  for _, item in ipairs(scope.items(self)) do
    if item.hold then item.hold(item, is_held(item)) end
  end
end

local Scope = { __index = { stop = scope.close, hold = scope.hold } }

function scope.new(parent, keeper)
  local new = setmetatable({ members = {}, count = 0 }, Scope)
  if parent then scope.adopt(new, parent, keeper) end
  return new
end

return scope
