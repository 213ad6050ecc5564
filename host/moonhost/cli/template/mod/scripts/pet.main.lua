-- A pet for each player. Put this mod's folder in a game's mods/, even while the game runs.
-- Then edit this file and save it: the pet changes as you play.

-- `state` is this mod's own saved table. What a top level puts in it is only a default.
state.greetings = 0

-- Other packs know this kind as "<this mod's name>:pet", so it cannot clash with theirs.
-- For a picture in place of a square, save resources/textures/pet.png and add `model = "pet"`.
world.define("pet", {
  color = "#7fd6e8",
  width = 0.4,
  height = 0.4,
  speed = 4,

  -- A behaviour runs over and over. Its actions take time, and it waits at each until that is done.
  behaviour = function(self)
    if self:distance_to(self.owner) > 2 then
      self:go(self.owner, { distance = 1 })
    elseif math.random() < 0.2 then
      state.greetings = state.greetings + 1
      self:say("Hello, " .. self.owner.name .. "! That makes " .. state.greetings .. ".")
    else
      self:wander({ radius = 1.5 })
    end
    task.wait(0.3)
  end,
})

local function give_pet(player)
  -- The key makes sure of one pet for each player, however often this is called.
  world.get_or_spawn(player.name, "pet", player.x, player.y, { owner = player })
end

events.on("player_join", give_pet)

-- For the players who are there already when the mod is added.
events.on("start", function()
  for _, player in ipairs(world.players()) do give_pet(player) end
end)
