-- The farmer and the child. Copy one to make a villager of your own.
local places = require("village.places")

local function chat(self)
  self.chats = self.chats + 1
  self:say(world.weather() == "rain" and self.rain_line or self.lines[(self.chats - 1) % #self.lines + 1])
end

world.define("farmer", {
  extends = "villager",
  name = "Farmer",
  model = "farmer",
  home = "cottage",
  haunts = { "field", "field", "yard" },
  lines = {
    "The wolves are after my hens. Keep them off tonight, will you?",
    "The baker pays good coin for a wolf's pelt.",
    "Волков бояться — в лес не ходить, as my grandmother used to say.",
  },
  rain_line = "Rain! Just what the pumpkins wanted.",
  chats = 0,
  talk = chat,
})

world.define("child", {
  extends = "villager",
  name = "Child",
  model = "child",
  speed = 3,
  roam = 3,
  home = "south_cottage",
  haunts = { "campfire", "pond", "square" },
  lines = {
    "The guard runs away when he is hurt. I saw him!",
    "They say that his courage is just a number in a file.",
    "When the bell rings I have to be in bed.",
  },
  rain_line = "Puddles!",
  chats = 0,
  talk = chat,
})

world.get_or_spawn("farmer", "farmer", places.field.x, places.field.y)
world.get_or_spawn("child", "child", places.campfire.x, places.campfire.y)
