-- Tables and closures as one thing: containers of slots. A closure's slots are its upvalues, by name.
-- Each file-level local has a tiny closure of its own from the compiler, its cell, which stands for it.
local stack = require("sandbox.stack")

local slots = {
  METATABLE = {}, -- the key of a table's metatable
  cells = setmetatable({}, { __mode = "v" }), -- a file-level local's cell, by upvalue id
  constant = setmetatable({}, { __mode = "k" }), -- for each cell, whether its file never assigns to the local
  inert = setmetatable({}, { __mode = "k" }), -- functions of the API, which hold nothing of a script's
}

local METATABLE, cells = slots.METATABLE, slots.cells
local getupvalue, upvalueid, getmetatable = debug.getupvalue, debug.upvalueid, debug.getmetatable
local next, type, rawequal, sub = next, type, rawequal, string.sub
local HIDDEN = "_moonhost_" -- the prefix of the compiler's own variables

--- Equal, with NaN equal to itself and no metamethod run.
function slots.same(a, b)
  return rawequal(a, b) or type(a) == "number" and a ~= a and type(b) == "number" and b ~= b
end

local function index_of(fn, name)
  for index = 1, math.huge do
    local found = getupvalue(fn, index)
    if not found or found == name then return found and index end
  end
end

slots.index_of = index_of

function slots.get(container, key)
  if type(container) == "table" then
    if rawequal(key, METATABLE) then return getmetatable(container) end
    return rawget(container, key)
  end
  local index = index_of(container, key)
  if index then return (select(2, getupvalue(container, index))) end
end

function slots.set(container, key, value)
  if type(container) == "function" then
    local index = index_of(container, key)
    if index then debug.setupvalue(container, index, value) end
  elseif rawequal(key, METATABLE) then
    debug.setmetatable(container, type(value) == "table" and value or nil)
  elseif value ~= nil or rawget(container, key) ~= nil then
    rawset(container, key, value)
  end
end

function slots.is_script_function(fn)
  return not slots.inert[fn] and stack.defined_at(fn) ~= nil
end

--- A copy of a container's slots. A closure's file-level locals are not its own: their cells go to `on_cell`.
function slots.copy(container, on_cell)
  local copy = {}
  if type(container) == "table" then
    for key, value in next, container do copy[key] = value end
    copy[METATABLE] = getmetatable(container)
    return copy
  end
  local names = {}
  for index = 1, math.huge do
    local name, value = getupvalue(container, index)
    if not name then return copy, names end
    if name ~= "_ENV" and sub(name, 1, #HIDDEN) ~= HIDDEN then
      local cell = cells[upvalueid(container, index)]
      if cell and cell ~= container then
        if on_cell then on_cell(cell) end
      else
        copy[name], names[#names + 1] = value, name
      end
    end
  end
end

function slots.is_cell(fn)
  return slots.constant[fn] ~= nil
end

--- Notes the cell of a file-level local.
function slots.add_cell(cell, is_constant)
  cells[upvalueid(cell, 1)], slots.constant[cell] = cell, is_constant
end

return slots
