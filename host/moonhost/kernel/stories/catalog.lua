-- The stories of the loaded packs. Loading a story's file only compiles it, but does so in a transaction like any
-- other file, so that it reloads with the modules that it requires and a broken edit changes nothing.
--
-- A story has `pack`, `name`, `label`, `path`, `side`, `opening` and `body`. Each load of its file makes a new one.
local check = require("check")
local context = require("context")
local host = require("host")
local loader = require("sandbox.loader")
local registry = require("packs.registry")
local stack = require("sandbox.stack")
local transaction = require("packs.transaction")

local catalog = {
  entries = {}, -- the stories' files as they are on disk, loaded or not, in load order
  edition = 0, -- counts loads and reloads
}

local files = transaction.files
local by_name, by_path = {}, {}

--- Takes {path, pack, name, side, opening} for each story's file.
function catalog.list_stories(list)
  catalog.entries, by_name, by_path, catalog.edition = {}, {}, {}, catalog.edition + 1
  for index, row in ipairs(list) do
    local pack, name = registry.get(row[2]), row[3]
    local entry = {
      path = row[1], pack = pack, name = name, label = registry.label(pack, name), side = row[4], opening = row[5],
    }
    catalog.entries[index], by_name[pack.name .. ":" .. name], by_path[entry.path] = entry, entry, entry
  end
end

function catalog.is_story(path)
  return by_path[path] ~= nil
end

--- Takes the place of a top level, in the open transaction.
function catalog.load(path, pack)
  local source, message, line = host.source(path)
  local body
  if source then body, message, line = loader.load(source, path, pack.env) end
  if not body then
    stack.chunk_name(path)
    error(string.format("%s:%d: %s", path, line or 1, message), 0)
  end
  local file = transaction.add(path, pack, source)
  file.root, file.story = path, { body = body, asked = {} }
  for key, value in pairs(by_path[path]) do file.story[key] = value end
  transaction.finish(file)
end

function catalog.is_playing(pack)
  return pack.env and not pack.off
end

--- The file of a pack's story, if it has one.
function catalog.entry(pack, name)
  return by_name[pack.name .. ":" .. name]
end

--- The version of a pack's story that is in force, if one has loaded.
function catalog.story(pack, name)
  local entry = catalog.entry(pack, name)
  local file = entry and files[entry.path]
  return file and file.story
end

local function is_usable(entry)
  return catalog.is_playing(entry.pack)
end

--- The story that a script of `pack` means by `name`: the one in force, or else its entry, which has no body.
function catalog.find(name, pack, where)
  check.name(name, where .. ": the story")
  local entry = registry.lookup(by_name, name, pack, is_usable)
  if entry then return catalog.story(entry.pack, entry.name) or entry end
  local plain = string.gsub(string.gsub(string.gsub(name, "%.lua$", ""), "%.story$", ""), "^scripts/", "")
  if registry.lookup(by_name, plain, pack, is_usable) then
    check.fail("no story %s; did you mean '%s'?", check.show(name), plain)
  end
  local what = context.side == "client" and "client story" or "story"
  registry.unknown(what, by_name, name, pack, is_usable)
end

--- Tells the host of a `require` or `require_all` during play, if a story is running.
function catalog.note_require(call, pack, name)
  local story = context.scope and context.scope.story
  if not story or type(name) ~= "string" or #name > 200 then return end
  local question = call .. " " .. pack.name .. " " .. name
  if story.asked[question] then return end
  story.asked[question] = true
  host.story_asks(story.path, call, pack.name, name)
end

return catalog
