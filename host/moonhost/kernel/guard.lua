-- The only way from the kernel into a script's function: within a budget, with its errors contained.
local budget = require("sandbox.budget")
local context = require("context")
local problems = require("problems")

local guard = {}

local pcall, xpcall, describe = pcall, xpcall, problems.describe
local KERNEL = budget.account("moonhost", function() return {} end)

function guard.may_run(pack, fn)
  return not (pack.off or problems.any_stalled and problems.is_stalled(fn))
end

--- Starts a call for `pack`. Gives what `guard.leave` needs, or nothing if calls are nested too deeply.
function guard.enter(pack, scope, subject, task, loading)
  local entered, depth = pcall(budget.push, pack.account, loading)
  if not entered then return nil, problems.report(context.pack or pack, describe(depth)) end
  local outer_pack, outer_scope, outer_subject, outer_task = context.pack, context.scope, context.subject, context.task
  context.pack, context.scope, context.subject, context.task = pack, scope, subject, task
  return depth, outer_pack, outer_scope, outer_subject, outer_task
end

function guard.leave(depth, pack, scope, subject, task)
  context.pack, context.scope, context.subject, context.task = pack, scope, subject, task
  budget.pop(depth)
end
local enter, leave = guard.enter, guard.leave

local function call(loading, pack, scope, subject, culprit, fn, ...)
  if not guard.may_run(pack, culprit) then return end
  local depth, outer_pack, outer_scope, outer_subject, outer_task = enter(pack, scope, subject, false, loading)
  if not depth then return end
  local ok, result = xpcall(fn, describe, ...)
  if not ok then pcall(problems.failed, pack, result, culprit) end -- even with the stack nearly full, go on to leave
  leave(depth, outer_pack, outer_scope, outer_subject, outer_task)
  if ok then return result end
end

--- Gives fn's first result, or nothing if it failed.
function guard.call(pack, scope, subject, fn, ...)
  return call(false, pack, scope, subject, fn, fn, ...)
end

--- The same, with the longer budget of loading.
function guard.call_loading(pack, scope, subject, fn, ...)
  return call(true, pack, scope, subject, fn, fn, ...)
end

--- Calls `around(fn)`, a kernel function, and blames `fn` for what goes wrong.
function guard.call_around(around, pack, scope, subject, fn)
  return call(false, pack, scope, subject, fn, around, fn)
end

--- Runs a loop of many small calls under one `xpcall`. After an error `loop` runs again and must carry on
--- past the culprit, whose pack and function `failed()` gives (or, for the kernel's own work, the {file, line} that
--- asked for it). The loop sets the context and calls `budget.next` itself.
function guard.batch(loop, failed)
  local pack, scope, subject, task = context.pack, context.scope, context.subject, context.task
  repeat
    local depth = budget.push(KERNEL)
    local ok, problem = xpcall(loop, describe)
    if not ok then
      local culprit, fn, declaration = failed()
      if declaration and type(problem) == "table" then
        problem.file, problem.line = declaration.file, declaration.line
      end
      problems.failed(culprit, problem, fn)
    end
    leave(depth, pack, scope, subject, task)
  until ok
end

return guard
