-- Turns a flat list into arrays that cross to the host as bytes, and back. Each string is kept once.
--
-- An entry is one 32-bit code: 4 times its payload, plus its sort.
local buffer = require("buffer")

local packing = {}

local WHOLE, STRING, NUMBER, CONSTANT = 0, 1, 2, 3
local LARGEST_WHOLE = 2 ^ 29 - 1
local FALSE, TRUE, INFINITY, MINUS_INFINITY, NAN, MINUS_ZERO = 0, 1, 2, 3, 4, 5
local MAX_TEXT = 9e8 -- bytes; SQLite's longest value is a little more

local type, huge = type, math.huge
local CONSTANTS = {
  [FALSE] = false, [TRUE] = true, [INFINITY] = huge, [MINUS_INFINITY] = -huge, [NAN] = 0 / 0, [MINUS_ZERO] = -1 / huge,
}

--- Empty arrays, for the host to fill.
function packing.new()
  return {
    codes = buffer.new(true), code_count = 0,
    numbers = buffer.new(), number_count = 0, -- finite ones only: LuaJIT would take some NaNs for pointers
    lengths = buffer.new(true), length_count = 0, text = "",
  }
end

local function pack_strings(packed, strings)
  local lengths, total = buffer.reserve(packed.lengths, #strings), 0
  for index = 1, #strings do lengths[index], total = #strings[index], total + #strings[index] end
  if total > MAX_TEXT then return nil, string.format("it holds over %d MB of text", MAX_TEXT / 1e6) end
  packed.length_count, packed.text = #strings, table.concat(strings)
  return packed
end

--- Gives the arrays, or nil and why not.
function packing.pack(list)
  local packed, size = packing.new(), #list
  local codes, strings, string_codes, string_count = buffer.reserve(packed.codes, size), {}, {}, 0
  local numbers, number_count = packed.numbers, 0
  for index = 1, size do
    local value = list[index]
    local kind = type(value)
    local code
    if kind == "string" then
      code = string_codes[value]
      if not code then
        string_count = string_count + 1
        code = string_count * 4 + STRING
        strings[string_count], string_codes[value] = value, code
      end
    elseif kind == "boolean" then
      code = (value and TRUE or FALSE) * 4 + CONSTANT
    elseif value == 0 and 1 / value < 0 then
      code = MINUS_ZERO * 4 + CONSTANT
    elseif value % 1 == 0 and value >= -LARGEST_WHOLE and value <= LARGEST_WHOLE then
      code = value * 4 + WHOLE
    elseif value > -huge and value < huge then
      number_count = number_count + 1
      buffer.reserve(numbers, number_count)[number_count], code = value, number_count * 4 + NUMBER
    else
      code = (value == huge and INFINITY or value == -huge and MINUS_INFINITY or NAN) * 4 + CONSTANT
    end
    codes[index] = code
  end
  packed.code_count, packed.number_count = size, number_count
  return pack_strings(packed, strings)
end

local function unpack_strings(packed, pace)
  local strings, lengths, text, used = {}, packed.lengths.data, packed.text, 0
  for index = 1, packed.length_count do
    local length = lengths[index]
    if length < 0 or used + length > #text then error("a string's length is wrong", 0) end
    strings[index], used = string.sub(text, used + 1, used + length), used + length
    pace()
  end
  return strings
end

--- Gives the flat list. The host has checked that the numbers are finite; the rest may be anything.
function packing.unpack(packed, pace)
  local list, strings = {}, unpack_strings(packed, pace)
  local codes, numbers, number_count = packed.codes.data, packed.numbers.data, packed.number_count
  for index = 1, packed.code_count do
    local code = codes[index]
    local sort = code % 4
    local value = (code - sort) / 4
    if sort == STRING then
      value = strings[value]
    elseif sort == CONSTANT then
      value = CONSTANTS[value]
    elseif sort == NUMBER then
      value = value >= 1 and value <= number_count and numbers[value] or nil
    end
    if value == nil then error("a code stands for no value", 0) end
    list[index] = value
  end
  return list
end

return packing
