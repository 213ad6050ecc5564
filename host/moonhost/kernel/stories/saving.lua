-- A pack's runs and first joins in a save. docs/saves.md lays them out.
local runs = require("stories.runs")
local shape = require("saves.shape")

local saving = {}

local MAX_ARGUMENTS = 10000

--- Adds them to a pack's part of a save. `origins` names tables for saves/omissions.lua.
function saving.write(pack, saved, origins)
  for _, run in ipairs(runs.list(pack)) do
    if not run.unsaved then
      local record = {
        story = run.name, number = run.number, arguments = run.arguments, data = run.data, key = run.description,
      }
      saved.runs = saved.runs or {}
      table.insert(saved.runs, record)
      origins[record] = { pack = pack, story = "story '" .. run.name .. "'" }
    end
  end
  saved.opened = pack.opened
end

local function read_run(pack, saved)
  local name = shape.string(shape.table(saved, "a run").story, "a run's story")
  local list = { n = shape.whole(shape.table(saved.arguments, "a run's arguments").n, "their count", 0, MAX_ARGUMENTS) }
  shape.pace(list.n + 20)
  for index = 1, list.n do list[index] = saved.arguments[index] end
  if saved.key ~= nil and type(saved.key) ~= "string" then shape.wrong("a run's key", saved.key) end
  local run = runs.new(pack, name, list, runs.keys(name, list, saved.key))
  run.description, run.loaded = saved.key, true
  run.data = saved.data == nil and {} or shape.table(saved.data, "a run's data")
  run.number = shape.whole(saved.number, "a run's number", 0, 2 ^ 52)
  runs.last_number = math.max(runs.last_number, run.number)
end

function saving.read(pack, saved)
  for _, run in ipairs(shape.table(saved.runs or {}, "a pack's runs")) do read_run(pack, run) end
  for name, names in next, shape.table(saved.opened or {}, "a pack's first joins") do
    pack.opened = pack.opened or {}
    pack.opened[shape.string(name, "a story's name")] = shape.table(names, "a story's first joins")
  end
end

return saving
