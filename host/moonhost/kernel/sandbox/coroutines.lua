-- The coroutine library. Scripts reach only the coroutines that scripts made, never those that run tasks.
local budget = require("sandbox.budget")
local guards = require("sandbox.guards")
local stack = require("sandbox.stack")

local create, resume, yield, status = coroutine.create, coroutine.resume, coroutine.yield, coroutine.status
local top_frame, fence = budget.frame, budget.fence

local coroutines = {}

local scripted = setmetatable({}, { __mode = "k" })

local function new(body, name)
  if type(body) ~= "function" then
    guards.wrong_type(body, 1, name, "function")
  end
  return create(body)
end

local function check_own(thread, name)
  if not scripted[thread] then
    guards.wrong_type(thread, 1, name, "coroutine")
  end
end

-- Moves the native calls in progress below the coroutine, which starts free to yield.
local function enter(thread)
  local frame = fence()
  local outer, fenced = frame.coroutine, frame.fenced
  frame.coroutine, frame.nesting, frame.fenced = thread, frame.nesting + fenced, 0
  return frame, outer, fenced
end

local function leave(frame, outer, fenced)
  frame.coroutine, frame.nesting, frame.fenced = outer, frame.nesting - fenced, fenced - 1
end

local function resumed(thread, frame, outer, fenced, ok, ...)
  leave(frame, outer, fenced)
  if ok then
    return true, ...
  elseif budget.is_stopping() then
    error((...), 0)
  end
  return false, stack.relocate(..., thread)
end

local function unwrapped(thread, frame, outer, fenced, ok, ...)
  leave(frame, outer, fenced)
  if ok then
    return ...
  elseif ... == "cannot resume dead coroutine" then
    stack.fail(...)
  end
  error(stack.relocate(..., thread), 0)
end

function coroutines.create(body)
  local thread = new(body, "create")
  scripted[thread] = true
  return thread
end

function coroutines.resume(thread, ...)
  check_own(thread, "resume")
  local frame, outer, fenced = enter(thread)
  return resumed(thread, frame, outer, fenced, resume(thread, ...))
end

function coroutines.wrap(body)
  local thread = new(body, "wrap")
  return function(...)
    local frame, outer, fenced = enter(thread)
    return unwrapped(thread, frame, outer, fenced, resume(thread, ...))
  end
end

-- A handler or task is a new frame, so it cannot suspend the coroutine that set it off.
function coroutines.yield(...)
  local frame = top_frame()
  if not frame.coroutine then
    stack.fail("coroutine.yield works only in a coroutine that a script made; to pause a task, use task.wait")
  elseif frame.fenced > 0 then
    stack.fail(stack.CANNOT_YIELD)
  end
  return yield(...)
end

function coroutines.running()
  local thread = top_frame().coroutine
  if thread then
    scripted[thread] = true
  end
  return thread or nil
end

function coroutines.status(thread)
  check_own(thread, "status")
  return status(thread)
end

return coroutines
