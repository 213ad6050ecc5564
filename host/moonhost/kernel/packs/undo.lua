-- Remembers the tables and upvalues that a top level can reach, to put them back if it fails.
local object = require("object")
local stack = require("sandbox.stack")

local undo = {}

local HIDDEN = "_moonhost_" -- the prefix of the compiler's own variables
local next, type, getmetatable, getupvalue = next, type, debug.getmetatable, debug.getupvalue

function undo.new()
  return { seen = {}, tables = {}, functions = {} }
end

function undo.ignore(self, value)
  self.seen[value] = true
end

--- Calls `visit(index, value)` for the upvalues that a script's function owns, not those that the sandbox adds.
local function each_upvalue(fn, visit)
  for index = 1, math.huge do
    local name, value = getupvalue(fn, index)
    if not name then return end
    if name ~= "_ENV" and string.sub(name, 1, #HIDDEN) ~= HIDDEN then visit(index, value) end
  end
end

function undo.watch(self, root)
  local seen, queue, size = self.seen, {}, 0
  local function add(value)
    local kind = type(value)
    if (kind == "table" or kind == "function") and not seen[value] then
      seen[value], size = true, size + 1
      queue[size] = value
    end
  end
  add(root)
  while size > 0 do
    local value, copy = queue[size], {}
    size = size - 1
    if type(value) == "function" then
      if stack.defined_at(value) then
        self.functions[value] = copy
        each_upvalue(value, function(index, held)
          copy[index] = { held }
          add(held)
        end)
      end
    else
      local metatable = not object.record(value) and getmetatable(value)
      self.tables[value] = { contents = copy, metatable = metatable }
      add(metatable)
      for key, held in next, value do
        copy[key] = held
        add(key)
        add(held)
      end
    end
  end
end

function undo.restore(self)
  for subject, was in pairs(self.tables) do
    for key in next, subject do
      if was.contents[key] == nil then rawset(subject, key, nil) end
    end
    for key, value in pairs(was.contents) do rawset(subject, key, value) end
    if was.metatable ~= false then debug.setmetatable(subject, was.metatable) end
  end
  for fn, was in pairs(self.functions) do
    for index, held in pairs(was) do debug.setupvalue(fn, index, held[1]) end
  end
end

return undo
