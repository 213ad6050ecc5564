-- The bandits as a fraction: each team has a reputation with them. mixins/truce.lua acts on it.
local fractions = require("fractions")

local bandits = { FEUD = -50, WARY = 0, FRIENDS = 50 }

fractions.define("bandits", { name = "bandits.name", reputation = bandits.WARY, min = -100, max = 100 })

function bandits.are_friends_of(team)
  return team:fraction("bandits").reputation >= bandits.FRIENDS
end

return bandits
