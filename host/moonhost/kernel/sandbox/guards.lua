-- What the sandbox's library checks before and after it lets the engine work.
local budget = require("sandbox.budget")
local limits = require("sandbox.limits")
local stack = require("sandbox.stack")

local type, tonumber, floor, ceil = type, tonumber, math.floor, math.ceil

local guards = {}

---Strings up to this long are covered by the step that made them.
guards.SMALL = 1024

---The most values that one call may return, which is LuaJIT's limit.
guards.MOST_RESULTS = 7990

guards.rawlen = rawlen or function(subject)
  return #subject
end

function guards.longest_string()
  return limits.string_mb * 2 ^ 20
end

---Refuses a string of this many bytes if it is too long.
function guards.check_size(bytes)
  if bytes > limits.string_mb * 2 ^ 20 then
    stack.fail(string.format("a string would be longer than %g MB (string_mb under [limits] in the game's pack.toml"
      .. " raises this)", limits.string_mb))
  end
end

---Pays for a new string of this many bytes, or refuses it.
function guards.made(bytes)
  guards.check_size(bytes)
  budget.allocate(bytes)
end

function guards.bad_argument(position, name, problem)
  stack.fail("bad argument #" .. position .. " to '" .. name .. "' (" .. problem .. ")")
end

function guards.wrong_type(value, position, name, expected)
  guards.bad_argument(position, name, expected .. " expected, got " .. type(value))
end

---A string argument, which a number may stand for.
function guards.string(value, position, name)
  if type(value) == "string" then
    return value
  elseif type(value) ~= "number" then
    guards.wrong_type(value, position, name, "string")
  end
  return value ~= value and "nan" or tostring(value)
end

---A number argument, which a string may stand for.
function guards.number(value, position, name)
  return tonumber(value) or guards.wrong_type(value, position, name, "number")
end

---A whole-number argument, cut to a range that both engines read alike.
function guards.integer(value, position, name, default)
  if value == nil and default then
    return default
  end
  value = tonumber(value) or guards.wrong_type(value, position, name, "number")
  if value >= 0 then
    return value < 0x7fffffff and floor(value) or 0x7fffffff
  end
  return value > -0x7fffffff and ceil(value) or -0x7fffffff
end

return guards
