-- A fraction's member and a team do not fight once the team's reputation reaches the member's `truce_at`.
-- Press F2 in the game to switch this off, and even the chief attacks on sight.
local fractions = require("fractions")

local function keeps_truce(member, other)
  local team = other.team or other.companion and other.companion.team
  return member.fraction and team and fractions.get(team, member.fraction).reputation >= member.truce_at
end

-- :find_target and :attack ask this. A hook that gives nothing leaves the answer as it was.
mixin.after("npc.can_target", function(_, npc, target)
  if keeps_truce(npc, target) or keeps_truce(target, npc) then return false end
end)
