-- Lists that several files add to. Their entries move about as others come and go, so they are known by value.
local slots = require("reload.slots")

local lists = {}

local next, type, rawget, rawset, same = next, type, rawget, rawset, slots.same
local ordered = setmetatable({}, { __mode = "k" }) -- those that place their own entries: sorted lists and heaps

function lists.length(list)
  local length = 0
  while rawget(list, length + 1) ~= nil do length = length + 1 end
  return length
end

function lists.items(list)
  local items = {}
  for index = 1, lists.length(list) do items[index] = rawget(list, index) end
  return items
end

function lists.fill(list, items)
  for index = #items + 1, lists.length(list) do rawset(list, index, nil) end
  for index = 1, #items do rawset(list, index, items[index]) end
end

function lists.is_index(key, length)
  return type(key) == "number" and key >= 1 and key <= length and key % 1 == 0
end

local function by_key(a, b)
  return a.key < b.key
end

-- Of the writes to a list that has grown, those of its new entries; nil if it has lost any, and so was rewritten.
local function newcomers(writes)
  local moved, found = {}, {}
  for _, write in ipairs(writes) do
    if write.before ~= write.before or write.after ~= write.after then return nil end
    if write.before ~= nil then moved[write.before] = (moved[write.before] or 0) + 1 end
  end
  for _, write in ipairs(writes) do
    local left = moved[write.after]
    if left then moved[write.after] = left > 1 and left - 1 or nil else found[#found + 1] = write end
  end
  return next(moved) == nil and found or nil
end

--- Adds `writes` to `booked`. Those that add to a list are `appended`, and a number that keeps its length `counts` it.
function lists.book(writes, booked)
  local groups, counted, plain = {}, {}, {}
  for _, write in ipairs(writes) do
    local list = type(write.key) == "number" and write.container
    if list and not groups[list] then
      groups[list] = { list = list, length = lists.length(list), grown = 0 }
      groups[#groups + 1] = groups[list]
    end
    local group = list and lists.is_index(write.key, groups[list].length) and groups[list]
    table.insert(group or plain, write)
    if group and write.before == nil then group.grown = group.grown + 1 end
  end
  for _, group in ipairs(groups) do
    table.sort(group, by_key)
    local inserted = group.grown > 0 and group.grown < #group and newcomers(group)
    if inserted then ordered[group.list] = true end
    for _, write in ipairs(inserted or group) do
      write.appended, booked[#booked + 1] = inserted and true or write.before == nil, write
    end
    if group.grown > 0 then counted[group.length] = group end
  end
  for _, write in ipairs(plain) do
    local group = counted[write.after]
    write.counts, booked[#booked + 1] = group and write.before == group.length - group.grown and group.list, write
  end
end

--- Sorts some files' writes into what they added to each list, {first = its place, ...}, and the rest.
function lists.additions(files)
  local added, rest = {}, {}
  for _, file in ipairs(files) do
    local latest = {} -- a file may change or pop what it has just added
    for _, write in ipairs(file.writes) do
      local list, last = write.container, latest[write.container]
      if write.appended then
        added[list], latest[list] = added[list] or { first = write.key, places = {} }, write.key
        local size = #added[list] + 1
        added[list][size], added[list].places[size] = write.after, write.key
      elseif last and last == write.key and same(added[list][#added[list]], write.before) then
        added[list][#added[list]], latest[list] = write.after, write.after ~= nil and last or last - 1
      else
        rest[#rest + 1] = { write, file }
      end
    end
  end
  return added, rest
end

--- Puts `entries` into a copy of a list's initial slots.
function lists.include(list, initial, entries)
  local items = lists.items(initial)
  for index, entry in ipairs(entries) do
    table.insert(items, math.min(ordered[list] and entries.places[index] or math.huge, #items + 1), entry)
  end
  lists.fill(initial, items)
end

-- Where each of `own` is among `items`, and the set of those places. They are expected from `first` on.
local function locate(items, own, first)
  local places, taken, spots = {}, {}, nil
  for index, value in ipairs(own) do
    local place = first + index - 1
    if same(items[place], value) then places[index], taken[place] = place, true end
  end
  for index, value in ipairs(own) do
    if not places[index] then
      if not spots then
        spots = {}
        for place, item in ipairs(items) do
          if not taken[place] and item == item then
            spots[item] = spots[item] or {}
            table.insert(spots[item], place)
          end
        end
      end
      places[index] = spots[value] and table.remove(spots[value])
      if places[index] then taken[places[index]] = true end
    end
  end
  return places, taken
end

--- Takes a file's entries out of a list. One that does not place its own entries is cut off where they begin, so
--- that the new ones get the same numbers. Gives {live, old, first, is_cut}.
function lists.take_back(list, own)
  local live, rest, is_cut = lists.items(list), {}, not ordered[list]
  local places, taken = locate(live, own, own.first)
  local first = places[1] or math.min(own.first, #live + 1)
  for place, item in ipairs(live) do
    if not (taken[place] or is_cut and place >= first) then rest[#rest + 1] = item end
  end
  lists.fill(list, rest)
  return { live = live, old = own, first = first, is_cut = is_cut }
end

--- The `live` items with the `new` entries in the places of the `old`. What play has removed stays out.
function lists.merge(live, old, new, first, is_twin)
  local places, taken = locate(live, old, first)
  local wanted, is_edited, last = {}, #old ~= #new, 0
  for index, entry in ipairs(new) do
    local is_same = is_twin(old[index], entry)
    if places[index] or not is_same then wanted[#wanted + 1] = entry end
    is_edited = is_edited or not is_same
  end
  if not is_edited then return live end
  for place in next, taken do last = math.max(last, place) end
  if last == 0 then last = math.min(first - 1, #live) end
  local items, used = {}, 0
  for place = 0, #live do
    if taken[place] then
      used = used + 1
      items[#items + 1] = wanted[used]
    else
      items[#items + 1] = live[place]
    end
    if place == last then
      for index = used + 1, #wanted do items[#items + 1] = wanted[index] end
    end
  end
  return items
end

return lists
