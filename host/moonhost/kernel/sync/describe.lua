-- Writes the records that tell a client about the world. sync/mirror.lua reads them.
local blocks = require("world.blocks")
local body = require("world.body")
local buffer = require("buffer")
local kinds = require("world.kinds")
local records = require("sync.records")
local shared = require("sync.shared")

local describe = {}

local X, Y, VX, VY, FACE_X, FACE_Y, ID = body.X, body.Y, body.VX, body.VY, body.FACE_X, body.FACE_Y, body.ID
local post = records.post
local BLOCK_FIELDS = { solid = true, model = true, ground = true, color = true }

describe.ROW = 7 -- numbers for each body that moved: id, x, y, vx, vy and the direction that it faces
local ROW = describe.ROW

local function pick(source, names, into)
  for name in pairs(names) do
    if source[name] ~= nil and records.is_portable(source[name]) then into[name] = source[name] end
  end
  return into
end

local function kind_fields(kind)
  local fields = pick(kind.fields, kind.shared_set, pick(kind.fields, body.STORED, {}))
  fields.extends = kind.parent and kind.parent.name
  return fields
end

local function block_fields(block)
  return pick(block.fields, BLOCK_FIELDS, {})
end

local function catalog(list, record, entries, fields_of, told)
  for _, entry in ipairs(entries) do
    if entry.fields and told[entry] ~= entry.edition then
      told[entry] = entry.edition
      post(list, record, entry.id, entry.pack.name, string.match(entry.name, ":(.*)"), fields_of(entry))
    end
  end
end

--- The kinds and block types that differ from what `told` remembers.
function describe.definitions(list, told)
  catalog(list, "kind", kinds.catalog.list, kind_fields, told)
  catalog(list, "block", blocks.types, block_fields, told)
end

function describe.climate(list, place)
  post(list, "climate", place.weather, place.time_set, place.ticks, place.paused)
end

function describe.chunk(list, chunk)
  local ids = {}
  for index = 1, blocks.SIZE ^ 2 do ids[index] = chunk.ids[index] end
  post(list, "chunk", chunk.column, chunk.row, ids)
end

--- Introduces bodies. Their fields follow separately, as those may refer to each other.
function describe.arrivals(list, bodies)
  local rows = {}
  for index, self in ipairs(bodies) do rows[index * 2 - 1], rows[index * 2] = self[ID], self.kind.id end
  if rows[1] then post(list, "arrivals", rows) end
end

function describe.fields(list, self)
  local fields = self.own and pick(self.own, body.STORED, {}) or {}
  shared.add(self, fields)
  if self.player then fields.name, fields.team = self.own.name, self.own.team end
  post(list, "fields", self[ID], fields, self.killed, self.look)
end

function describe.has_fields(self)
  return self.own or self.seen or self.look
end

--- Fills `rows` with the bodies whose motion differs from `sent`, which has a row for each slot. Gives the size.
function describe.motion(rows, bodies, sent)
  local out, last, size = buffer.reserve(rows, bodies.count * ROW), buffer.reserve(sent, (bodies.count + 1) * ROW), 0
  for slot = 1, bodies.count do
    local self, at = bodies[slot], slot * ROW
    if self then
      local id, x, y, vx, vy = self[ID], self[X], self[Y], self[VX], self[VY]
      local face_x, face_y = self[FACE_X], self[FACE_Y]
      if last[at + 2] ~= x or last[at + 3] ~= y or last[at + 4] ~= vx or last[at + 5] ~= vy
        or last[at + 6] ~= face_x or last[at + 7] ~= face_y or last[at + 1] ~= id then
        last[at + 1], last[at + 2], last[at + 3], last[at + 4] = id, x, y, vx
        last[at + 5], last[at + 6], last[at + 7] = vy, face_x, face_y
        out[size + 1], out[size + 2], out[size + 3], out[size + 4] = id, x, y, vx
        out[size + 5], out[size + 6], out[size + 7] = vy, face_x, face_y
        size = size + ROW
      end
    else
      last[at + 1] = 0
    end
  end
  return size
end

return describe
