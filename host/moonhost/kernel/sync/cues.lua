-- Things that an entity shows for a while. The server notes them for its clients; a client keeps them in
-- `body.cues` for the view: {animation = {name, tick}, say = {text, until_tick}, emote = {name, until_tick},
-- look = {texture, animations, emotions}, jumped = tick}.
local body = require("world.body")
local context = require("context")
local object = require("object")
local presence = require("world.presence")
local records = require("sync.records")

local cues = {}

local APPLY = {}

function APPLY.animation(shown, name) shown.animation = name and { name = name, tick = context.tick } end
function APPLY.damage(shown) APPLY.animation(shown, "hurt") end
function APPLY.say(shown, text, ticks) shown.say = { text = text, until_tick = context.tick + ticks } end
function APPLY.emote(shown, name, ticks) shown.emote = { name = name, until_tick = context.tick + ticks } end
function APPLY.look(shown, look) shown.look = look end
function APPLY.jumped(shown) shown.jumped = context.tick end

function cues.apply(self, what, ...)
  self.cues = self.cues or {}
  APPLY[what](self.cues, ...)
end

function cues.show(self, what, first, second)
  if context.side == "client" then return cues.apply(self, what, first, second) end
  local journal = self.dimension.journal
  if what == "look" then return presence.changed(self) end -- it lasts, so it goes with the fields
  if not journal or self.absent then return end
  if what == "damage" and select(2, object.record(second)) ~= "entity" then second = nil end
  records.post(journal.cues, "cue", self[body.ID], what, first, second)
end

return cues
