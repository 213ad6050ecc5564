-- The host's calls that carry script values: `eval`, `emit`, and the use of handles.
local check = require("check")
local context = require("context")
local events = require("events")
local flat = require("flat")
local guard = require("guard")
local loader = require("sandbox.loader")
local problems = require("problems")
local registry = require("packs.registry")
local stack = require("sandbox.stack")

local crossing = {}

local unpack = table.unpack or unpack
local MAX_ARGUMENTS = 1000

-- Kernel objects that the host holds, by number; it releases them.
local held, numbers, last = {}, {}, 0

local function refer(_, name, value)
  if not numbers[value] then
    last = last + 1
    held[last], numbers[value] = value, last
  end
  return numbers[value] .. " " .. name
end

local function resolve(number)
  return held[number]
end

local RULES = { refer = refer, limit = 20e6 }

function crossing.release(list)
  for _, number in ipairs(list) do
    if held[number] then held[number], numbers[held[number]] = nil, nil end
  end
end

local function conclude(ok, ...)
  if not ok then return nil, problems.explain((...)) end
  local list, refusal = flat.flatten(RULES, ...)
  return list, refusal and { message = "the result cannot cross to Python: " .. refusal }
end

local function apply(fn, arguments)
  if arguments.n > MAX_ARGUMENTS then check.fail("a call takes up to %d values; use a list", MAX_ARGUMENTS) end
  return fn(unpack(arguments, 1, arguments.n))
end

-- Gives the flat results, or nil and the error's file, line, message and traceback.
local function call(pack_name, fn, list)
  local pack, arguments = registry.get(pack_name), list and flat.restore(list, 1, resolve) or { n = 0 }
  local depth, outer_pack, outer_scope, subject, task = guard.enter(pack, pack.scope, context.main, false)
  if not depth then return nil, nil, nil, "calls are nested too deeply" end
  local results, problem = conclude(xpcall(apply, stack.describe, fn, arguments))
  guard.leave(depth, outer_pack, outer_scope, subject, task)
  if results then return results end
  return nil, problem.file, problem.line, problem.message, problem.traceback
end

crossing.call = call

--- Flattens the arguments of a call to the host.
function crossing.to_host(...)
  local list, refusal = flat.flatten(RULES, ...)
  return list or check.fail("the arguments cannot cross to Python: %s", refusal)
end

function crossing.from_host(list)
  local values = flat.restore(list, 1, resolve)
  return unpack(values, 1, values.n)
end

function crossing.eval(pack_name, code)
  local env = registry.get(pack_name).env
  local chunk = loader.load("return " .. code, "eval", env)
  if not chunk then
    local message, line
    chunk, message, line = loader.load(code, "eval", env)
    if not chunk then return nil, "eval", line, message end
  end
  return call(pack_name, chunk)
end

function crossing.emit(pack_name, list)
  return call(pack_name, events.emit, list)
end

local function get(subject, key)
  local value = subject[key]
  if type(value) == "function" then return true end
  return false, value
end

local function set(subject, key, value)
  subject[key] = value
end

local function invoke(subject, key, ...)
  return subject[key](subject, ...)
end

for name, use in pairs({ get = get, set = set, invoke = invoke }) do
  crossing[name] = function(pack_name, list) return call(pack_name, use, list) end
end

return crossing
