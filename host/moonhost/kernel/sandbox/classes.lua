-- The character classes of a parsed pattern as arrays of booleans by byte, for the matcher.
local budget = require("sandbox.budget")
local memo = require("sandbox.memo")

local byte, sub, charge = string.byte, string.sub, budget.charge

local function add_escape(members, letter)
  if not string.find(letter, "%a") then
    members[byte(letter)] = true
    return
  end
  local class = "[%" .. letter .. "]"
  for code = 0, 255 do
    members[code] = members[code] or string.find(string.char(code), class) ~= nil
  end
  charge(256)
end

-- The bytes that a class such as `a`, `.`, `%d` or `[^%s,]` stands for, as an array of booleans.
local members_of = memo(function(class)
  local members = {}
  for code = 0, 255 do
    members[code] = class == "."
  end
  local is_set = #class > 2
  local negated = is_set and byte(class, 2) == 94
  local position, last = negated and 3 or is_set and 2 or 1, is_set and #class - 1 or #class
  while position <= last do
    if byte(class, position) == 37 then
      add_escape(members, sub(class, position + 1, position + 1))
      position = position + 2
    else
      local is_range = byte(class, position + 1) == 45 and position + 2 <= last
      local low, high = byte(class, position), byte(class, is_range and position + 2 or position)
      for offset = 0, high - low do -- not `low, high`: see BYTES in strings.lua
        members[low + offset] = true
      end
      position = position + (is_range and 3 or 1)
    end
    charge(10)
  end
  for code = 0, negated and 255 or -1 do
    members[code] = not members[code]
  end
  return members
end)

local NO_BYTE = {}
local TAKES_NO_BYTE = { open = true, close = true, position = true }

-- What a match of the items from `index` on must start with, if that is simple: a byte of either of two classes.
local function opening(plan, members, index)
  local optional
  for place = index, math.min(index + 8, #plan) do
    local kind = plan[place].kind
    if kind == "one" or kind == "+" or kind == "finish" then
      return { members[place] or NO_BYTE, optional or NO_BYTE }
    elseif members[place] and kind ~= "frontier" and not optional then
      optional = members[place]
    elseif not TAKES_NO_BYTE[kind] then
      break
    end
  end
  return false
end

local known = setmetatable({}, { __mode = "v" })

---By item: `members`, its class, and `openings`, with which the matcher passes over hopeless positions.
return function(plan)
  local classes = known[plan]
  if not classes then
    classes = { members = {}, openings = {} }
    for index, item in ipairs(plan) do
      classes.members[index] = item.class and members_of(item.class) or false
    end
    for index = 1, #plan do
      classes.openings[index] = opening(plan, classes.members, index)
    end
    known[plan] = classes
  end
  return classes
end
