-- The `table` library. Like Lua 5.1's, it ignores metamethods.
local budget = require("sandbox.budget")
local guards = require("sandbox.guards")
local stack = require("sandbox.stack")

local type, select, rawget, rawset, next = type, select, rawget, rawset, next
local concat, insert, remove = table.concat, table.insert, table.remove
local unpack = unpack or table.unpack
local charge, integer, rawlen, wrong_type = budget.charge, guards.integer, guards.rawlen, guards.wrong_type
local real_metatable, JIT = debug.getmetatable, jit ~= nil

local tables = { sort = require("sandbox.sort") }

local FEW = 64 -- work on this many items is covered by the caller's step
local LONGEST_NATIVE_SHIFT = 2 ^ 20 -- a table with holes can claim a length of billions

local function length_of(subject, name)
  if type(subject) ~= "table" then
    wrong_type(subject, 1, name, "table")
  end
  return JIT and #subject or rawlen(subject)
end

-- Pays for moving `count` items, and says whether the engine may do it. Lua 5.2 would ask __len.
local function may_shift(subject, count)
  if count > FEW then
    charge(count / 16)
  end
  return count <= LONGEST_NATIVE_SHIFT and (JIT or not real_metatable(subject))
end

local function shift(subject, first, last, direction)
  for index = first, last, direction do
    rawset(subject, index, rawget(subject, index + direction))
    charge(1)
  end
end

function tables.insert(subject, ...)
  local length, count = length_of(subject, "insert"), select("#", ...)
  if count == 1 then
    rawset(subject, length + 1, (...))
    return
  elseif count ~= 2 then
    stack.fail("wrong number of arguments to 'insert'")
  end
  local position, value = ...
  position = integer(position, 2, "insert")
  if position < 1 then
    guards.bad_argument(2, "insert", "position out of bounds")
  elseif position <= length and may_shift(subject, length - position) then
    insert(subject, position, value)
  else
    shift(subject, length + 1, position + 1, -1)
    rawset(subject, position, value)
  end
end

function tables.remove(subject, position)
  local length = length_of(subject, "remove")
  position = integer(position, 2, "remove", length)
  if position < 1 or position > length then
    return
  elseif position < length and may_shift(subject, length - position) then
    return (remove(subject, position))
  end
  local value = rawget(subject, position)
  if position < length then
    shift(subject, position, length - 1, 1)
  end
  rawset(subject, length, nil)
  return value
end

function tables.concat(subject, separator, first, last)
  local length = length_of(subject, "concat")
  separator = separator == nil and "" or guards.string(separator, 2, "concat")
  first, last = integer(first, 3, "concat", 1), integer(last, 4, "concat", length)
  local size = 0
  for index = first, last do
    local item = rawget(subject, index)
    if type(item) == "string" then
      size = size + #item
    elseif type(item) == "number" then
      size = size + (last - first > FEW * FEW and #tostring(item) or 1) -- the exact size is checked below
    else
      stack.fail("invalid value (" .. type(item) .. ") at index " .. index .. " in table for 'concat'")
    end
    if index % 1024 == 0 then
      charge(1024)
    end
  end
  size = size + (last - first) * #separator
  if size > guards.SMALL or last - first > FEW then
    guards.made(size)
    charge((last - first) / 4)
  end
  local text = concat(subject, separator, first, last)
  guards.check_size(#text)
  return text
end

function tables.unpack(subject, first, last)
  if JIT and first == nil and last == nil and type(subject) == "table" and #subject <= FEW then
    return unpack(subject)
  end
  local length = length_of(subject, "unpack")
  first, last = integer(first, 2, "unpack", 1), integer(last, 3, "unpack", length)
  if last - first > FEW then
    if last - first >= guards.MOST_RESULTS then
      stack.fail("too many results to unpack")
    end
    charge((last - first) / 16)
  end
  return unpack(subject, first, last)
end

function tables.pack(...)
  return { n = select("#", ...), ... }
end

function tables.getn(subject)
  return (length_of(subject, "getn"))
end

function tables.maxn(subject)
  length_of(subject, "maxn")
  local highest = 0
  for key in next, subject do
    if type(key) == "number" and key > highest then
      highest = key
    end
    charge(1)
  end
  return highest
end

return tables
