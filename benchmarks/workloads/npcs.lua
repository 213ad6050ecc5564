-- NPCs in 8 by 8 walled rooms, with a door in each wall.
local npcs = { strikes = 0, arrivals = 0 }

local ROOMS, ROOM, DOOR = 8, 16, 2
local SIDE, PREY = ROOMS * ROOM, 16

local function anywhere()
  local function along() return math.random(0, ROOMS - 1) * ROOM + 2 + math.random() * (ROOM - 3) end
  return along(), along()
end

local function somewhere()
  local x, y = anywhere()
  return { x = x, y = y }
end

local function hunt(enemy)
  return function(self)
    local target = self:find_target(2 * SIDE, enemy)
    if target and self:attack(target) then npcs.strikes = npcs.strikes + 1 end
  end
end

world.define_block("wall", { solid = true })
world.define("npc", { speed = 3, width = 0.7, height = 0.7, hp = 5 })
world.define("prey", { extends = "npc", speed = 2, hp = 1e9, behaviour = function(self) self:go(somewhere()) end })
world.define("hunter", { extends = "npc", behaviour = hunt("prey") })
world.define("red", { extends = "npc", behaviour = hunt("blue") })
world.define("blue", { extends = "npc", behaviour = hunt("red") })

events.on("death", function(fallen) world.spawn(fallen.kind, anywhere()) end)

local function build()
  for line = 0, SIDE, ROOM do
    for first = 0, SIDE - 1, ROOM do
      local door = (line == 0 or line == SIDE) and -DOOR or math.random(1, ROOM - DOOR)
      for offset = 0, ROOM do
        if offset < door or offset >= door + DOOR then
          world.place_block(line, first + offset, "wall")
          world.place_block(first + offset, line, "wall")
        end
      end
    end
  end
end

local function spawn(kind, count, fields)
  for _ = 1, count do
    local x, y = anywhere()
    world.spawn(kind, x, y, fields)
  end
end

--- chase: all hunt a few that keep travelling. battle: two armies, whose dead are replaced. rush: they stand.
function npcs.begin(scene, count, solid)
  build()
  local fields = { solid = solid }
  if scene == "chase" then
    spawn("prey", PREY)
    spawn("hunter", count, fields)
  elseif scene == "battle" then
    spawn("red", count / 2, fields)
    spawn("blue", count / 2, fields)
  else
    spawn("npc", count, fields)
  end
end

--- In the next tick, each asks for a path to a goal of its own, anywhere on the map.
function npcs.rush()
  timer.after(0, function()
    for _, npc in ipairs(world.entities("npc")) do
      npc:async(function(self)
        if self:go(somewhere()) then npcs.arrivals = npcs.arrivals + 1 end
      end)
    end
  end)
end

--- How many have not set off yet.
function npcs.waiting()
  local count = -npcs.arrivals
  for _, npc in ipairs(world.entities("npc")) do
    if npc.vx == 0 and npc.vy == 0 then count = count + 1 end
  end
  return count
end

return npcs
