-- A script can call the API with its stack almost full. These checks make the overflow happen before the kernel
-- changes anything, instead of halfway through.
local stack = require("sandbox.stack")

local headroom = {}

local function nothing() end

-- Entering a function claims its whole frame, even if the code that needs it never runs.
local function with_frame(slots)
  return load("return function(never) if never then never(" .. string.rep("0, ", slots) .. "0) end end",
    "=kernel/headroom")()
end

-- Lua 5.2 runs out of nested native calls long before it runs out of slots.
local function with_native_calls()
  if not select(6, pcall(pcall, pcall, pcall, pcall, pcall, nothing)) then stack.fail("stack overflow") end
end

--- Enough to set or cancel a timer or a handler. Small, so that compiled loops can include it; but those may
--- skip it, so such code also keeps an order in which nothing is ever left running with no owner.
headroom.for_bookkeeping = jit and with_frame(60) or nothing

--- Enough to start, wake or end tasks, or to clear a scope.
headroom.for_tasks = jit and with_frame(240) or with_native_calls
if jit then jit.off(headroom.for_tasks) end

return headroom
