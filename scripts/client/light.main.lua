---@side client
-- Dusk, night and warm lights. An entity glows if it shares a `light`: the glow's size, with `light_y` as its offset.
local clock = require("clock")
local map = require("village.map")

local DAY, SUNSET, NIGHT = { 1, 1, 1 }, { 0.95, 0.72, 0.62 }, { 0.45, 0.5, 0.76 }
local GLOW = 0.42

local fires, windows = { map.find("F", 0, -0.2), map.find("f", 0, -0.2) }, {}
for house in ("CHBG"):gmatch(".") do
  windows[#windows + 1] = map.find(house, -1.4, -0.55)
  windows[#windows + 1] = map.find(house, 1.4, -0.55)
end

local function mix(from, to, part)
  local color = {}
  for index = 1, 3 do color[index] = from[index] + (to[index] - from[index]) * part end
  return color
end

local function glow(x, y, size)
  draw.sprite("glow", x, y, { scale = size, smooth = true })
end

events.on("draw", function()
  local darkness = clock.darkness()
  if darkness == 0 then return end
  draw.set_blend_mode("multiply")
  draw.set_color(darkness < 0.4 and mix(DAY, SUNSET, darkness / 0.4) or mix(SUNSET, NIGHT, (darkness - 0.4) / 0.6))
  draw.rectangle("fill", camera.visible())

  -- A picture is scaled and tinted once for each size and colour, so both change in steps.
  draw.set_blend_mode("add")
  draw.set_color(1, 0.85, 0.6, GLOW * math.floor(darkness ^ 2 * 16) / 16)
  for _, fire in ipairs(fires) do glow(fire.x, fire.y, 1.3 + math.floor(2 * math.sin(world.time() * 9)) * 0.02) end
  for _, window in ipairs(windows) do
    glow(window.x, window.y, 0.45)
    glow(window.x, window.y, 0.2)
  end
  for _, entity in ipairs(world.entities()) do
    if entity.light and not entity.dead then
      local x, y = camera.drawn_at(entity)
      glow(x, y + (entity.light_y or 0), entity.light)
    end
  end
end)
