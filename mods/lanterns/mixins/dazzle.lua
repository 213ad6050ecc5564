-- The guard opens each fight by raising his lantern, which stops the wolves in their tracks. F2 switches this off.

local RANGE = 8
local SECONDS = 2

local function stand_dazzled(wolf)
  wolf:emote("fear")
  task.wait(1)
end

-- "guard.fight" is a method in the game's scripts/guard.main.lua.
mixin.before("guard.fight", function(guard)
  guard:async(function() guard:say(tr("dazzle")) end)
  for _, wolf in ipairs(world.query_circle(guard.x, guard.y, RANGE, "wolf")) do
    local dazzle = wolf:take_over(stand_dazzled) -- in place of its `behaviour`
    wolf.timer:after(SECONDS, function() dazzle:cancel() end)
  end
end)
