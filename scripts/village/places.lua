-- The spots that people walk to. Most are found from the map, so they move with it.
local map = require("village.map")

return {
  well = map.find("W", 1.4, 0.3),
  square = map.find("W", -1, 2),
  stall = map.find("S", -2.1, 0.6),
  campfire = map.find("F", -1.3, -0.4),
  pond = map.find("o", -4.5, 0),
  field = map.find("c", 6.2, 0),
  yard = map.find("C", 1, 2.4),

  cottage = map.find("C", 0, 1),
  bakery = map.find("B", 0, 1),
  guardhouse = map.find("G", 0, 1),
  south_cottage = map.find("H", 0, 1),

  east_road = map.find("G", 0, 2.6),
  market = map.find("S", -1, 2.2),
  west_road = map.find("C", 3, 3),

  stray = map.find("l", -1.5, 3),
  camp = map.find("f", -1, -1),
  camp_gate = map.find("f", -8, -0.5),

  west_woods = { x = map.left + 0.5, y = -1 },
  east_woods = { x = map.left + map.width - 0.5, y = -1 },
  south_woods = { x = 0, y = map.top + map.height - 0.5 },
}
