-- The functions that the host calls on either side. Each is one crossing.
local crossing = require("crossing")
local entry = require("entry")
local loading = require("packs.loading")
local resources = require("packs.resources")

local side = {}

--- Adds functions of a module to those that the host may call.
function side.offer(module, names)
  for name in string.gmatch(names, "%S+") do side[name] = entry.wrap(module[name]) end
end

side.offer(loading, "begin arrange open unload replace run_each compile expect settle")
side.offer(loading, "announce forgive reloaded")
side.offer(crossing, "eval emit get set invoke release")
side.offer(resources, "install")

return side
