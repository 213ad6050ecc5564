-- Fires timers by deadline, then in the order set. Deadlines are in ticks and need not be whole.
local budget = require("sandbox.budget")
local context = require("context")
local guard = require("guard")
local handle = require("handle")
local scope = require("scope")
local wheel = require("time.wheel")

local timers = {}

local floor, may_run = math.floor, guard.may_run
local waiting = wheel.new()
local QUEUED = -1 -- the `due` of a timer that is in this tick's heap

local function schedule(timer)
  local tick = wheel.whole(timer.deadline)
  wheel.add(waiting, timer, tick > context.tick and tick or context.tick + 1)
end

local function stop(timer)
  wheel.abandon(waiting, timer)
  timer.fn = false
end

local function hold(timer, held)
  if held and not timer.held_at then
    timer.held_at = context.tick
    wheel.abandon(waiting, timer)
  elseif timer.held_at and not held then
    local pause = context.tick - timer.held_at
    timer.start, timer.deadline, timer.held_at = timer.start + pause, timer.deadline + pause, nil
    schedule(timer)
  end
end

local Timer = { __index = { stop = stop, hold = hold } }

--- Calls `fn` every `seconds` (each tick for 0), `count` times or until it returns false.
function timers.start(seconds, fn, count, owner, keeper)
  local period = seconds * context.TICKS_PER_SECOND
  if period == 0 and count ~= 1 then period = 1 end
  local timer = setmetatable({
    fn = fn, pack = context.pack, subject = context.subject,
    -- A one-off timer continues the code that set it, so what it sets up has the same owner.
    -- Otherwise a timer that re-arms itself would double at each reload.
    home = count == 1 and context.scope or context.pack.scope,
    start = context.tick, period = period, deadline = context.tick + period, fired = 0, count = count,
    due = false, serial = false, scope = false, __index = false, __metatable = false,
  }, Timer)
  schedule(timer)
  scope.adopt(timer, owner, keeper)
  return timer
end

-- This tick's timers, as a binary heap; a timer that is faster than the tick goes back in.
local heap, deadlines, size = {}, {}, 0

local function sink(index, timer, deadline)
  while true do
    local child = index * 2
    if child > size then break end
    local earliest = deadlines[child]
    if child < size then
      local other = deadlines[child + 1]
      if other < earliest or other == earliest and heap[child + 1].serial < heap[child].serial then
        child, earliest = child + 1, other
      end
    end
    if deadline < earliest or deadline == earliest and timer.serial < heap[child].serial then break end
    heap[index], deadlines[index], index = heap[child], earliest, child
  end
  heap[index], deadlines[index] = timer, deadline
end

local function drop_first()
  local last, deadline = heap[size], deadlines[size]
  heap[size], size = false, size - 1
  if size > 0 then sink(1, last, deadline) end
end

local running_pack, running_fn

local function fire_due()
  local now = context.tick
  while size > 0 do
    local timer = heap[1]
    if timer.due ~= QUEUED then
      drop_first()
    else
      local fn, pack, fired = timer.fn, timer.pack, timer.fired + 1
      local deadline = timer.start + (fired + 1) * timer.period
      local tick = wheel.whole(deadline)
      local culprit = timer.culprit or fn
      local allowed = may_run(pack, culprit)
      timer.fired, timer.deadline = fired, deadline
      if fired == timer.count then
        drop_first()
        timer.due = false
        handle.cancel(timer)
      elseif tick > now then
        drop_first()
        wheel.add(waiting, timer, tick)
      elseif allowed then
        sink(1, timer, deadline)
      else -- a callback that is off has nothing to catch up on
        drop_first()
        timer.start = timer.start + now + 1 - deadline
        wheel.add(waiting, timer, now + 1)
      end
      if allowed then
        running_pack, running_fn = pack, culprit
        context.pack, context.scope, context.subject = pack, timer.home, timer.subject
        budget.next(pack.account)
        if tick <= now then budget.charge(1) end
        if fn(fn) == false then handle.cancel(timer) end
      end
    end
  end
end

local function failed()
  return running_pack, running_fn
end

function timers.run()
  local now = context.tick
  local bucket = wheel.take(waiting, now)
  if not bucket then return end
  for index = 1, #bucket do
    local timer = bucket[index]
    if timer.due == now then
      size = size + 1
      heap[size], deadlines[size], timer.due = timer, timer.deadline, QUEUED
    end
  end
  for index = floor(size / 2), 1, -1 do sink(index, heap[index], deadlines[index]) end
  guard.batch(fire_due, failed)
  running_fn = nil
end

return timers
