-- Bounds recursion through native code, which would overflow the C stack and crash LuaJIT.
--
-- In the innermost call, `fenced` counts the native functions that the running coroutine is inside (it cannot
-- yield across those), and `below` counts all else: outer calls, outer coroutines and their native functions.
-- So `fenced` is 0 wherever code can be suspended, and suspended code leaves no count raised.
local stack = require("sandbox.stack")

local nesting = {
  LIMIT = 100,
  top = nil, -- the innermost call's frame; the budget keeps this current
}

function nesting.overflow()
  stack.fail("stack overflow: more than " .. nesting.LIMIT
    .. " events, tasks, coroutines or callbacks are running one inside another")
end

---Enters a native function that calls back into scripts. Lower the result's `fenced` on return; after an error,
---whatever catches it does so.
---@return table frame
function nesting.fence()
  local frame = nesting.top
  if frame.below + frame.fenced >= nesting.LIMIT then
    nesting.overflow()
  end
  frame.fenced = frame.fenced + 1
  return frame
end

---Raises an error if the running code is inside a callback that cannot be suspended.
function nesting.check_yield()
  if nesting.top.fenced > 0 then
    stack.fail(stack.CANNOT_YIELD)
  end
end

return nesting
