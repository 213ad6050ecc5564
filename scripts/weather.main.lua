-- Now and then, a shower. client/rain.main.lua draws it.

local RAIN_CHANCE = 0.08 -- in each dry hour
local SHOWER_HOURS = 4
local DRY_HOURS = 18 -- at least, at the start and after each shower

state.rain_hours = 0
state.dry_hours = DRY_HOURS

events.on("hour", function()
  if state.rain_hours > 0 then
    state.rain_hours = state.rain_hours - 1
  elseif state.dry_hours > 0 then
    state.dry_hours = state.dry_hours - 1
  elseif math.random() < RAIN_CHANCE then
    state.rain_hours, state.dry_hours = SHOWER_HOURS, DRY_HOURS
  end
  world.set_weather(state.rain_hours > 0 and "rain" or "clear")
end)
