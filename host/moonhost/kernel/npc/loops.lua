-- Tasks that go round for as long as their entity lasts.
local budget = require("sandbox.budget")
local context = require("context")
local guard = require("guard")
local problems = require("problems")
local scheduler = require("time.scheduler")
local scope = require("scope")

local loops = {}

-- An error ends only its round. `round`, if there is one, owns what the round set up.
local function go_round(face, round)
  local task = context.task
  while true do
    local began = context.tick
    if guard.may_run(task.pack, task.fn) then
      local ok, problem = xpcall(task.fn, problems.describe, face)
      if not ok then
        problems.failed(task.pack, problem, task.fn)
        scheduler.drop_waits(task)
      end
      scheduler.run_deferred(task)
    end
    if context.tick == began then scheduler.sleep(1) end
    if round then
      scope.clear(round)
      if task.children then scope.clear(task.children) end
    end
    budget.next(task.pack.account)
  end
end

--- Makes a task that calls `fn(entity)` again and again, at most once a tick.
function loops.new(self, fn, keeper)
  local task = scheduler.new(fn, { keeper = keeper, subject = self, run = go_round })
  task.loops = true
  return task
end

--- Starts a kind's `behaviour` on the next tick. Gives the scope that ends it.
function loops.behaviour(self, fn, pack, activation)
  local whole = scope.new(activation)
  local round = scope.new(whole)
  local outer_pack, outer_scope, outer_task = context.pack, context.scope, context.task
  context.pack, context.scope, context.task = pack, whole, false
  local task = loops.new(self, fn)
  context.pack, context.scope, context.task = outer_pack, outer_scope, outer_task
  task.home = round
  scheduler.begin_next_tick(task, self.entity, round)
  return whole
end

return loops
