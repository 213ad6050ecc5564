-- Gives a test file busted's `describe`, `it` and asserts, and `game`. test_libraries.py is its other end.
local tests, group = {}, { before = {} }
local request, outcome

function describe(_, fn)
  local outer = group
  group = { before = { unpack(outer.before) } }
  fn()
  group = outer
end

function before_each(fn)
  table.insert(group.before, fn)
end

--- A test runs as a task in a fresh game. Each further function is for the game after a `game.save_and_load()`.
function it(_, ...)
  table.insert(tests, { group = group, steps = { ... } })
end

local function show(value, depth)
  if type(value) == "string" then return ("%q"):format(value) end
  if type(value) ~= "table" or getmetatable(value) or depth == 3 then return tostring(value) end
  local parts = {}
  for key, each in pairs(value) do parts[#parts + 1] = tostring(key) .. " = " .. show(each, (depth or 0) + 1) end
  table.sort(parts)
  return "{" .. table.concat(parts, ", ") .. "}"
end

local function same(a, b)
  if a == b then return true end
  if type(a) ~= "table" or type(b) ~= "table" or type(getmetatable(a)) == "string" then return false end
  for key, value in pairs(a) do
    if not same(value, b[key]) then return false end
  end
  for key in pairs(b) do
    if a[key] == nil then return false end
  end
  return true
end

local function fails(fn, message, exactly)
  local ok, problem = pcall(fn)
  if ok or not message then return not ok, "an error" end
  local bare = string.gsub(problem, "^.-:%d+: ", "")
  return exactly and bare == message or not exactly and string.find(problem, message) ~= nil, message, problem
end

-- Each gives whether it holds, what was expected and what came.
local CHECKS = {
  equal = function(expected, actual) return expected == actual, expected, actual end,
  same = function(expected, actual) return same(expected, actual), expected, actual end,
  near = function(expected, actual, margin) return math.abs(expected - actual) <= margin, expected, actual end,
  matches = function(pattern, text) return string.find(text, pattern) ~= nil, pattern, text end,
  truthy = function(value) return value and true, "something truthy", value end,
  falsy = function(value) return not value, "something falsy", value end,
  ["true"] = function(value) return value == true, true, value end,
  ["false"] = function(value) return value == false, false, value end,
  ["nil"] = function(value) return value == nil, nil, value end,
  error = function(fn, message) return fails(fn, message, true) end,
  error_matches = function(fn, pattern) return fails(fn, pattern) end,
}
CHECKS.equals = CHECKS.equal
local FILLERS = { is = true, are = true, has = true, was = true }

-- Reads a chain such as assert.are_not.equal or assert.is_true.
local function chain(negated, plain)
  return setmetatable({}, {
    __call = function(_, ...) return plain(...) end,
    __index = function(_, key)
      local is_negated, rest = negated, key
      while not CHECKS[rest] do
        local word, after = string.match(rest, "^(%a+)_?(.*)")
        if not word then return chain(is_negated) end
        if word == "not" or word == "no" then
          is_negated = not is_negated
        elseif not FILLERS[word] then
          error("there is no assertion '" .. key .. "'", 2)
        end
        rest = after
      end
      return function(...)
        local holds, expected, actual = CHECKS[rest](...)
        if (holds or false) ~= is_negated then return end
        error(("expected %s%s, got %s"):format(is_negated and "other than " or "", show(expected), show(actual)), 2)
      end
    end,
  })
end
assert = chain(false, assert)

--- wait(seconds), tick(count), join(name, options) -> player, leave(player), press(player, action),
--- question(player) -> {speaker, text, choices}, answer(player, index or text), client(player, code),
--- write(path, text or nil), reload(), edit(path, text), errors() -> messages, save_and_load().
game = setmetatable({}, {
  __index = function(_, call)
    return function(...)
      request = { call, ... }
      return (select(2, events.wait("harness.reply")))
    end
  end,
})

harness = {}

function harness.count()
  return #tests
end

function harness.start(index, step)
  local test = tests[index]
  task.spawn(function()
    local ok, problem = pcall(function()
      for _, fn in ipairs(step == 1 and test.group.before or {}) do fn() end
      test.steps[math.min(step, #test.steps)]()
      if step < #test.steps then error("the test ended with functions left; call game.save_and_load()", 0) end
    end)
    outcome = { "finish", not ok and tostring(problem) }
  end)
end

function harness.next()
  local asked = request or outcome or { "tick" }
  request = nil
  return asked
end
