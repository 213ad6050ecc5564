-- Bounds recursion through native code, which would overflow the C stack and crash LuaJIT.
--
-- Each running call, and each coroutine of a script, is a level. Its `fenced` counts the native functions that it
-- is inside and cannot yield across; its `below` counts the outer levels and theirs. So `fenced` is 0 wherever
-- code can be suspended, and suspended code leaves no count raised.
local stack = require("sandbox.stack")

local nesting = {
  LIMIT = 100,
  top = nil, -- the innermost level; a coroutine's is marked `scripted`
  call = nil, -- the innermost call's level
}

function nesting.overflow()
  stack.fail("stack overflow: more than " .. nesting.LIMIT
    .. " events, tasks, coroutines or callbacks are running one inside another")
end

---Enters a native function that calls back into scripts. Lower the result's `fenced` on return; after an error,
---whatever catches it calls `unwind`.
---@return table level
function nesting.fence()
  local level = nesting.top
  if level.below + level.fenced >= nesting.LIMIT then
    nesting.overflow()
  end
  level.fenced = level.fenced + 1
  return level
end

---Goes back to where an error was caught. A task may have gone on in another call since it noted `level`.
function nesting.unwind(level, fenced)
  nesting.top = level.scripted and level or nesting.call
  nesting.top.fenced = fenced
end

---Raises an error if the running code is inside a callback that cannot be suspended.
function nesting.check_yield()
  if nesting.top.fenced > 0 then
    stack.fail(stack.CANNOT_YIELD)
  end
end

return nesting
