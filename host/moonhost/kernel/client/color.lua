-- Colours as scripts give them: "#rrggbb", a CSS name, or {red, green, blue, alpha} from 0 to 1.
local check = require("check")
local host = require("host")
local problems = require("problems")

local color = {}

local floor, max, min, rawget, type = math.floor, math.max, math.min, rawget, type
local MAX_KNOWN, MAX_NAME, MAX_MISSPELT = 4096, 40, 32
local FORMS = '"#rrggbb", a name such as "red", or {red, green, blue}'

local known, known_count = {}, 0

local function pack_name(name)
  local packed = known[name]
  if packed == nil and #name <= MAX_NAME then
    if known_count == MAX_KNOWN then known, known_count = {}, 0 end
    packed = host.parse_color(name) or false
    known[name], known_count = packed, known_count + 1
  end
  return packed
end

local function byte(part)
  return type(part) == "number" and part == part and floor(max(0, min(part, 1)) * 255 + 0.5)
end

--- Gives a colour as the number 0xRRGGBBAA, and something false for any other value.
function color.pack(value)
  if type(value) == "string" then return pack_name(value) end
  if type(value) ~= "table" then return nil end
  local red, green, blue = byte(rawget(value, 1)), byte(rawget(value, 2)), byte(rawget(value, 3))
  return red and green and blue and ((red * 256 + green) * 256 + blue) * 256 + (byte(rawget(value, 4)) or 255)
end

--- Gives a script's argument, packed.
function color.check(value, what)
  return color.pack(value) or check.expected(what, FORMS, value)
end

local misspelt, misspelt_count = {}, 0

--- The `color` of an entity or block of this kind, packed, or else `default`. A name that is no colour is reported.
function color.of(value, default, kind)
  local packed = color.pack(value)
  if packed or type(value) ~= "string" then return packed or default end
  if not misspelt[value] and misspelt_count < MAX_MISSPELT then
    misspelt_count = misspelt_count + 1
    misspelt[value] = {
      message = string.format("the color of '%s' must be %s, not %s", kind.label, FORMS, check.show(value)),
    }
  end
  if misspelt[value] then problems.report(kind.pack, misspelt[value]) end
  return default
end

--- The four parts of a packed colour, from 0 to 1.
function color.parts(packed)
  return floor(packed / 2 ^ 24) / 255, floor(packed / 2 ^ 16) % 256 / 255, floor(packed / 256) % 256 / 255,
    packed % 256 / 255
end

return color
