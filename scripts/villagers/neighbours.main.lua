-- The farmer and the child. Copy one to make a villager of your own. Their lines are in resources/lang.
local places = require("village.places")

local function chat(self)
  self.chats = self.chats + 1
  self:say(tr(world.weather() == "rain" and self.rain_line or self.lines[(self.chats - 1) % #self.lines + 1]))
end

world.define("farmer", {
  extends = "villager",
  model = "farmer",
  home = "cottage",
  haunts = { "field", "field", "yard" },
  lines = { "farmer.hens", "farmer.pelts", "farmer.bandits" },
  rain_line = "farmer.rain",
  chats = 0,
  talk = chat,
})

world.define("child", {
  extends = "villager",
  model = "child",
  speed = 3,
  roam = 3,
  home = "south_cottage",
  haunts = { "campfire", "pond", "square" },
  lines = { "child.guard", "child.courage", "child.bell" },
  rain_line = "child.rain",
  chats = 0,
  talk = chat,
})

world.get_or_spawn("farmer", "farmer", places.field.x, places.field.y)
world.get_or_spawn("child", "child", places.campfire.x, places.campfire.y)
