-- The `bit` library: LuaJIT's own, or the same signed 32-bit results from Lua 5.2's bit32.
local guards = require("sandbox.guards")

local bits = {}

if jit then
  for name, operation in pairs(bit) do
    bits[name] = operation
  end
else
  local ROUNDER = 2 ^ 52 + 2 ^ 51 -- adding it rounds to the nearest whole number, as LuaJIT does

  local function unsigned(value, position, name)
    local number = (guards.number(value, position, name) + ROUNDER - ROUNDER) % 2 ^ 32
    return number == number and number or 0
  end

  local function signed(number)
    return number >= 2 ^ 31 and number - 2 ^ 32 or number
  end

  for _, name in ipairs({ "band", "bor", "bxor" }) do
    local combine = bit32[name]
    bits[name] = function(first, ...)
      local result, count = unsigned(first, 1, name), select("#", ...)
      if count == 1 then
        return signed(combine(result, unsigned(..., 2, name)))
      end
      local others = { ... }
      for index = 1, count do
        result = combine(result, unsigned(others[index], index + 1, name))
      end
      return signed(result)
    end
  end

  for name, shift in pairs({
    lshift = bit32.lshift, rshift = bit32.rshift, arshift = bit32.arshift, rol = bit32.lrotate, ror = bit32.rrotate,
  }) do
    bits[name] = function(value, count)
      return signed(shift(unsigned(value, 1, name), unsigned(count, 2, name) % 32))
    end
  end

  function bits.tobit(value)
    return signed(unsigned(value, 1, "tobit"))
  end

  function bits.bnot(value)
    return signed(bit32.bnot(unsigned(value, 1, "bnot")))
  end

  function bits.bswap(value)
    local number, swapped = unsigned(value, 1, "bswap"), 0
    for offset = 0, 24, 8 do
      swapped = swapped * 256 + bit32.extract(number, offset, 8)
    end
    return signed(swapped)
  end
end

function bits.tohex(value, digits)
  digits = guards.integer(digits, 2, "tohex", 8)
  local text = string.format(digits < 0 and "%08X" or "%08x", bits.tobit(value) % 2 ^ 32)
  return string.sub(text, 9 - math.min(math.abs(digits), 8))
end

return bits
