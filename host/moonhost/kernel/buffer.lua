-- Flat arrays of numbers: FFI arrays on LuaJIT and plain tables elsewhere, used by the same code.
-- FFI arrays have no bounds checks, so an index must never come unchecked from a script.
local buffer = {}

local ffi = jit and require("ffi")

local function zeros(last)
  local array = {}
  for index = 1, last do array[index] = 0 end
  return array
end

--- Zeroed whole numbers below 65,536, at the indices 1 to `count`.
function buffer.shorts(count)
  return ffi and ffi.new("uint16_t[?]", count + 1) or zeros(count)
end

--- A growing array of doubles, from `data[1]` on, that the host reads or writes in one crossing.
--- With `whole` it holds 32-bit integers instead.
function buffer.new(whole)
  local new = { capacity = -1, whole = whole }
  buffer.reserve(new, 0)
  return new
end

--- Makes room for `count` numbers, keeping those that are there, and gives the array.
function buffer.reserve(self, count)
  if count > self.capacity then
    local capacity = math.max(count, self.capacity * 2)
    if ffi then
      local data = ffi.new(self.whole and "int32_t[?]" or "double[?]", capacity + 1)
      if self.data then ffi.copy(data, self.data, ffi.sizeof(self.data)) end
      self.data, self.address = data, tonumber(ffi.cast("uintptr_t", data + 1))
    else
      self.data = self.data or {}
      for index = #self.data + 1, capacity do self.data[index] = 0 end
    end
    self.capacity = capacity
  end
  return self.data
end

return buffer
