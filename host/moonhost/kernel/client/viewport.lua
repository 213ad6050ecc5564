-- How the world maps to the screen in the frame being drawn, or else in the last one.
local viewport = {
  width = 0, height = 0, -- of the screen, in pixels
  tile = 1, -- texture pixels in a world unit
  natural = 1, -- screen pixels in a world unit, before the camera's zoom
  unit = 1, -- and after it
  x = 0, y = 0, -- the screen pixel of the world's origin: whole numbers, so that tiles and sprites move as one
  blend = 1, -- how far the frame is from the previous tick to the latest
  tick = 0, -- the frame's time, in ticks with a fraction
}

function viewport.configure(width, height, tile, zoom)
  viewport.width, viewport.height, viewport.tile = width, height, tile
  viewport.natural, viewport.unit = tile * zoom, tile * zoom
end

--- The nearest whole pixel to a length in world units.
function viewport.pixels(length)
  return math.floor(length * viewport.unit + 0.5)
end

return viewport
