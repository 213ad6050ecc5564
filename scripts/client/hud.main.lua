---@side client
-- Hearts, belongings, the time and the goal. "draw_ui" is in pixels.
local clock = require("clock")
local goal = require("goal")
local style = require("client.style")

local MARGIN = 14
local BELONGINGS = { { "pelts", "pelt" }, { "coins", "ui/coin" }, { "bread", "bread" } } -- a field and its picture

local function icon(name, x, y)
  draw.set_color(1, 1, 1)
  draw.sprite(name, x, y, { scale = 3 })
end

local function text(words, x, y, size, color)
  draw.set_color(color)
  draw.set_font(nil, size)
  draw.print(words, x, y)
end

local function draw_player(player, x, y)
  style.panel(x, y, math.max(player.max_hp * 37, 222) + 24, 90)
  for heart = 1, player.max_hp do
    icon(heart <= player.hp and "ui/heart" or "ui/heart_empty", x + heart * 37 - 6, y + 25)
  end
  for index, item in ipairs(BELONGINGS) do
    icon(item[2], x + index * 76 - 44, y + 65)
    text(player[item[1]], x + index * 76 - 19, y + 55, 19, style.CREAM)
  end
end

local function draw_time(player, x, y)
  local night = clock.is_night()
  style.panel(x, y, 250, 64)
  icon(night and "ui/moon" or "ui/sun", x + 32, y + 32)
  local time = ("%02d:00"):format(math.floor(clock.hour()))
  text(tr(night and "hud.night" or "hud.day", clock.day(), time), x + 62, y + 10, 20, style.CREAM)
  local of_goal = player.nights <= goal.NIGHTS and " / " .. goal.NIGHTS or ""
  text(tr("hud.survived", player.nights .. of_goal), x + 62, y + 37, 15, style.GOLD)
end

events.on("draw_ui", function()
  local player = world.local_player()
  if not player then return end
  local width = draw.size()
  draw_player(player, MARGIN, MARGIN)
  draw_time(player, width - MARGIN - 250, MARGIN)
end)
