-- Anyone with a `talk` method stops, turns and talks when a player presses "interact" beside them.
local effects = require("effects")

local EARSHOT = 4 -- walk farther off than this, and the talk is over

local talks = {} -- each player's latest, as a task

events.on("interact", function(player, npc)
  if not npc.talk then return end
  if talks[player] then talks[player]:cancel() end
  effects.sound("talk", npc)

  -- A newer action interrupts an older one, so the NPC's own walk carries on when this is over.
  talks[player] = npc:async(function()
    task.race(
      function() npc:talk(player) end,
      function() npc:follow(player, { distance = EARSHOT }) end,
      function() npc:look_at(player, { hold = true }) end,
      function() task.wait_until(function() return npc:distance_to(player) > EARSHOT end) end
    )
  end)
end)
