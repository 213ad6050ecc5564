-- Things that are due at a tick, kept by tick, so that a tick costs only what is due in it.
-- A member is due when its `due` equals the tick: to take one out, change `due` and call `abandon`.
local context = require("context")

local wheel = {}

local ceil, huge = math.ceil, math.huge
local ROUNDING = 1e-7 -- 0.1 + 0.2 seconds must be 18 ticks, not 19
local MIN_SWEEP = 1024

function wheel.new()
  return { buckets = {}, size = 0, abandoned = 0 }
end

--- The first whole tick at or after a time given in ticks.
function wheel.whole(ticks)
  return ceil(ticks - ROUNDING)
end

--- How many ticks a wait lasts: at least one.
function wheel.ticks(seconds)
  local ticks = ceil(seconds * context.TICKS_PER_SECOND - ROUNDING)
  return ticks < 1 and 1 or ticks
end

function wheel.add(self, member, tick)
  member.due = tick
  if tick == huge then return end
  local bucket = self.buckets[tick]
  if bucket then
    bucket[#bucket + 1] = member
  else
    self.buckets[tick] = { member }
  end
  self.size = self.size + 1
end

--- Takes out the list for a tick, if there is one. It may hold members that are no longer due.
function wheel.take(self, tick)
  local bucket = self.buckets[tick]
  if bucket then self.buckets[tick], self.size = nil, self.size - #bucket end
  return bucket
end

local function sweep(self)
  local old = self.buckets
  self.buckets, self.size, self.abandoned = {}, 0, 0
  for tick, bucket in pairs(old) do
    local kept = {}
    for _, member in ipairs(bucket) do
      if member.due == tick and not kept[member] then
        kept[member] = true
        wheel.add(self, member, tick)
      end
    end
  end
end

--- Marks a member as no longer due. Sweeps now and then, so that far-off ones do not pile up.
function wheel.abandon(self, member)
  if not member.due then return end
  member.due = false
  self.abandoned = self.abandoned + 1
  if self.abandoned > MIN_SWEEP + self.size / 2 then sweep(self) end
end

return wheel
