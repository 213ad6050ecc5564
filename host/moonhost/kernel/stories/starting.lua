-- Starts a story for a script, unless that run is going already.
local arguments = require("stories.arguments")
local context = require("context")
local problems = require("problems")
local runs = require("stories.runs")
local scheduler = require("time.scheduler")
local scope = require("scope")
local stack = require("sandbox.stack")
local transaction = require("packs.transaction")

local starting = {}

--- The set of the players' names for whom a first-join story has started, or been passed over.
function starting.opened(pack, name)
  pack.opened = pack.opened or {}
  pack.opened[name] = pack.opened[name] or {}
  return pack.opened[name]
end

local function launch(story, run, begin)
  if story.opening and run.player and run.arguments.n == 1 then
    starting.opened(story.pack, story.name)[run.player.player.name] = true
  end
  runs.launch(run, begin)
end

-- A top level that fails must leave no run behind.
local function launch_once_loaded(story, run)
  local promise = {}
  function promise.stop()
    if not promise.kept then runs.finish(run, "cancelled") end
  end
  scope.adopt(promise, context.file.scope)
  transaction.on_commit(function()
    promise.kept = true
    launch(story, run, scheduler.begin_next_tick)
  end)
end

local function report_unsaved(story, problem)
  local file, line = stack.locate()
  problems.report(context.pack or story.pack, { file = file, line = line, message = string.format(
    "this run of the story '%s' cannot be saved, and ends when the game does: %s, and a save holds only data",
    story.label, problem) })
end

--- Gives the run.
function starting.start(story, ...)
  local list = arguments.pack(...)
  local description, problem = arguments.describe(list)
  local keys = runs.keys(story.name, list, description)
  local run = runs.find(story.pack, keys)
  if run then
    if run.status ~= "running" and not context.file then runs.launch(run) end
    return run
  end
  if problem and context.side == "server" then report_unsaved(story, problem) end
  run = runs.new(story.pack, story.name, list, keys)
  run.description, run.unsaved = description, problem ~= nil
  if context.file then launch_once_loaded(story, run) else launch(story, run) end
  return run
end

return starting
