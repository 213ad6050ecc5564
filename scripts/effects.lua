---@side server
-- The server has no screen or speakers, so it asks the clients. client/effects.main.lua answers.

local effects = {}

--- Plays a sound for everyone: from an entity's place, if one is given.
function effects.sound(name, entity)
  net.broadcast("sound", name, entity and { x = entity.x, y = entity.y })
end

function effects.shake(player, strength)
  net.send(player, "shake", strength)
end

--- Takes what `tr` takes. The player's client puts it into their language.
function effects.banner(player, key, ...)
  net.send(player, "banner", tr.later(key, ...))
end

return effects
