-- The coroutine library. Scripts reach only the coroutines that scripts made, never those that run tasks.
local budget = require("sandbox.budget")
local guards = require("sandbox.guards")
local nesting = require("sandbox.nesting")
local stack = require("sandbox.stack")

local create, resume, yield, status = coroutine.create, coroutine.resume, coroutine.yield, coroutine.status
local LIMIT = nesting.LIMIT

local coroutines = {}

local levels = setmetatable({}, { __mode = "k" }) -- by thread; see sandbox.nesting

local function new(body, name)
  if type(body) ~= "function" then
    guards.wrong_type(body, 1, name, "function")
  end
  local thread, level = create(body), { below = 0, fenced = 0, scripted = true }
  levels[thread] = level
  return thread, level
end

local function level_of(thread, name)
  return levels[thread] or guards.wrong_type(thread, 1, name, "coroutine")
end

local function enter(level)
  local outer = nesting.top
  local below = outer.below + outer.fenced
  if below >= LIMIT then
    nesting.overflow()
  end
  level.below, nesting.top = below + 1, level
  return outer
end

local function resumed(thread, outer, ok, ...)
  nesting.top = outer
  if ok then
    return true, ...
  elseif budget.is_stopping() then
    error((...), 0)
  end
  return false, stack.relocate(..., thread)
end

local function unwrapped(thread, outer, ok, ...)
  nesting.top = outer
  if ok then
    return ...
  elseif ... == "cannot resume dead coroutine" then
    stack.fail(...)
  end
  error(stack.relocate(..., thread), 0)
end

function coroutines.create(body)
  return (new(body, "create"))
end

function coroutines.resume(thread, ...)
  return resumed(thread, enter(level_of(thread, "resume")), resume(thread, ...))
end

function coroutines.wrap(body)
  local thread, level = new(body, "wrap")
  return function(...)
    return unwrapped(thread, enter(level), resume(thread, ...))
  end
end

-- A handler or task is a level of its own, so it cannot suspend the coroutine that set it off.
function coroutines.yield(...)
  local level = nesting.top
  if not level.scripted then
    stack.fail("coroutine.yield works only in a coroutine that a script made; to pause a task, use task.wait")
  elseif level.fenced > 0 then
    nesting.check_yield()
  end
  return yield(...)
end

function coroutines.running()
  return nesting.top.scripted and coroutine.running() or nil
end

function coroutines.status(thread)
  level_of(thread, "status")
  return status(thread)
end

return coroutines
