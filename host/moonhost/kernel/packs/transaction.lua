-- Top levels run inside a transaction, which takes effect whole or not at all.
local defaults = require("packs.defaults")
local events = require("events")
local scope = require("scope")
local stack = require("sandbox.stack")
local undo = require("packs.undo")

local transaction = {
  files = {}, -- the loaded files, by path: {path, pack, scope, trail, value}
  open = false, -- {added, retired, actions, undo, defaults} while one is under way
}

local files = transaction.files

--- `reversible` says whether changes to tables that exist already must be undone on failure.
function transaction.begin(reversible)
  transaction.open = { added = {}, retired = {}, actions = {}, defaults = {}, undo = reversible and undo.new() }
end

--- Hides a file's declarations, to be replaced by a new run or by nothing.
function transaction.retire(path)
  local file = files[path]
  if not file then return end
  file.scope.retired, file.leaving, files[path] = true, true, nil
  table.insert(transaction.open.retired, file)
end

--- Notes a value that the top levels to come can reach, and so change.
function transaction.watch(value)
  if transaction.open.undo then undo.watch(transaction.open.undo, value) end
end

--- Starts the record of one run of a file's top level.
function transaction.add(path, pack)
  local open = transaction.open
  if not open.defaults[pack] then
    open.defaults[pack] = defaults.open(pack)
    table.insert(open.defaults, open.defaults[pack])
    if open.undo then undo.ignore(open.undo, pack.state) end
    transaction.watch(pack.env)
  end
  local file = { path = path, pack = pack, trail = {} }
  file.scope = scope.new(pack.scope)
  file.scope.file, files[path] = file, file
  table.insert(open.added, file)
  return file
end

--- Takes a file's declarations away.
function transaction.drop(file)
  if files[file.path] == file then files[file.path] = nil end
  scope.close(file.scope)
end

--- Has `action` run if and when the top levels have loaded.
function transaction.on_commit(action)
  table.insert(transaction.open.actions, action)
end

--- Checks the declarations that could not be checked before their top level had finished.
--- Gives the first problem, if there is one.
function transaction.verify()
  for _, file in ipairs(transaction.open.added) do
    for _, item in ipairs(file.scope.closed and {} or file.trail) do
      if item.verify and item.scope then
        local ok, message = pcall(item.verify, item)
        if not ok then return { file = item.file, line = item.line, message = stack.describe(message).message } end
      end
    end
  end
end

function transaction.commit()
  local open = transaction.open
  transaction.open = false
  for _, session in ipairs(open.defaults) do defaults.close(session, true) end
  for _, file in ipairs(open.retired) do scope.close(file.scope) end
  events.reorder()
  for _, action in ipairs(open.actions) do action() end
end

function transaction.abort()
  local open = transaction.open
  transaction.open = false
  for _, file in ipairs(open.retired) do file.scope.retired, file.leaving = nil, nil end
  for index = #open.added, 1, -1 do transaction.drop(open.added[index]) end
  for _, file in ipairs(open.retired) do files[file.path] = file end
  if open.undo then undo.restore(open.undo) end
  for _, session in ipairs(open.defaults) do defaults.close(session, false) end
end

return transaction
