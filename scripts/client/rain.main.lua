---@side client
-- Rain, which sets in and clears over a few seconds.

local DROPS = 130
local FADE_SECONDS = 2
local FALL_SPEED = 1.3 -- screens a second

local drops, strength = {}, 0
for index = 1, DROPS do drops[index] = { x = math.random(), y = math.random(), speed = 0.8 + math.random() * 0.4 } end

events.on("tick", function(dt)
  local change = world.weather() == "rain" and dt or -dt
  strength = math.max(0, math.min(strength + change / FADE_SECONDS, 1))
end)

events.on("draw", function()
  if strength == 0 then return end
  local left, top, width, height = camera.visible()
  draw.set_blend_mode("multiply")
  draw.set_color(0.74, 0.8, 0.9, strength)
  draw.rectangle("fill", left, top, width, height)

  draw.set_blend_mode("alpha")
  draw.set_color("#b4d2ea")
  draw.set_line_width(0.04)
  for index = 1, math.floor(DROPS * strength) do
    local drop = drops[index]
    local fallen = world.time() * FALL_SPEED * drop.speed * height
    local x = left + (drop.x * width - fallen * 0.2 - left) % width
    local y = top + (drop.y * height + fallen - top) % height
    draw.line(x, y, x - 0.08, y + 0.4)
  end
end)
