-- What a top level puts in `state` is a default: it fills in missing keys, at any depth, and never replaces
-- what is there or brings back what play removed. A list is one value.
--
-- `pack.defaulted` is the tree of the keys that have had their default. Assignments at file level go
-- through `redirect`, so that the next line already reads the live value; whatever else a top level does to
-- `state`, through a function say, is found and undone by comparing with a copy when it has finished.
local object = require("object")

local defaults = {}

local next, type, rawget, rawset = next, type, rawget, rawset
local originals = {} -- each table under an open `state` -> a copy of its contents
local offered = {} -- a live table -> the set of keys that have been offered to it

local function is_data(value)
  return type(value) == "table" and not object.record(value)
end

local function is_map(value)
  return is_data(value) and rawget(value, 1) == nil
end

local function copy_all(root)
  local list = { root }
  originals[root] = {}
  for _, subject in ipairs(list) do
    local copy = originals[subject]
    for key, value in next, subject do
      copy[key] = value
      if is_data(value) and not originals[value] then originals[value], list[#list + 1] = {}, value end
    end
  end
  return list
end

--- Starts watching a pack's `state`.
function defaults.open(pack)
  local assigned = rawget(pack.env, "state")
  if is_data(assigned) then pack.state = assigned end
  return { pack = pack, tables = copy_all(pack.state) }
end

local function offer(live, key, value, seen)
  local current = rawget(live, key)
  offered[live] = offered[live] or {}
  offered[live][key] = true
  if current == nil then
    rawset(live, key, value)
  elseif is_map(current) and is_map(value) and not rawequal(current, value) and not seen[value] then
    seen[value] = true
    for inner_key, inner in next, value do offer(current, inner_key, inner, seen) end
  end
end

--- The table to assign to, in the place of `subject`.
function defaults.redirect(subject)
  if not originals[subject] then return subject end
  return setmetatable({}, { __newindex = function(_, key, value) offer(subject, key, value, {}) end })
end

local function put_back(subject, keep_new)
  local original, is_list = originals[subject], rawget(originals[subject], 1) ~= nil
  for key, value in next, subject do
    if original[key] == nil and (is_list or not keep_new) then rawset(subject, key, nil) end
    if keep_new and is_map(original[key]) and is_map(value) and not rawequal(value, original[key]) then
      rawset(subject, key, original[key])
      offer(subject, key, value, {})
    end
  end
  for key, value in next, original do
    if not rawequal(rawget(subject, key), value) then rawset(subject, key, value) end
  end
end

-- The branch of `pack.defaulted` for a place in `state`, made if it is not there.
local function branch(place)
  local missing = {}
  while not place.given do missing[#missing + 1], place = place, place.parent end
  for index = #missing, 1, -1 do
    missing[index].given = {}
    place.given[missing[index].key], place = missing[index].given, missing[index]
  end
  return place.given
end

-- Takes out again the defaults that play had removed, and notes the rest as given.
local function remember(pack)
  pack.defaulted = pack.defaulted or {}
  local places, visited = { { live = pack.state, given = pack.defaulted } }, { [pack.state] = true }
  for _, place in ipairs(places) do
    local live = place.live
    local original, offers = originals[live], offered[live]
    for key, value in next, live do
      local is_new, given = not original or original[key] == nil, place.given and place.given[key]
      if original and is_new and given then
        rawset(live, key, nil)
      elseif type(key) ~= "table" then
        if not given and (is_new or offers and offers[key]) then branch(place)[key] = true end
        if is_map(value) and not visited[value] then
          visited[value] = true
          places[#places + 1] = { live = value, parent = place, key = key, given = given ~= true and given }
        end
      end
    end
  end
end

function defaults.close(session, keep)
  local pack = session.pack
  local assigned = rawget(pack.env, "state")
  if keep and is_map(assigned) and not rawequal(assigned, pack.state) then -- state = {...}
    for key, value in next, assigned do offer(pack.state, key, value, {}) end
  end
  rawset(pack.env, "state", pack.state)
  for _, subject in ipairs(session.tables) do put_back(subject, keep) end
  if keep then remember(pack) end
end

--- Whether a table was under a `state` when its session was opened.
function defaults.holds(subject)
  return originals[subject] ~= nil
end

--- Call it once every session is closed.
function defaults.release()
  originals, offered = {}, {}
end

return defaults
