-- What a client has to tell the server. It goes out when the host's call ends.
local entry = require("entry")
local host = require("host")
local records = require("sync.records")

local uplink = {}

local outbox = {}

local function flush()
  local list = outbox
  outbox = {}
  host.send(list)
end

function uplink.append(group)
  records.append(outbox, group)
  entry.later(flush)
end

function uplink.post(...)
  records.post(outbox, ...)
  entry.later(flush)
end

return uplink
