-- Wolves come out of the woods at night, hunt, and go back at dawn. One that falls leaves a pelt.
local clock = require("clock")
local effects = require("effects")
local places = require("village.places")

local FIRST_NIGHT = 4 -- wolves; each night brings one more
local MOST = 9
local SPEED = 3.8
local SIGHT = 8
local PREY = { "player", "guard", "chicken" }
local DENS = { "east_woods", "west_woods", "south_woods" }

state.wolves_to_come = 0

local function find_prey(self)
  for _, prey in ipairs(world.closest(self.x, self.y, SIGHT, PREY, 4)) do
    if not (prey.dead or prey.retreating or prey.spared) then return prey end
  end
end

local function hunt(self)
  local prey = find_prey(self)
  if not prey then
    if self:distance_to(places.square) > 6 then self:go(places.square) else self:wander() end
  elseif self:attack(prey) then
    task.wait(0.5)
  end
end

world.define("wolf", {
  model = "wolf",
  width = 0.7,
  height = 0.6,
  solid = true,
  interactive = false,
  speed = SPEED,
  hp = 4,
  hostile = true, -- a companion on guard attacks it
  attack_damage = 1,
  cooldown = 1.5,
  knockback = 0.3,
  attack_sound = "wolf_bite",

  behaviour = function(self)
    if clock.is_night() then
      self:async(hunt, { timeout = 1.5 }):await() -- then it looks round for nearer prey
    else
      self:go(places[self.den or DENS[1]], { distance = 1 })
      self:remove()
    end
  end,
})

world.define("pelt", {
  model = "pelt",
  layer = -1,
  gatherable = true, -- by a companion
  interactive = false,

  -- Called when another entity begins to overlap this one.
  touch = function(self, other)
    if not other:is("player") then return end
    other.pelts = other.pelts + 1
    effects.sound("pickup", self)
    self:remove()
  end,
})

events.on("dusk", function()
  state.wolves_to_come = math.min(FIRST_NIGHT + clock.day() - 1, MOST)
  for _, pelt in ipairs(world.entities("pelt")) do pelt:remove() end
  effects.sound("wolf_howl")
end)

events.on("hour", function(_, is_night)
  if not is_night or state.wolves_to_come == 0 then return end
  local den = DENS[state.wolves_to_come % #DENS + 1]
  world.spawn("wolf", places[den].x, places[den].y, { den = den })
  state.wolves_to_come = state.wolves_to_come - 1
end)

events.on("death", function(entity, killer)
  if entity:is("wolf") then
    world.spawn("pelt", entity.x, entity.y)
  elseif killer and killer.kind == "wolf" then
    effects.sound("wolf_howl", killer)
    killer:async(function() killer:play("howl") end)
  end
end)
