-- Builds the function that runs a target inside its mixins. A mixin runs as its own pack but in the caller's call,
-- so that it may wait where the target may. One that fails is reported, and the call goes on without it.
local budget = require("sandbox.budget")
local context = require("context")
local nesting = require("sandbox.nesting")
local problems = require("problems")
local may_run = require("guard").may_run

local chain = {}

local xpcall, select, unpack = xpcall, select, table.unpack or unpack

local raised -- the value of the last error, which is raised again if it was not the mixin's own

local function describe(value)
  raised = value
  return problems.describe(value)
end

-- Results are kept in locals where they are few, since compiled code then needs no table.
local function capture(...)
  local count, first, second = select("#", ...), ...
  return count, first, second, count > 2 and { ... }
end

local function release(count, first, second, all)
  if count == 1 then return first end
  if count == 2 then return first, second end
  if count > 2 then return first, unpack(all, 2, count) end
end

-- A budget that runs out inside a mixin is the mixin's fault only if the mixin used most of it.
local function blame(hook, problem, spent_before, level, fenced)
  local spent = budget.frame().spent
  if budget.is_stopping() and spent and spent >= (spent_before or 0) and (spent_before or 0) > spent / 2 then
    error(raised, 0)
  end
  problems.failed(hook.pack, problem, hook.fn)
  nesting.unwind(level, fenced)
end

-- Gives the mixin's first result, or nil if it failed.
local function call(hook, ...)
  local pack, fn = hook.pack, hook.fn
  if hook.gone or not may_run(pack, fn) then return nil end
  local outer_pack, outer_scope, level, spent = context.pack, context.scope, nesting.top, nesting.call.spent
  local fenced = level.fenced
  context.pack, context.scope = pack, hook.home
  local ok, result = xpcall(fn, describe, ...)
  context.pack, context.scope = outer_pack, outer_scope
  if ok then return result end
  blame(hook, result, spent, level, fenced)
end

local LINKS = {}

function LINKS.before(hook, inner)
  return function(...)
    call(hook, ...)
    return inner(...)
  end
end

function LINKS.after(hook, inner)
  return function(...)
    local count, first, second, all = capture(inner(...))
    local replacement = call(hook, first, ...)
    if replacement == nil then return release(count, first, second, all) end
    return release(count == 0 and 1 or count, replacement, second, all)
  end
end

-- The running `around` calls of each task are a list, innermost first: a closure for each call would be simpler,
-- but LuaJIT compiles no loop that makes one.
local OUTSIDE_TASKS = { around = false }
local NOT_CALLED, RUNNING = -1, -2 -- in place of the count of the target's results

local function returned(record, ...)
  record.count, record.first, record.second, record.all = capture(...)
  record.spent = nesting.call.spent
  context.pack, context.scope = record.hook.pack, record.hook.home
  return ...
end

local function concluded(record, holder, level, fenced, ok, ...)
  holder.around, context.pack, context.scope = record.outer, record.pack, record.scope
  if ok then return capture(...) end
  if record.count == RUNNING then error(raised, 0) end -- the target's error is the caller's to see
  blame(record.hook, (...), record.spent, level, fenced)
  return record.count, record.first, record.second, record.all
end

function LINKS.around(hook, inner)
  local function proceed(...)
    local record = (context.task or OUTSIDE_TASKS).around
    while record and record.hook ~= hook do record = record.outer end
    if not record then return inner(...) end -- the mixin has passed it to other code
    record.count, context.pack, context.scope = RUNNING, record.pack, record.scope
    return returned(record, inner(...))
  end

  return function(...)
    if hook.gone or not may_run(hook.pack, hook.fn) then return inner(...) end
    local holder, level = context.task or OUTSIDE_TASKS, nesting.top
    local record = {
      hook = hook, outer = holder.around, pack = context.pack, scope = context.scope, spent = nesting.call.spent,
      count = NOT_CALLED, first = false, second = false, all = false,
    }
    holder.around, context.pack, context.scope = record, hook.pack, hook.home
    local count, first, second, all =
      concluded(record, holder, level, level.fenced, xpcall(hook.fn, describe, proceed, ...))
    if count == NOT_CALLED then return inner(...) end
    return release(count, first, second, all)
  end
end

-- A kind may share a method with others, whose entities its mixins leave alone.
local function only_for(hook, hooked, plain)
  local applies = hook.applies
  return function(first, ...)
    if applies(first) then return hooked(first, ...) end
    return plain(first, ...)
  end
end

--- `hooks` lists {advice, fn, pack, home, applies}, the outermost first.
function chain.build(target, hooks)
  local inner = target
  for index = #hooks, 1, -1 do
    local hook = hooks[index]
    local link = LINKS[hook.advice](hook, inner)
    inner = hook.applies and only_for(hook, link, inner) or link
  end
  return inner
end

return chain
