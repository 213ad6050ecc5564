-- Lamp posts, whose light heals at night. Move this mod's folder out of mods/ and back while you play.

-- The well is at (0, 0).
local POSTS = { { -3.5, -2.5 }, { 4.6, 1.6 }, { -11.6, -2.4 }, { 12.2, -2.4 }, { -1.6, 6.5 }, { 6.5, 10.4 } }
local HEALING_RANGE = 2.5

-- The game knows this kind as "lanterns:lamp_post". While the mod is away, its entities wait outside the world.
world.define("lamp_post", {
  model = "lamp_post",
  width = 0.3,
  height = 0.3,
  solid = true,
  interactive = false,
  light_y = -0.8,
  shared = { "light", "light_y" }, -- the game draws a glow for these
})

-- A patch changes one of the game's kinds for as long as this file is loaded: the guard gets a lantern.
world.patch("guard", { light = 0.8, shared = { "light" } })

for index, post in ipairs(POSTS) do world.get_or_spawn(index, "lamp_post", post[1], post[2]) end

local function heal_around(lamp)
  for _, player in ipairs(world.query_circle(lamp.x, lamp.y, HEALING_RANGE, "player")) do
    if not player.dead and player.hp < player.max_hp then
      player.hp = player.hp + 1
      player:emote("heart")
    end
  end
end

-- The game emits "hour", in scripts/days.main.lua.
events.on("hour", function(_, is_night)
  for _, lamp in ipairs(world.entities("lamp_post")) do
    lamp.model = is_night and "lamp_post_lit" or "lamp_post"
    lamp.light = is_night and 1.1
    if is_night then heal_around(lamp) end
  end
end)
