-- What the camera follows and a sound comes from: a body, or a point in the same shape.
local body = require("world.body")
local check = require("check")
local object = require("object")
local rules = require("world.rules")

local place = {}

function place.point(x, y, what)
  return {
    [body.X] = rules.coordinate(x, what .. ": x"), [body.Y] = rules.coordinate(y, what .. ": y"),
    [body.VX] = 0, [body.VY] = 0,
  }
end

--- Checks a script's entity or {x = , y = }.
function place.check(value, what)
  local record, name = object.record(value)
  if name == "entity" then return record end
  if record or type(value) ~= "table" then check.expected(what, "an entity or {x = , y = }", value) end
  return place.point(rawget(value, "x"), rawget(value, "y"), what)
end

return place
