-- The coroutine library. Scripts reach only the coroutines that scripts made, never those that run tasks.
local budget = require("sandbox.budget")
local guards = require("sandbox.guards")
local nesting = require("sandbox.nesting")
local stack = require("sandbox.stack")

local create, resume, yield, status = coroutine.create, coroutine.resume, coroutine.yield, coroutine.status
local LIMIT = nesting.LIMIT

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

-- Moves the native calls in progress below the coroutine, which starts free to yield. Returns what to restore.
local function enter(thread)
  local frame = nesting.top
  local outer, below, fenced = frame.coroutine, frame.below, frame.fenced
  if below + fenced >= LIMIT then
    nesting.overflow()
  end
  frame.coroutine, frame.below, frame.fenced = thread, below + fenced + 1, 0
  return frame, outer, below, fenced
end

local function resumed(thread, frame, outer, below, fenced, ok, ...)
  frame.coroutine, frame.below, frame.fenced = outer, below, fenced
  if ok then
    return true, ...
  elseif budget.is_stopping() then
    error((...), 0)
  end
  return false, stack.relocate(..., thread)
end

local function unwrapped(thread, frame, outer, below, fenced, ok, ...)
  frame.coroutine, frame.below, frame.fenced = outer, below, fenced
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
  local frame, outer, below, fenced = enter(thread)
  return resumed(thread, frame, outer, below, fenced, resume(thread, ...))
end

function coroutines.wrap(body)
  local thread = new(body, "wrap")
  return function(...)
    local frame, outer, below, fenced = enter(thread)
    return unwrapped(thread, frame, outer, below, fenced, resume(thread, ...))
  end
end

-- A handler or task is a new frame, so it cannot suspend the coroutine that set it off.
function coroutines.yield(...)
  local frame = nesting.top
  if not frame.coroutine then
    stack.fail("coroutine.yield works only in a coroutine that a script made; to pause a task, use task.wait")
  elseif frame.fenced > 0 then
    nesting.check_yield()
  end
  return yield(...)
end

function coroutines.running()
  local thread = nesting.top.coroutine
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
