-- Loads, reloads and unloads packs as the host directs.
local blocks = require("world.blocks")
local budget = require("sandbox.budget")
local catalog = require("world.catalog")
local context = require("context")
local entry = require("entry")
local events = require("events")
local globals = require("packs.globals")
local guard = require("guard")
local host = require("host")
local kinds = require("world.kinds")
local modules = require("packs.modules")
local players = require("players.players")
local problems = require("problems")
local registry = require("packs.registry")
local scope = require("scope")
local stack = require("sandbox.stack")
local transaction = require("packs.transaction")

local loading = {}

local files = transaction.files
local seed = ""

--- Names the game, before anything else.
function loading.begin(game, game_seed)
  registry.game, seed = registry.get(game), game_seed
  if context.side == "server" then catalog.set_base(kinds.catalog, players.kind(), {}) end
end

--- Sets the load order. Each entry lists a pack's name and then those of the packs that it sees.
function loading.arrange(list)
  for rank, names in ipairs(list) do
    local pack = registry.get(names[1])
    pack.rank, pack.sees = rank, {}
    for index, name in ipairs(names) do pack.sees[index] = registry.get(name) end
  end
  modules.resolved = {}
end

local function take_down(pack)
  local assigned = pack.env and rawget(pack.env, "state")
  if type(assigned) == "table" then pack.state = assigned end
  local gone = {}
  for path, file in pairs(files) do
    if file.pack == pack then files[path], gone[path] = nil, true end
  end
  problems.forgive(gone)
  modules.resolved = {}
end

--- Gives a pack fresh globals; its `state` and entities are as it left them.
function loading.open(name)
  local pack = registry.get(name)
  pack.env = globals.new(pack, seed)
end

--- Ends all that a pack has set up, and keeps its data.
function loading.unload(name)
  local pack = registry.get(name)
  scope.close(pack.scope)
  take_down(pack)
  pack.scope, pack.env, pack.off = scope.new(), nil, false
end

-- A pack that is switched off keeps its kinds and blocks, so that its part of the world stands still.
local function stop_all_but_definitions(owner)
  for _, item in ipairs(scope.items(owner)) do
    if item.members then
      stop_all_but_definitions(item)
    elseif not item.catalog and item.scope then
      scope.release(item)
      item.stop(item)
    end
  end
  if owner.file then owner.file.trail, owner.file.value = {}, nil end
end

function budget.on_switch_off(account, message, path, line)
  local pack = registry.packs[account.name]
  if not pack or pack.off then return end
  pack.off = true
  entry.later(function()
    if not pack.off then return end -- it was still loading, and has been left out instead
    stop_all_but_definitions(pack.scope)
    kinds.strip(pack)
    take_down(pack)
    pack.env = globals.new(pack, seed)
    host.switched_off(pack.name, path, line, message)
  end)
end

local function run_one(path, pack, name)
  local depth, outer_pack, outer_scope, subject, task = guard.enter(pack, pack.scope, context.main, false, true)
  local ok, problem = xpcall(modules.run, stack.describe, path, pack, name)
  if not ok then problem = problems.explain(problem) end
  guard.leave(depth, outer_pack, outer_scope, subject, task)
  if not ok then return problem end
end

--- One transaction: retires the files at the paths in `old`, and runs those in `new`, each {path, pack, name}.
--- If it fails, nothing has changed, and it gives the file, line, message and traceback, and then
--- "overrun" for a budget, "order" for a declaration that may only be early, or "error".
function loading.replace(old, new, reversible)
  transaction.begin(reversible)
  for _, path in ipairs(old) do transaction.retire(path) end
  modules.resolved = {}
  local problem, cause
  for _, run in ipairs(new) do
    if not files[run[1]] then problem = run_one(run[1], registry.get(run[2]), run[3]) end
    if problem then
      problem.file, cause = problem.file or run[1], problem.overrun and "overrun" or "error"
      break
    end
  end
  if not problem then problem, cause = transaction.verify(), "order" end
  if problem then
    transaction.abort()
    return problem.file, problem.line, problem.message, problem.traceback, cause
  end
  transaction.commit()
end

--- Says that these files are about to be reloaded, so that a definition may move from one to another.
function loading.expect(paths, leaving)
  for _, path in ipairs(paths) do
    if files[path] then files[path].leaving = leaving end
  end
end

local function rank_all(roots)
  local rank, reached = 0, {}
  local function visit(file)
    if not file or reached[file] then return end
    reached[file] = true
    for _, item in ipairs(file.trail) do
      rank = rank + 1
      if item.requires then visit(files[item.requires]) else item.rank = rank end
    end
  end
  for _, path in ipairs(roots) do visit(files[path]) end
  return reached
end

--- Puts declarations in the order that a fresh start on `roots` would give, and drops the modules that
--- nothing requires any more. Gives the paths of the files that are loaded, a line each.
function loading.settle(roots)
  local reached, paths = rank_all(roots), {}
  for path in pairs(files) do paths[#paths + 1] = path end
  table.sort(paths)
  local kept = {}
  for _, path in ipairs(paths) do
    if reached[files[path]] then kept[#kept + 1] = path else transaction.drop(files[path]) end
  end
  modules.resolved = {}
  events.reorder()
  catalog.rebuild_all(kinds.catalog)
  catalog.rebuild_all(blocks.catalog)
  return table.concat(kept, "\n")
end

local function set_of(list)
  local set = {}
  for _, value in ipairs(list) do set[value] = true end
  return set
end

--- Fires `new_game` or `start` for the handlers of these packs, and for those of these files.
function loading.announce(event, names, paths)
  names, paths = set_of(names), set_of(paths)
  events.fire_loading(event, function(handler)
    local file = handler.scope and handler.scope.file
    return names[handler.pack.name] or file and paths[file.path]
  end)
end

function loading.forgive(paths)
  problems.forgive(set_of(paths))
end

function loading.reloaded(path)
  events.fire("reload", nil, path)
end

-- What a pack's files and callbacks hold, for finding a memory hog.
local function add_holdings(owner, list)
  for item in pairs(owner.members) do
    if item.members then add_holdings(item, list) end
    if item.children then add_holdings(item.children, list) end
    list[#list + 1] = item.fn or nil
    list[#list + 1] = item.thread or nil
    list[#list + 1] = item.members and item.file and item.file.value or nil
  end
end

table.insert(registry.holders, function(pack, list) add_holdings(pack.scope, list) end)

return loading
