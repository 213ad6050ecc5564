---@side client
-- Music, and the sounds and shakes that the server asks for in effects.lua.
local clock = require("clock")

local MUSIC_VOLUME = 0.5

-- Asking for the track that is playing does not restart it.
task.spawn(function()
  while true do
    sound.music(clock.is_night() and "music/night" or "music/day", { volume = MUSIC_VOLUME, fade = 3 })
    task.wait(1)
  end
end)

net.on("sound", function(name, position)
  sound.play(name, { position = position })
end)

net.on("shake", function(strength)
  camera.shake(strength, 0.3)
end)
