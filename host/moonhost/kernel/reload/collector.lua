-- Collects a reload's garbage over the ticks that follow. Left to itself, the collector would let the heap triple
-- first, and then do its work in the middle of a later reload.
local collector = {}

local STEP_KB = 400 -- about a millisecond's work
local HASTE = 8 -- steps to take when reloads follow each other too closely for the ticks to keep up

local is_due = false

function collector.step()
  if is_due then is_due = not collectgarbage("step", STEP_KB) end
end

function collector.reloaded()
  for _ = 1, HASTE do collector.step() end
  is_due = true
end

return collector
