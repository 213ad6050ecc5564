-- The time of day. It is worked out from world.time(), so the server and the clients agree on it.

local SECONDS_AN_HOUR = 3.5
local START_HOUR = 9

local clock = { DAWN = 6, DUSK = 20 }

local function hours()
  return START_HOUR + world.time() / SECONDS_AN_HOUR
end

--- From 0 up to 24, with a fraction.
function clock.hour()
  return hours() % 24
end

--- Counts from 1, and goes up at dawn.
function clock.day()
  return math.floor((hours() - clock.DAWN) / 24) + 1
end

function clock.is_night()
  return clock.hour() >= clock.DUSK or clock.hour() < clock.DAWN
end

--- Moves the world's time on to the next time that it is this hour. For the server only.
function clock.skip_to(hour)
  world.set_time(world.time() + (hour - clock.hour()) % 24 * SECONDS_AN_HOUR + 1e-6) -- rounding must not stop short
end

--- From 0 by day to 1 at night; the change takes three hours.
function clock.darkness()
  local hour = clock.hour()
  local into_night = hour > 12 and hour - clock.DUSK or clock.DAWN - hour
  return math.max(0, math.min(into_night / 3 + 0.6, 1))
end

return clock
