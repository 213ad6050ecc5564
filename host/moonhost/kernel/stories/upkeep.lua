-- Brings the runs into line with the files after a load or a reload, and with a player who joins.
local catalog = require("stories.catalog")
local context = require("context")
local openings = require("stories.openings")
local players = require("players.players")
local problems = require("problems")
local registry = require("packs.registry")
local runs = require("stories.runs")

local upkeep = {}

local function report_missing(run)
  local label = registry.label(run.pack, run.name)
  problems.report(run.pack, { message = string.format("the save has a run of the story '%s', but there is no"
    .. " scripts/%s.story.lua; its progress is kept until that is back, or scripts.force_complete(\"%s\") drops it",
    label, run.name, run.name) })
end

local function is_outdated(run, story)
  local played = run.home and run.home.story
  if played and played.side == "client" and story.side == "client" and context.side == "server" then
    return false -- the client starts its own part again
  end
  return played ~= story
end

local function follow_files(run, retry)
  local story = catalog.story(run.pack, run.name)
  if story then
    local is_due = run.status == "running" or retry and run.edition ~= catalog.edition -- not if it has only just failed
    if is_due and not run.task or is_outdated(run, story) then runs.launch(run) end
  elseif run.status == "running" then
    local is_there = catalog.is_playing(run.pack) and catalog.entry(run.pack, run.name)
    runs.halt(run)
    if run.status == "running" then runs.suspend(run, is_there and "error" or "cancelled") end
  end
  if run.loaded and catalog.is_playing(run.pack) and not catalog.entry(run.pack, run.name) then
    run.loaded = nil
    report_missing(run)
  end
end

--- Starts the runs that are waiting or whose file has been reloaded and, with `retry`, those that failed.
function upkeep.resume_stories(retry)
  local list = runs.list()
  runs.sweep()
  for _, run in ipairs(list) do
    if run.pack.runs.live[run] then follow_files(run, retry) end
  end
  for _, client in ipairs(players.clients) do
    for _, self in ipairs(client.seat_list) do openings.open(self) end
  end
end

function players.on_joined(self)
  for _, run in ipairs(runs.list()) do
    if run.player == self and run.status == "running" and not run.task then runs.launch(run) end
  end
  openings.open(self)
end

return upkeep
