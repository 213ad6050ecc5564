-- The blocks in view. The host keeps a picture of each chunk's still, flat tiles; the blocks that
-- are animated or that stand up go into each frame's batch, with the entities.
local batch = require("client.batch")
local blocks = require("world.blocks")
local buffer = require("buffer")
local catalog = require("world.catalog")
local color = require("client.color")
local context = require("context")
local models = require("client.models")
local viewport = require("client.viewport")

-- A row of `chunks` is a sorted chunk's serial number and the pixel of its corner.
local tiles = { chunks = buffer.new() }

local ceil, floor = math.ceil, math.floor
local pixels = viewport.pixels
local SIZE, GROUND, RATE = blocks.SIZE, batch.GROUND, context.TICKS_PER_SECOND
local GREY = 0x808088ff
local MAX_PICTURE = 1024 -- pixels; a chunk that is wider on the screen has few enough tiles in view
local MARGIN = 8 -- blocks beyond the screen's edge whose pictures may reach into it

local looks, sorted, revision
local in_view, serial = {}, 0

function tiles.forget()
  looks, sorted, revision = {}, setmetatable({}, { __mode = "k" }), blocks.revision
end
tiles.forget()

local function describe(block)
  local fields = block.fields
  local model = fields.model and models.get(fields.model)
  local idle = model and model.animations.idle
  local fits = not model or model.reach <= viewport.tile / 2
  return {
    model = model,
    idle = idle,
    color = color.of(fields.color, GREY, block),
    still = fits and not (idle and #idle.frames > 1),
  }
end

local function look_of(id)
  local look = looks[id]
  if not look then
    local fields = blocks.types[id].fields
    look = describe(blocks.types[id])
    local ground = fields.ground and catalog.lookup(blocks.catalog, fields.ground, blocks.types[id].pack)
    look.stands, look.ground = fields.ground ~= nil, ground and describe(ground)
    looks[id] = look
  end
  return look
end

--- Scatters a model's variants so that no pattern shows. Every product stays exact in a double.
local function variant(model, x, y)
  local variants = model.variants
  if #variants == 0 then return model.frames end
  local mixed = (x * 7919 + y * 104729 + 12345) % 1000003
  mixed = (mixed * mixed + y * 31) % 999983
  return variants[1 + mixed * mixed % 1000003 % #variants]
end

--- Splits a chunk into two lists of look, x, y, stands: `still` for its picture, `live` for each frame.
local function sort(chunk, left, top)
  local still, live = {}, {}
  local function put(look, x, y, stands)
    local list = look.still and not stands and still or live
    local at = #list
    list[at + 1], list[at + 2], list[at + 3], list[at + 4] = look, x, y, stands
  end
  for cell = 0, SIZE * SIZE - 1 do
    local id = chunk.ids[cell + 1]
    if id ~= 0 then
      local look, x, y = look_of(id), left + cell % SIZE, top + floor(cell / SIZE)
      if look.ground then put(look.ground, x, y, false) end
      put(look, x, y, look.stands)
    end
  end
  serial = serial + 1
  sorted[chunk] = { version = chunk.version, serial = serial, still = still, live = live, x = left, y = top }
  return sorted[chunk]
end

--- Batches those of a list's blocks that show in an area whose corner is the world's pixel -dx, -dy.
local function show(list, dx, dy, width, height)
  local cell = ceil(viewport.unit)
  local half, scale, seconds = ceil(cell / 2), cell / viewport.tile, viewport.tick / RATE
  for at = 1, #list, 4 do
    local look, x, y, stands = list[at], list[at + 1], list[at + 2], list[at + 3]
    local model, left, top = look.model, pixels(x) + dx, pixels(y) + dy
    local reach = model and model.reach * scale + cell or cell
    if left > -reach and top > -reach and left < width + reach and top < height + reach then
      local feet, layer = stands and top + cell or 0, stands and 0 or GROUND
      if model then
        local frame = look.idle and models.frame(look.idle, seconds) or variant(model, x, y)
        batch.sprite(frame, false, scale, left + half, top + half, feet, layer)
      else
        batch.rectangle(look.color, left, top, cell, cell, feet, layer)
      end
    end
  end
end

local function picture_size()
  return ceil(viewport.unit * SIZE)
end

local function chunk_range(origin, length)
  return floor((-origin / viewport.unit - MARGIN) / SIZE), floor(((length - origin) / viewport.unit + MARGIN) / SIZE)
end

--- Batches the live blocks and lists the chunk pictures. Gives the count of numbers in `chunks`, and their width.
function tiles.gather(dimension)
  if revision ~= blocks.revision then tiles.forget() end
  local dx, dy, width, height, size = viewport.x, viewport.y, viewport.width, viewport.height, picture_size()
  local first_x, last_x = chunk_range(dx, width)
  local first_y, last_y = chunk_range(dy, height)
  local used = 0
  in_view = {}
  for cy = first_y, last_y do
    for cx = first_x, last_x do
      local chunk = blocks.chunk_at(dimension, cx, cy)
      if chunk then
        local lists = sorted[chunk]
        if not lists or lists.version ~= chunk.version then lists = sort(chunk, cx * SIZE, cy * SIZE) end
        local left, top = pixels(lists.x) + dx, pixels(lists.y) + dy
        if size > MAX_PICTURE then
          show(lists.still, dx, dy, width, height)
        elseif #lists.still > 0 and left > -size and top > -size and left < width and top < height then
          local data = buffer.reserve(tiles.chunks, used + 3)
          data[used + 1], data[used + 2], data[used + 3] = lists.serial, left, top
          used, in_view[lists.serial] = used + 3, lists
        end
        show(lists.live, dx, dy, width, height)
      end
    end
  end
  return used, size
end

--- Fills the batch with the picture of a chunk that `gather` has just listed.
function tiles.batch_picture(chunk_serial)
  local lists, size = in_view[chunk_serial], picture_size()
  batch.clear()
  show(lists.still, -pixels(lists.x), -pixels(lists.y), size, size)
  return batch.counts()
end

return tiles
