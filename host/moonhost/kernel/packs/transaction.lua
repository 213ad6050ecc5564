-- Top levels run inside a transaction, which takes effect whole or not at all.
local defaults = require("packs.defaults")
local effects = require("reload.effects")
local events = require("events")
local host = require("host")
local merge = require("reload.merge")
local presence = require("world.presence")
local registry = require("packs.registry")
local remains = require("reload.remains")
local rewind = require("reload.rewind")
local scope = require("scope")
local stack = require("sandbox.stack")
local teams = require("players.teams")

local transaction = {
  files = {}, -- the loaded files, by path: {path, pack, scope, trail, value}, and see reload/effects.lua
  open = false, -- while one is under way
}

local files = transaction.files
local runs = 0
local world_data = false -- the tables that the world holds, which are no file's; found once for a batch of edits

local function ran_first(a, b)
  return a.finished < b.finished
end

local function find_world_data()
  local tables = {}
  for _, body in next, presence.by_id do effects.gather(body.entity, tables) end
  for _, team in next, teams.by_name do effects.gather(team.data, tables) end
  return tables
end

--- Call it before and after a batch of transactions between which no script plays.
function transaction.forget_world()
  world_data = false
end

local function open_state(open, pack)
  if open.defaults[pack] then return end
  open.defaults[pack] = defaults.open(pack)
  table.insert(open.defaults, open.defaults[pack])
end

-- Play may have put into `state` a table that a top level wrote to. Those writes are then data, and stay.
local function forget_saved_writes(open, file)
  local kept = {}
  for _, write in ipairs(file.writes) do
    local maker = type(write.container) == "table" and effects.makers[write.container]
    if maker and maker.pack.env then
      open_state(open, maker.pack)
      open_state(open, file.pack)
    end
    if not defaults.holds(write.container) then kept[#kept + 1] = write end
  end
  file.writes = kept
end

--- Begins by hiding the files at `paths`, to be replaced by new runs or by nothing.
function transaction.begin(paths)
  local retired = {}
  for _, path in ipairs(paths) do
    local file = files[path]
    if file then
      file.scope.retired, file.leaving, files[path] = true, true, nil
      retired[#retired + 1] = file
    end
  end
  table.sort(retired, ran_first)
  local open = { added = {}, retired = retired, actions = {}, defaults = {} }
  for _, file in ipairs(retired) do forget_saved_writes(open, file) end
  open.past, transaction.open = rewind.begin(retired), open
end

local function watcher()
  world_data = world_data or find_world_data()
  transaction.open.effects = transaction.open.effects or effects.new(world_data)
  return transaction.open.effects
end

local function open_pack(pack)
  open_state(transaction.open, pack)
  effects.watch(watcher(), pack.env)
end

--- Notes a loaded module, which the running top level can now reach and so change.
function transaction.watch(module)
  local self = watcher()
  -- What a top level saves through a bundled library is a default too.
  if module.pack.name == registry.BUNDLED then open_pack(module.pack) end
  if not (transaction.open.defaults[module.pack] or world_data[module.pack.state]) then
    world_data[module.pack.state] = true
    effects.gather(module.pack.state, world_data)
  end
  effects.watch(self, module.value)
end

--- Notes a local that was a constant, and that the running top level is about to assign to.
function transaction.track(cell)
  effects.track(watcher(), cell)
end

--- Books what has changed to a file whose top level is running. Gives the set of files whose tables it changed.
function transaction.book(file)
  return effects.book(watcher(), file)
end

-- The retired file that a new run continues: the one at its path, or one with its text that is no longer there.
local function earlier_run(open, path, pack, source)
  local renamed
  for _, file in ipairs(open.retired) do
    if file.path == path then return file end
    if file.source == source and file.pack == pack and not host.exists(file.path) then renamed = renamed or file end
  end
  return renamed
end

--- Starts the record of one run of a file's top level.
function transaction.add(path, pack, source)
  local open = transaction.open
  open_pack(pack)
  local file = { path = path, pack = pack, trail = {}, made = {}, writes = {}, named = {}, names = {} }
  file.source, file.earlier, file.on_commit = source, earlier_run(open, path, pack, source), transaction.on_commit
  file.clocks, file.clocks_used = file.earlier and file.earlier.clocks or {}, 0 -- see timer.new
  file.scope = scope.new(pack.scope)
  open.merges = open.merges or remains.find(file)
  file.scope.file, files[path] = file, file
  table.insert(open.added, file)
  return file
end

--- Gives one of a file's values the name by which its next run will know it.
function transaction.name(file, name, value)
  if file.named[name] == nil then table.insert(file.names, name) end
  file.named[name] = value
end

--- Ends the record of a top level that has run to its end.
function transaction.finish(file, value)
  runs = runs + 1
  file.value, file.finished = value == nil or value, runs
  file.ran_unlocked = debug.getmetatable(file.pack.env) == nil
  transaction.name(file, "return", file.value)
  for _, item in ipairs(file.trail) do
    if item.spec then transaction.name(file, item.catalog.rules.what .. " " .. item.entry.name, item.spec) end
  end
end

--- Takes away the declarations of a file that has failed.
function transaction.drop(file)
  if files[file.path] == file then files[file.path] = nil end
  scope.close(file.scope)
end

--- Has `action` run if and when the top levels have loaded.
function transaction.on_commit(action)
  table.insert(transaction.open.actions, action)
end

--- Checks the declarations that could not be checked before the top levels had finished.
--- Gives the first problem, if there is one, and its file.
function transaction.verify()
  for _, file in ipairs(transaction.open.added) do
    for _, item in ipairs(file.scope.closed and {} or file.trail) do
      if item.verify and item.scope and not item.verified then
        item.verified = true
        local ok, message = pcall(item.verify, item)
        if not ok then
          return { file = item.file, line = item.line, message = stack.describe(message).message }, file
        end
      end
    end
  end
end

--- A point that the open transaction can go back to.
function transaction.mark()
  local open = transaction.open
  return { added = #open.added, actions = #open.actions, changes = open.effects and #open.effects.log or 0 }
end

--- Undoes the top levels that have run since the mark.
function transaction.go_back(mark)
  local open = transaction.open
  for index = #open.added, mark.added + 1, -1 do transaction.drop(table.remove(open.added, index)) end
  for index = #open.actions, mark.actions + 1, -1 do open.actions[index] = nil end
  if open.effects then effects.undo(open.effects, mark.changes) end
end

local function close(open, keep)
  transaction.open = false
  for _, session in ipairs(open.defaults) do defaults.close(session, keep) end
end

local function loaded(open, wanted_added)
  local list, is_added = {}, {}
  for _, file in ipairs(open.added) do is_added[file] = true end
  for _, file in next, files do
    if (is_added[file] or false) == wanted_added then list[#list + 1] = file end
  end
  table.sort(list, ran_first)
  return list
end

function transaction.commit()
  local open = transaction.open
  close(open, true)
  if open.retired[1] or open.merges then
    merge.run(open.past, open.retired, loaded(open, true), function() return loaded(open, false) end, open.actions)
  end
  defaults.release()
  for _, file in ipairs(open.retired) do scope.close(file.scope) end
  events.reorder()
  if open.actions[1] then world_data = false end
  for _, action in ipairs(open.actions) do action() end
end

function transaction.abort()
  local open = transaction.open
  for _, file in ipairs(open.retired) do file.scope.retired, file.leaving = nil, nil end
  transaction.go_back({ added = 0, actions = 0, changes = 0 })
  for _, file in ipairs(open.retired) do files[file.path] = file end
  rewind.cancel(open.past)
  close(open, false)
  defaults.release()
end

--- Takes loaded files away, with what they wrote into other files' tables.
function transaction.remove(paths)
  transaction.begin(paths)
  transaction.commit()
end

return transaction
