-- Swaps values for others wherever a script or the kernel holds them: in tables, upvalues and waiting tasks.
local dimension = require("world.dimension")
local effects = require("reload.effects")
local object = require("object")
local presence = require("world.presence")
local registry = require("packs.registry")
local slots = require("reload.slots")
local teams = require("players.teams")

local replace = {}

local next, type, rawset, getmetatable = next, type, rawset, debug.getmetatable
local getinfo, getlocal, getupvalue, upvalueid = debug.getinfo, debug.getlocal, debug.getupvalue, debug.upvalueid
local inert = slots.inert

local SCALAR = { number = true, string = true, boolean = true }
local clear = jit and require("table.clear") or function(set)
  for key in next, set do set[key] = nil end
end

local swaps, joins, size
local seen, queue = {}, {} -- kept from one walk to the next, as growing them costs more than filling them

-- Most tables hold a few numbers and strings. Telling so is cheaper than remembering that they were visited.
local function is_plain(subject)
  local metatable, count = getmetatable(subject), 0
  if metatable and (swaps[metatable] or not seen[metatable]) then return false end
  for key, value in next, subject do
    count = count + 1
    if count > 8 or not (SCALAR[type(key)] and SCALAR[type(value)]) then return false end
  end
  return true
end

local function add(value, kind)
  if kind == "table" and not seen[value] and not is_plain(value)
    or (kind == "function" and not inert[value] or kind == "thread") and not seen[value] then
    seen[value], size = true, size + 1
    queue[size] = value
  end
end

local function swap_fields(subject)
  local moved
  for key, value in next, subject do
    local kind = type(value)
    if kind == "table" or kind == "function" or kind == "thread" then
      local swap = swaps[value]
      if swap then rawset(subject, key, swap) end
      add(swap or value, kind)
    end
    kind = type(key)
    if kind ~= "string" and kind ~= "number" then
      if swaps[key] then
        moved = moved or {}
        moved[#moved + 1] = key
      end
      add(swaps[key] or key, kind)
    end
  end
  if moved then
    for _, key in ipairs(moved) do
      rawset(subject, swaps[key], rawget(subject, key))
      rawset(subject, key, nil)
    end
  end
end

local function add_items(owner)
  if owner.count == 0 then return end
  for item in next, owner.members do
    if item.members then add_items(item) else add(item, "table") end
  end
end

-- Of a body, only these parts can lead to a script's values.
local function visit_body(body)
  swap_fields(body.entity)
  if body.own then swap_fields(body.own) end
  if body.scope then add_items(body.scope) end
  if body.queue then add(body.queue, "table") end
end

local function visit_table(subject)
  local record, name = object.record(subject)
  if name == "entity" then
    if record.removed then visit_body(record) end -- the others are all visited
  elseif not object.is_record(subject, "entity") then
    local metatable = getmetatable(subject)
    if metatable then
      if swaps[metatable] then debug.setmetatable(subject, swaps[metatable]) end
      add(swaps[metatable] or metatable, "table")
    end
    swap_fields(subject)
  end
end

local function visit_function(fn)
  for index = 1, math.huge do
    local name, value = getupvalue(fn, index)
    if not name then return end
    local join = name ~= "" and joins[upvalueid(fn, index)]
    if join then
      debug.upvaluejoin(fn, index, join[1], join[2])
      value = select(2, getupvalue(fn, index))
    end
    if value then
      if swaps[value] then debug.setupvalue(fn, index, swaps[value]) end
      add(swaps[value] or value, type(value))
    end
  end
end

local function visit_thread(thread)
  for level = 0, math.huge do
    local frame = getinfo(thread, level, "f")
    if not frame then return end
    add(frame.func, type(frame.func))
    for step = -1, 1, 2 do -- `...` has the negative numbers
      for index = step, step * math.huge, step do
        local name, value = getlocal(thread, level, index)
        if not name then break end
        if value then
          if swaps[value] then debug.setlocal(thread, level, index, swaps[value]) end
          add(swaps[value] or value, type(value))
        end
      end
    end
  end
end

local VISITORS = { table = visit_table, ["function"] = visit_function, thread = visit_thread }

local kept_out = {}

--- Has every walk leave one of the kernel's tables as it is.
function replace.keep_out(subject)
  kept_out[#kept_out + 1] = subject
end

-- The kernel's large structures hold nothing that the roots do not lead to, or are rebuilt after a reload.
local function fence_off()
  seen[_G], seen[effects.makers], seen[inert], seen[slots.cells], seen[slots.constant] = true, true, true, true, true
  for _, module in next, package.loaded do
    seen[module] = true
    for _, entry in ipairs(type(module) == "table" and rawget(module, "catalog") and module.catalog.list or {}) do
      seen[entry] = true
    end
  end
  for _, place in ipairs(dimension.list) do seen[place] = true end
  seen[presence.by_id] = true
  for _, subject in ipairs(kept_out) do seen[subject] = true end
end

local function drain()
  while size > 0 do
    local value = queue[size]
    queue[size], size = false, size - 1
    VISITORS[type(value)](value)
  end
end

--- `new_swaps` maps values to their replacements, and `new_joins` upvalue ids to {closure, index} of theirs.
--- `extra` is one more table to start from, and `skipped` lists tables that need no visit.
--- `survivors` may list functions that are swapped out and yet go on being called.
function replace.everywhere(new_swaps, new_joins, extra, skipped, survivors)
  swaps, joins, size = new_swaps, new_joins, 0
  seen[swaps], seen[joins], seen[seen], seen[queue] = true, true, true, true
  for _, value in ipairs(skipped) do seen[value] = true end
  fence_off()
  for _, place in ipairs(dimension.list) do
    for _, chunk in next, place.chunks do add(chunk.details, type(chunk.details)) end
  end
  for _, fn in ipairs(survivors or {}) do add(fn, "function") end
  for _, root in ipairs({ registry.packs, teams.by_name, extra }) do add(root, "table") end
  drain()
  for _, body in next, presence.by_id do visit_body(body) end
  drain()
  swaps, joins = nil, nil
  clear(seen)
end

return replace
