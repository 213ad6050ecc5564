-- Where each body in view was one tick ago, so that a frame can show it part of the way since.
local body = require("world.body")
local buffer = require("buffer")
local context = require("context")
local viewport = require("client.viewport")

local motion = {}

local abs = math.abs
local X, Y, VX, VY, FACE_X, ID, SLOT = body.X, body.Y, body.VX, body.VY, body.FACE_X, body.ID, body.SLOT
local TICK = 1 / context.TICKS_PER_SECOND
local JUMP = 4 -- a longer move in one tick is a jump, with no places in between

-- One row for each slot of the roster. SIDE is the last left or right that the body faced.
local OWNER, BEFORE_X, BEFORE_Y, LATEST_X, LATEST_Y, SIDE, ROW = 1, 2, 3, 4, 5, 6, 6
local rows = buffer.new()
local slots = 0
local watched = false -- a client that nobody draws keeps no history

function motion.watch()
  watched = true
end

function motion.tick()
  if not watched then return end
  local bodies = context.main.bodies
  slots = bodies.count
  local data = buffer.reserve(rows, (slots + 1) * ROW)
  for slot = 1, slots do
    local b, row = bodies[slot], slot * ROW
    if b then
      if data[row + OWNER] == b[ID] then
        data[row + BEFORE_X], data[row + BEFORE_Y] = data[row + LATEST_X], data[row + LATEST_Y]
      else
        data[row + OWNER], data[row + SIDE] = b[ID], 1
        data[row + BEFORE_X], data[row + BEFORE_Y] = b[X] - b[VX] * TICK, b[Y] - b[VY] * TICK
      end
      data[row + LATEST_X], data[row + LATEST_Y] = b[X], b[Y]
      if b[FACE_X] ~= 0 then data[row + SIDE] = b[FACE_X] end
    end
  end
end

--- Gives the body's move in the latest tick, and a number that is negative if it last faced left.
function motion.step(b)
  local data, slot = rows.data, b[SLOT]
  local dx, dy, side
  if slot and slot >= 1 and slot <= slots and data[slot * ROW + OWNER] == b[ID] then
    local row = slot * ROW
    dx, dy, side = b[X] - data[row + BEFORE_X], b[Y] - data[row + BEFORE_Y], data[row + SIDE]
  else
    dx, dy, side = b[VX] * TICK, b[VY] * TICK, b[FACE_X]
  end
  local cues = b.cues
  if b.absent or abs(dx) + abs(dy) > JUMP or cues and cues.jumped == context.tick then return 0, 0, side end
  return dx, dy, side
end

--- Where this frame shows the body.
function motion.position(b)
  local dx, dy = motion.step(b)
  local back = 1 - viewport.blend
  return b[X] - dx * back, b[Y] - dy * back
end

return motion
