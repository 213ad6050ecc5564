-- An object whose `value` is a file-level local of another file.
local check = require("check")
local host = require("host")
local object = require("object")
local replace = require("reload.replace")
local slots = require("reload.slots")
local targets = require("mixins.targets")
local transaction = require("packs.transaction")

local shadow = {}

local files = transaction.files

-- The compiler calls a local's cell "NAME N"; of several with one name, the last is the one that stays in scope.
local function cell_of(file, name)
  local count = 0
  while file and file.named[name .. " " .. count + 1] do count = count + 1 end
  return file and file.named[name .. " " .. count]
end

-- LuaJIT builds a local that its file never assigns to into compiled code, so all its users get a new variable.
local function make_variable(cell)
  if not slots.constant[cell] then return end
  local _, value = debug.getupvalue(cell, 1)
  local function variable(new) value = new or value end
  replace.everywhere({}, { [debug.upvalueid(cell, 1)] = { variable, 1 } }, { cell }, {})
  slots.add_cell(cell, false)
  if jit then jit.flush() end
end

local function current_cell(face, key)
  if key ~= "value" then check.fail("a shadow has only the field 'value', not %s", check.show(key)) end
  local self = debug.getmetatable(face)
  return cell_of(files[self.path], self.name) or check.fail("%s no longer has a local '%s'", self.path, self.name)
end

local function index(face, key)
  return (select(2, debug.getupvalue(current_cell(face, key), 1)))
end
object.declare("shadow", index)

local function newindex(face, key, value)
  local cell = current_cell(face, key)
  make_variable(cell)
  if transaction.open then transaction.track(cell) end
  debug.setupvalue(cell, 1, value)
end

function shadow.new(module, name, pack)
  local found = targets.modules(module, pack)
  if not found[1] then
    check.fail("no module %s%s", check.show(module), host.module_advice(pack.name, module))
  elseif found[2] then
    check.fail("the module '%s' is ambiguous; write '%s' or '%s'", module, found[1].label, found[2].label)
  end
  local file = files[found[1].path]
  local spelt = cell_of(file, name) and name or host.stripped_name(name)
  if not cell_of(file, spelt) then
    local known = {}
    for _, key in ipairs(file.names) do known[string.match(key, "^([%w_]+) %d+$") or false] = true end
    check.fail("%s has no file-level local %s%s", file.path, check.show(name), check.hint(name, known))
  end
  return object.face({ __index = index, __newindex = newindex, __metatable = "shadow", path = file.path, name = spelt })
end

return shadow
