-- Sends each client the dimension that its player is in: all of it at first, then what changes.
-- The changes are written once for a dimension, however many clients are looking at it.
local body = require("world.body")
local buffer = require("buffer")
local catalog = require("world.catalog")
local describe = require("sync.describe")
local dimension = require("world.dimension")
local host = require("host")
local players = require("players.players")
local questions = require("players.questions")
local records = require("sync.records")
local roster = require("world.roster")
local shared = require("sync.shared")

local publish = {}

local post, ID = records.post, body.ID
local rows = buffer.new()
local told, told_at = {}, nil -- the editions of the definitions that clients have, and as of which change

--- Plays a sound at a place, for everyone who is in that dimension.
function publish.sound(place, name, x, y)
  if place.journal then post(place.journal.cues, "sound", name, x, y) end
end

local function new_journal()
  return { entered = {}, changed = {}, left = {}, chunks = {}, cues = {}, climate = false, sent = buffer.new() }
end

-- Empties one of the journal's sets into a list.
local function take(journal, name, order)
  local list = {}
  for member in pairs(journal[name]) do list[#list + 1] = member end
  if list[1] then journal[name] = {} end
  table.sort(list, order)
  return list
end

local function by_place(a, b)
  return a.row < b.row or a.row == b.row and a.column < b.column
end

local function is_in(self, place)
  return self.dimension == place and not self.absent
end

local function write_changes(list, place)
  local journal = place.journal
  if journal.climate then describe.climate(list, place) end
  journal.climate = false
  if next(journal.chunks) then
    for _, chunk in ipairs(take(journal, "chunks", by_place)) do describe.chunk(list, chunk) end
  end
  if next(journal.entered) then
    local arrivals = {}
    for _, self in ipairs(take(journal, "entered", roster.by_id)) do
      if is_in(self, place) then
        arrivals[#arrivals + 1] = self
        if describe.has_fields(self) then journal.changed[self] = true end
      end
    end
    describe.arrivals(list, arrivals)
  end
  if next(journal.changed) then
    for _, self in ipairs(take(journal, "changed", roster.by_id)) do
      if self.dimension == place then describe.fields(list, self) end
    end
  end
  if journal.cues[1] then
    records.append(list, journal.cues)
    journal.cues = {}
  end
  if next(journal.left) then
    for _, self in ipairs(take(journal, "left", roster.by_id)) do
      if not is_in(self, place) then post(list, "leave", self[ID], self.removed and self.killed) end
    end
  end
  return describe.motion(rows, place.bodies, journal.sent)
end

local function write_everything(list, place, sent)
  describe.definitions(list, {})
  post(list, "dimension", place.name)
  describe.climate(list, place)
  local chunks = {}
  for _, chunk in pairs(place.chunks) do chunks[#chunks + 1] = chunk end
  table.sort(chunks, by_place)
  for _, chunk in ipairs(chunks) do describe.chunk(list, chunk) end
  local bodies = roster.members(place.bodies)
  describe.arrivals(list, bodies)
  for _, self in ipairs(bodies) do
    if describe.has_fields(self) then describe.fields(list, self) end
  end
  return describe.motion(rows, place.bodies, sent)
end

local function send(clients, list, size, ticked)
  host.stage(list[1] ~= nil and list, rows, size)
  for _, client in ipairs(clients) do
    questions.publish(client)
    host.publish(client.id, client.outbox[1] ~= nil and client.outbox, ticked)
    if client.outbox[1] ~= nil then client.outbox = {} end
  end
end

local function publish_dimension(place, definitions, ticked)
  local regulars, newcomers = {}, {}
  for _, client in ipairs(players.clients) do
    if client.player.dimension == place then
      table.insert(client.place == place and regulars or newcomers, client)
      client.place = place
    end
  end
  if not (regulars[1] or newcomers[1]) then
    place.journal = false
    return
  end
  if not regulars[1] then place.journal = new_journal() end
  shared.look_for_changes(place)
  if regulars[1] then
    local list = {}
    records.append(list, definitions)
    for _, self in ipairs(definitions[1] and roster.members(place.bodies) or {}) do
      if self.seen then place.journal.changed[self] = true end -- its kind may have stopped sharing a field
    end
    send(regulars, list, write_changes(list, place), ticked)
  end
  if newcomers[1] then
    local list = {}
    send(newcomers, list, write_everything(list, place, regulars[1] and buffer.new() or place.journal.sent), ticked)
    if not regulars[1] then place.journal.changed = {} end
  end
end

--- Sends what is new. `ticked` says that a tick has passed, so that the clients tick too.
function publish.run(ticked)
  local definitions = {}
  if players.clients[1] and told_at ~= catalog.changes then
    told_at = catalog.changes
    describe.definitions(definitions, told)
  end
  for _, place in ipairs(dimension.list) do
    if place.journal or players.clients[1] then publish_dimension(place, definitions, ticked) end
  end
end

return publish
