-- table.sort. The engines' quicksort is quadratic at worst and cannot be interrupted, so it must meet steps.
local budget = require("sandbox.budget")
local guards = require("sandbox.guards")
local nesting = require("sandbox.nesting")
local stack = require("sandbox.stack")

local type, rawget, rawset, sort, min, charge = type, rawget, rawset, table.sort, math.min, budget.charge

local FEW = 16
local LONGEST_UNMETERED = 1024

-- Whether the items are all numbers or all short strings: quick to compare, and equal ones cannot be told apart.
local function are_plain(items, length)
  local kind = type(rawget(items, 1))
  for index = 1, length do
    local item = rawget(items, index)
    if type(item) ~= kind or kind ~= "number" and (kind ~= "string" or #item > guards.SMALL) then
      return false
    elseif index % 256 == 0 then
      charge(256)
    end
  end
  return true
end

local function merge(from, to, first, middle, last)
  local left, right = first, middle + 1
  for index = first, last do
    if right > last or left <= middle and from[left] <= from[right] then
      to[index], left = from[left], left + 1
    else
      to[index], right = from[right], right + 1
    end
    if index % 256 == 0 then
      charge(256)
    end
  end
end

local function merge_sort(items, length)
  local spare, width = {}, 1
  while width < length do
    for first = 1, length, 2 * width do
      merge(items, spare, first, min(first + width - 1, length), min(first + 2 * width - 1, length))
    end
    items, spare, width = spare, items, 2 * width
  end
  return items
end

local function copy(from, to, length)
  for index = 1, length do
    rawset(to, index, rawget(from, index))
    charge(1)
  end
  return to
end

local function less(left, right)
  charge(1)
  return left < right
end

local function with_steps(before)
  return function(left, right)
    charge(1)
    return before(left, right)
  end
end

return function(subject, before)
  if type(subject) ~= "table" then
    guards.wrong_type(subject, 1, "sort", "table")
  end
  local length = guards.rawlen(subject)
  if before ~= nil then
    if type(before) ~= "function" then
      guards.wrong_type(before, 2, "sort", "function")
    elseif length > FEW and not stack.defined_at(before) then
      before = with_steps(before)
    end
  elseif not are_plain(subject, length) then
    before = less
  elseif length > LONGEST_UNMETERED then
    copy(merge_sort(copy(subject, {}, length), length), subject, length)
    return
  else
    charge(length)
  end
  -- Lua 5.2 would ask __len.
  local items = not jit and debug.getmetatable(subject) and copy(subject, {}, length)
  local level = nesting.fence()
  sort(items or subject, before)
  level.fenced = level.fenced - 1
  if items then
    copy(items, subject, length)
  end
end
