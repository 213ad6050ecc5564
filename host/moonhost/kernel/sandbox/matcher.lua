-- Matches Lua patterns in Lua, counting steps, for searches that the engine might not finish in time.
local budget = require("sandbox.budget")
local classes_of = require("sandbox.classes")
local guards = require("sandbox.guards")
local stack = require("sandbox.stack")

local byte, sub, charge = string.byte, string.sub, budget.charge

local matcher = {}

local MOST_CAPTURES, DEEPEST = 32, 200 -- as in the engines
local UNFINISHED, POSITION = -1, -2 -- in the place of a capture's length

local function end_of_run(text, position, members)
  local first = position
  while members[byte(text, position) or 256] do
    position = position + 1
    if position % 4096 == 0 then
      charge(1024)
    end
  end
  if position - first > 16 then
    charge((position - first) / 4)
  end
  return position
end

-- Passes over bytes that are `within` a class (or any) while they cannot be the `opening` of a match.
local function skip(text, position, opening, within)
  if not opening then
    return position
  end
  local one, other, first = opening[1], opening[2], position
  local code = byte(text, position)
  while code and not one[code] and not other[code] and (not within or within[code]) do
    position = position + 1
    code = byte(text, position)
    if position % 4096 == 0 then
      charge(1024)
    end
  end
  if position - first > 16 then
    charge((position - first) / 4)
  end
  return position
end

local function end_of_balance(text, position, item)
  if byte(text, position) ~= item.open then
    return nil
  end
  local open = 1
  for index = position + 1, #text do
    local code = byte(text, index)
    open = open + (code == item.close and -1 or code == item.open and 1 or 0)
    if open == 0 then
      return index + 1
    end
    charge(1)
  end
end

local function end_of_repeat(search, position, capture)
  local length = capture >= 1 and capture <= search.captures and search.lengths[capture] or UNFINISHED
  if length == UNFINISHED then
    stack.fail("invalid capture index")
  end
  local text, start = search.text, search.starts[capture]
  charge(1 + math.abs(length) / 64)
  if length >= 0 and sub(text, position, position + length - 1) == sub(text, start, start + length - 1) then
    return position + length
  end
end

local match_from

local function match_capture(search, position, index, depth, kind)
  local lengths, capture = search.lengths, search.captures
  if kind == "close" then
    while capture > 0 and lengths[capture] ~= UNFINISHED do
      capture = capture - 1
    end
    if capture == 0 then
      stack.fail("invalid pattern capture")
    end
    lengths[capture] = position - search.starts[capture]
    local stop = match_from(search, position, index + 1, depth)
    if not stop then
      lengths[capture] = UNFINISHED
    end
    return stop
  elseif capture == MOST_CAPTURES then
    stack.fail("too many captures")
  end
  search.captures, search.starts[capture + 1] = capture + 1, position
  lengths[capture + 1] = kind == "open" and UNFINISHED or POSITION
  local stop = match_from(search, position, index + 1, depth)
  if not stop then
    search.captures = capture
  end
  return stop
end

local function match_repetition(search, position, index, depth, kind, members)
  local text, opening = search.text, search.openings[index + 1]
  if kind == "-" then
    repeat
      position = skip(text, position, opening, members)
      local stop = match_from(search, position, index + 1, depth)
      if stop then
        return stop
      end
      position = position + 1
    until not members[byte(text, position - 1) or 256]
    return nil
  end
  for rest = end_of_run(text, position, members), kind == "+" and position + 1 or position, -1 do
    local code = byte(text, rest)
    local stop = (not (opening and code) or opening[1][code] or opening[2][code])
      and match_from(search, rest, index + 1, depth)
    if stop then
      return stop
    end
  end
end

-- Matches the items from `index` on at `position`, and returns the position after them.
function match_from(search, position, index, depth)
  if depth > DEEPEST then
    stack.fail("pattern too complex")
  end
  local text, plan = search.text, search.plan
  while position do
    charge(1)
    local item = plan[index]
    if not item then
      return position
    end
    local kind, members = item.kind, search.members[index]
    if kind == "one" then
      position = members[byte(text, position) or 256] and position + 1
    elseif kind == "*" or kind == "+" or kind == "-" then
      return match_repetition(search, position, index, depth + 1, kind, members)
    elseif kind == "open" or kind == "close" or kind == "position" then
      return match_capture(search, position, index, depth + 1, kind)
    elseif kind == "?" then
      local stop = members[byte(text, position) or 256] and match_from(search, position + 1, index + 1, depth + 1)
      if stop then
        return stop
      end
    elseif kind == "finish" then
      position = position > #text and position
    elseif kind == "frontier" then
      local before = position > 1 and byte(text, position - 1) or 0
      position = not members[before] and members[byte(text, position) or 0] and position
    elseif kind == "balance" then
      position = end_of_balance(text, position, item)
    elseif kind == "again" then
      position = end_of_repeat(search, position, item.capture)
    else
      stack.fail(item.message)
    end
    index = index + 1
  end
end

local function captures_from(search, capture)
  if capture > search.captures then
    return
  end
  local start, length = search.starts[capture], search.lengths[capture]
  if length == UNFINISHED then
    stack.fail("unfinished capture")
  elseif length > guards.SMALL then
    guards.made(length)
  end
  return length == POSITION and start or sub(search.text, start, start + length - 1), captures_from(search, capture + 1)
end

---As string.find, given a parsed pattern and a start within 1 and #text + 1.
function matcher.find(text, plan, start)
  local classes = classes_of(plan)
  local search = {
    text = text, plan = plan, members = classes.members, openings = classes.openings,
    captures = 0, starts = {}, lengths = {},
  }
  repeat
    start = plan.anchored and start or skip(text, start, classes.openings[1])
    local stop = match_from(search, start, 1, 1)
    if stop then
      return start, stop - 1, captures_from(search, 1)
    end
    start = start + 1
  until plan.anchored or start > #text + 1
  return nil
end

---As string.find with `plain`, for a long text and a long `wanted`.
function matcher.find_plain(text, wanted, start)
  local opening = sub(wanted, 1, 16)
  while true do
    start = string.find(text, opening, start, true)
    charge(1 + #wanted / 64)
    if not start or start + #wanted - 1 > #text then
      return nil
    elseif sub(text, start, start + #wanted - 1) == wanted then
      return start, start + #wanted - 1
    end
    start = start + 1
  end
end

return matcher
