-- The `os` library: clocks and dates only.
local guards = require("sandbox.guards")
local stack = require("sandbox.stack")

local dates = { clock = os.clock }

local LONGEST_FORMAT = 1000

function dates.difftime(later, earlier)
  return guards.number(later, 1, "difftime") - guards.number(earlier or 0, 2, "difftime")
end

local FIELDS = { "day", "month", "year", "hour", "min", "sec" }
local DEFAULTS = { hour = 12, min = 0, sec = 0 }

function dates.time(date)
  if date == nil then
    return os.time()
  elseif type(date) ~= "table" then
    guards.wrong_type(date, 1, "time", "table")
  end
  -- A copy, so that no metamethod runs inside the native call.
  local plain = { isdst = date.isdst }
  for _, field in ipairs(FIELDS) do
    plain[field] = tonumber(date[field]) or DEFAULTS[field]
      or stack.fail("field '" .. field .. "' missing in date table")
  end
  return os.time(plain)
end

function dates.date(format, time)
  format = guards.string(format or "%c", 1, "date")
  if #format > LONGEST_FORMAT then
    guards.bad_argument(1, "date", "the format is longer than " .. LONGEST_FORMAT .. " bytes")
  end
  -- Some C libraries end the process on a conversion that they do not know.
  for conversion in string.gmatch(format, "%%(.?)") do
    if not string.find(conversion, "[aAbBcCdDeFgGhHIjmMnprRStTuUVwWxXyYzZ%%]") then
      guards.bad_argument(1, "date", "invalid conversion specifier '%" .. conversion .. "'")
    end
  end
  return os.date(format, time)
end

return dates
