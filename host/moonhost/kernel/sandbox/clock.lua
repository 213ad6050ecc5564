-- A rough clock in seconds, cheap enough to read every few microseconds. It only decides when to take a sample.
-- os.clock is a system call that the JIT cannot compile, so LuaJIT asks the system directly.
if jit and jit.os == "Linux" then
  local ffi = require("ffi")
  ffi.cdef("int moonhost_clock_gettime(int clock, long *time) asm(\"clock_gettime\");")
  local MONOTONIC_COARSE = 6
  local C, time = ffi.C, ffi.new("long[2]")
  return function()
    C.moonhost_clock_gettime(MONOTONIC_COARSE, time)
    return tonumber(time[0]) + tonumber(time[1]) * 1e-9
  end
elseif jit and jit.os == "Windows" then
  local ffi = require("ffi")
  ffi.cdef("uint64_t GetTickCount64(void);")
  return function()
    return tonumber(ffi.C.GetTickCount64()) * 1e-3
  end
end

return os.clock
