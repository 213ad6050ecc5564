-- string.format. Ordinary arguments go straight to the engine; the rest are formatted one at a time.
local base = require("sandbox.base")
local budget = require("sandbox.budget")
local guards = require("sandbox.guards")
local memo = require("sandbox.memo")
local stack = require("sandbox.stack")

local type, format, find, match, sub, rep = type, string.format, string.find, string.match, string.sub, string.rep
local SMALL, JIT = guards.SMALL, jit ~= nil

-- Each says whether both engines format a value alike, briefly and without calling a script.
local function is_text(value)
  if type(value) == "string" then
    return #value <= SMALL and (JIT or not find(value, "\0", 1, true))
  end
  return type(value) == "number" and value == value
end

local function is_signed(value)
  return type(value) == "number" and value > -2 ^ 63 and value < 2 ^ 63
end

local function is_unsigned(value)
  return type(value) == "number" and value >= 0 and value < 2 ^ 63
end

local function is_finite(value)
  return type(value) == "number" and value - value == 0
end

local function never()
  return false
end

local IS_ORDINARY = {
  s = is_text, q = never, c = never, d = is_signed, i = is_signed,
  o = is_unsigned, u = is_unsigned, x = is_unsigned, X = is_unsigned,
  e = is_finite, E = is_finite, f = is_finite, g = is_finite, G = is_finite,
}

-- A list of conversions, each with the literal text before it, and the text after the last as `tail`.
local plan_for = memo(function(template)
  local plan, position, literal = {}, 1, {}
  while true do
    budget.charge(5)
    local percent = find(template, "%", position, true)
    literal[#literal + 1] = sub(template, position, (percent or 0) - 1)
    if not percent then
      plan.tail = table.concat(literal)
      return plan
    end
    local spec, flags, width, precision, letter =
      match(sub(template, percent, percent + 12), "^(%%([-+ #0]*)(%d?%d?)(%.?%d?%d?)(.?))")
    position = percent + #spec
    if spec == "%%" then
      literal[#literal + 1] = "%"
    elseif not IS_ORDINARY[letter] or #flags > 5 or find(precision, "^%d") then
      stack.fail("invalid option '" .. spec .. "' to 'format'")
    else
      plan[#plan + 1] = {
        before = table.concat(literal), spec = spec, letter = letter, is_ordinary = IS_ORDINARY[letter],
        flags = flags, width = tonumber(width) or 0, precision = precision ~= "" and (tonumber(sub(precision, 2)) or 0),
      }
      literal = {}
    end
  end
end)

local function pad(text, conversion, filler)
  local missing = conversion.width - #text
  if find(conversion.flags, "-", 1, true) then
    return text .. rep(" ", missing)
  end
  return rep(filler or " ", missing) .. text
end

-- A negative number as its 64-bit two's complement, which Lua 5.2 refuses to work out.
local function complement(number, conversion)
  local letter = conversion.letter
  if letter ~= "x" and letter ~= "X" then
    return nil
  end
  number = math.ceil(number)
  local half = "%08" .. letter
  local digits = format(half .. half, math.floor(number / 2 ^ 32) % 2 ^ 32, number % 2 ^ 32)
  local prefix = find(conversion.flags, "#", 1, true) and "0" .. letter or ""
  return pad(prefix .. digits, conversion, prefix == "" and find(conversion.flags, "0", 1, true) and "0")
end

local function convert(conversion, value, position)
  local letter = conversion.letter
  if letter == "s" then
    local text = base.tostring(value)
    return pad(conversion.precision and sub(text, 1, conversion.precision) or text, conversion)
  elseif letter == "q" then
    return format("%q", guards.string(value, position, "format"))
  elseif letter == "c" then
    return pad(string.char(guards.integer(value, position, "format") % 256), conversion)
  end
  local number = guards.number(value, position, "format")
  if conversion.is_ordinary(number) then
    return format(conversion.spec, number)
  elseif conversion.is_ordinary == is_finite then
    local sign = number < 0 and "-" or number > 0 and match(conversion.flags, "[+ ]") or ""
    local text = sign .. (number ~= number and "nan" or "inf")
    return pad(find(letter, "%u") and string.upper(text) or text, conversion)
  elseif number > -1 and number < 0 then
    return format(conversion.spec, 0)
  end
  return is_signed(number) and complement(number, conversion)
    or guards.bad_argument(position, "format", "number has no integer representation for '%" .. letter .. "'")
end

local function piece_by_piece(plan, ...)
  local count, values, pieces, size = select("#", ...), { ... }, {}, #plan.tail
  for index, conversion in ipairs(plan) do
    if index > count then
      guards.bad_argument(index + 1, "format", "no value")
    end
    local text = convert(conversion, values[index], index + 1)
    pieces[2 * index - 1], pieces[2 * index] = conversion.before, text
    size = size + #conversion.before + #text
    guards.made(size)
  end
  pieces[#pieces + 1] = plan.tail
  return table.concat(pieces)
end

return function(template, ...)
  template = guards.string(template, 1, "format")
  local plan = plan_for(template)
  local count = #plan
  local a, b, c, d, e, f = ...
  -- Written out, because the JIT cannot compile a loop over `...`.
  if count <= 6 and #template <= SMALL
    and (count < 1 or plan[1].is_ordinary(a)) and (count < 2 or plan[2].is_ordinary(b))
    and (count < 3 or plan[3].is_ordinary(c)) and (count < 4 or plan[4].is_ordinary(d))
    and (count < 5 or plan[5].is_ordinary(e)) and (count < 6 or plan[6].is_ordinary(f)) then
    return format(template, a, b, c, d, e, f)
  end
  return piece_by_piece(plan, ...)
end
