-- An editor may write a file in pieces, or empty it first, and a piece may load. So what a reload drops is kept for
-- one more: if that one only adds to the end of the text, or brings back a file that had gone, the values return.
--
-- `pack.remains` has, by path:
--   made        the tables and closures that got no twin, with their initial slots
--   named       those of them that the file had a name for
--   displaced   {container, key, initial, live, put} for each slot whose live value gave way
--   source      the last text of a file that has gone
local effects = require("reload.effects")
local slots = require("reload.slots")

local remains = {}

local next, type, same, makers = next, type, slots.same, effects.makers
local NOTHING = {}

local function of(file)
  local all = file.pack.remains or {}
  file.pack.remains, all[file.path] = all, all[file.path] or { made = {}, named = {}, displaced = {} }
  return all[file.path]
end

--- Notes that a slot of `file`'s gets the value `put`.
function remains.displace(file, container, key, initial, live, put)
  if not file or same(live, put) or type(put) == "table" or type(put) == "function" then return end
  table.insert(of(file).displaced, { container = container, key = key, initial = initial, live = live, put = put })
end

--- The path under which there are remains for a file. A new file with the text of one that has gone is that file.
function remains.find(file)
  local all, found = file.pack.remains or NOTHING, nil
  if all[file.path] then return file.path end
  for path, left in next, file.earlier and NOTHING or all do
    if left.source == file.source and not (found and found < path) then found = path end
  end
  return found
end

local function revive(past, file, left)
  for container, initial in next, left.made do
    if not makers[container] then past.made[container], makers[container] = initial, file end
  end
  for _, was in ipairs(left.displaced) do
    local container, key = was.container, was.key
    local slot = (past.slots[container] or NOTHING)[key]
    if past.made[container] then
      if same(slots.get(container, key), was.put) then
        past.made[container][key] = was.initial
        slots.set(container, key, was.live)
      end
    elseif not slot then
      table.insert(of(file).displaced, was) -- a later piece may write it
    elseif same(slot.live, was.put) then
      slot.fresh, slot.file, slot.old, slot.live = nil, file, was.initial, was.live
    end
  end
end

--- Puts back into `past` what the added files have left, if they continue it. Gives the named values, by file.
function remains.recall(past, added)
  local continues, named = true, {}
  for _, file in ipairs(added) do
    local source = file.earlier and file.earlier.source or ""
    continues = continues and string.sub(file.source, 1, #source) == source
  end
  for _, file in ipairs(added) do
    local path = remains.find(file)
    local left = path and file.pack.remains[path]
    if path then file.pack.remains[path] = nil end
    if left and continues then
      revive(past, file, left)
      named[file] = left.named
    end
  end
  return named
end

--- Keeps what has got no twin. `recalled` is from `remains.recall`.
function remains.keep(past, new_of, retired, added, recalled)
  for container, initial in next, past.made do
    if not new_of[container] and makers[container] then of(makers[container]).made[container] = initial end
  end
  local function keep_names(file, named)
    for name, value in next, named do
      if past.made[value] and not new_of[value] then of(file).named[name] = value end
    end
  end
  local succeeded = {}
  for _, file in ipairs(added) do succeeded[file.earlier or file] = true end
  for _, file in ipairs(retired) do
    keep_names(file, file.named)
    if not succeeded[file] then of(file).source = file.source end
  end
  for file, named in next, recalled do keep_names(file, named) end
end

return remains
