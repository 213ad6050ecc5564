-- The functions that the host calls on a client.
local input = require("players.input")
local mirror = require("sync.mirror")
local place = require("client.place")
local repl = require("console.repl")
local scene = require("client.scene")
local side = require("side")
local simulation = require("simulation")
local uplink = require("sync.uplink")
local voices = require("client.voices")

local client = {}

local SOUND_RANGE = 20

function mirror.on_sound(name, x, y)
  voices.start({ name = name, volume = 1, loop = false, range = SOUND_RANGE, place = place.point(x, y, "sound") }, 0)
end

--- Takes in an update from the server and, if the server has ticked, ticks too.
function client.update(world, size, personal, ticked)
  if ticked then simulation.advance_clocks() end
  mirror.apply(world, size, personal)
  if not ticked then return end
  input.begin_tick()
  mirror.announce()
  simulation.step()
  scene.tick()
end

function client.answer(index)
  local question = mirror.question
  if not (question and question.choices[index]) then return false end
  uplink.post("answer", question.id, index)
  mirror.question = false
  return true
end

side.offer(client, "update answer")
side.offer(repl, "evaluate complete_lua")
side.offer(input, "key point force is_bound")
side.motion = mirror.motion

return side
