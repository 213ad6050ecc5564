-- Anyone with a `talk` method stops, turns and talks when a player presses "interact" beside them.
-- world.extend gives a new method to every entity, or every player; the quest uses these.
local effects = require("effects")

local EARSHOT = 4 -- walk farther off than this, and the talk is over

local talks = {} -- each player's latest, as a task

local function begin_talk(player, npc)
  if talks[player] then talks[player]:cancel() end
  effects.sound("talk", npc)
end

--- Holds the NPC's attention while `dialogue` runs. Gives its result, or nothing if the player walks off.
world.extend("entity", "converse", function(npc, player, dialogue)
  -- A newer action interrupts an older one, so the NPC's own walk carries on when this is over.
  return task.race(
    dialogue,
    function() npc:follow(player, { distance = EARSHOT }) end,
    function() npc:look_at(player, { hold = true }) end,
    function() task.wait_until(function() return npc:distance_to(player) > EARSHOT end) end
  )
end)

--- Says one line to a player, without waiting for it.
world.extend("entity", "tell", function(npc, player, text)
  talks[player] = npc:async(function() npc:converse(player, function() npc:say(text) end) end)
end)

--- Waits until the player speaks to this NPC, whose own `talk` is skipped for once.
world.extend("player", "wait_to_greet", function(player, npc)
  local greeted = false
  local listener = events.on("interact", function(who, whom)
    if who ~= player or whom ~= npc then return end
    greeted = true
    return events.CANCEL
  end, { priority = 1 })
  task.defer(function() listener:cancel() end)
  task.wait_until(function() return greeted end)
  listener:cancel()
  begin_talk(player, npc)
end)

events.on("interact", function(player, npc)
  if not npc.talk then return end
  begin_talk(player, npc)
  talks[player] = npc:async(function() npc:converse(player, function() npc:talk(player) end) end)
end)
