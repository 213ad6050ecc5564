-- pcall, xpcall and debug.traceback for scripts: they catch no overrun and show nothing of the kernel.
local budget = require("sandbox.budget")
local coroutines = require("sandbox.coroutines")
local guards = require("sandbox.guards")
local nesting = require("sandbox.nesting")
local stack = require("sandbox.stack")

local xpcall, is_stopping, relocate = xpcall, budget.is_stopping, stack.relocate

local errors = {}

local function finish(level, fenced, ok, ...)
  if ok then
    return true, ...
  end
  local problem = ...
  if is_stopping() then
    error(problem, 0)
  end
  nesting.unwind(level, fenced)
  budget.charge(type(problem) == "string" and 10 + #problem / 256 or 10)
  return false, problem
end

function errors.pcall(fn, ...)
  local level = nesting.top
  return finish(level, level.fenced, xpcall(fn, relocate, ...))
end

local function run_handler(handler, problem)
  nesting.fence()
  return handler(relocate(problem))
end

-- An error in the handler becomes the result; Lua 5.2 would call the handler again.
local function handle(handler, problem)
  local level = nesting.top
  local fenced = level.fenced
  local _, result = pcall(run_handler, handler, problem)
  nesting.unwind(level, fenced)
  return relocate(result)
end

-- An overflowed stack has no room for the handler, so that runs once the stack has unwound.
local function finish_handled(call, ok, ...)
  if ok or call.handled or is_stopping() then
    return finish(call.level, call.fenced, ok, ...)
  end
  nesting.unwind(call.level, call.fenced)
  return finish(call.level, call.fenced, false, handle(call.handler, (...)))
end

function errors.xpcall(fn, handler, ...)
  if type(handler) ~= "function" then
    guards.wrong_type(handler, 2, "xpcall", "function")
  end
  local call = { handler = handler, level = nesting.top, fenced = nesting.top.fenced, handled = false }
  return finish_handled(call, xpcall(fn, function(problem)
    if is_stopping() or type(problem) == "string" and string.sub(problem, -14) == "stack overflow" then
      return problem
    end
    problem = handle(handler, problem)
    call.handled = true
    return problem
  end, ...))
end

function errors.traceback(...)
  local thread, message, level = nil, ...
  if type(message) == "thread" then
    thread, message, level = ...
    coroutines.status(thread)
  end
  if message ~= nil and type(message) ~= "string" and type(message) ~= "number" then
    return message
  end
  budget.charge(100)
  local skipped = math.min(math.max(guards.integer(level, 2, "traceback", 0) - (thread and 0 or 1), 0), 100)
  local lines = string.gsub(stack.traceback(thread, skipped), "[^\n]+", "\t%0")
  local text = (message and message .. "\n" or "") .. "stack traceback:\n" .. lines
  guards.made(#text)
  return text
end

return errors
