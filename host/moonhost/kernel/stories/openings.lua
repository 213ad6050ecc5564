-- First-join stories, and a pack's choice among them.
local catalog = require("stories.catalog")
local check = require("check")
local context = require("context")
local guard = require("guard")
local headroom = require("headroom")
local scope = require("scope")
local starting = require("stories.starting")

local openings = {}

local function stop(chooser)
  chooser.pack.choosers[chooser] = nil
end

--- Has `fn` choose among the first-join stories of `pack`, for as long as the running scope lasts.
function openings.add_chooser(pack, fn)
  headroom.for_bookkeeping()
  local chooser = { pack = pack, fn = fn, stop = stop }
  pack.choosers = pack.choosers or {}
  pack.choosers[chooser] = true
  scope.adopt(chooser, context.scope)
  return chooser
end

local function chooser_of(pack)
  local last
  for chooser in next, pack.choosers or {} do
    if not last or scope.in_load_order(last, chooser) then last = chooser end
  end
  return last
end

local function read_choice(pack, choice)
  local chosen, names = {}, type(choice) == "table" and choice or { choice or nil }
  for _, name in next, names do
    local story = catalog.find(name, pack, "the result of scripts.choose_opening's function")
    if not (story.opening and story.pack == pack) then
      check.fail("the story '%s' cannot be chosen: it is not one of this pack's with ---@start_on_first_join", name)
    end
    chosen[story.name] = true
  end
  return chosen
end

-- Gives the set of the names to start, or nil if the pack's function has failed.
local function choose(pack, self, stories)
  local chooser, names = chooser_of(pack), {}
  for index, story in ipairs(stories) do names[index], names[story.name] = story.name, true end
  if not chooser then return names end
  return guard.call_around(function(fn)
    return read_choice(pack, fn(self.entity, { (table.unpack or unpack)(names) }))
  end, pack, pack.scope, self, chooser.fn)
end

local function open_pack(pack, self, stories)
  local chosen, name = choose(pack, self, stories), self.player.name
  for _, story in ipairs(chosen and stories or {}) do
    local opened = starting.opened(pack, story.name)
    if chosen[story.name] and not opened[name] then starting.start(story, self.entity) end
    opened[name] = true
  end
end

--- Starts the first-join stories that an online player has not had.
function openings.open(self)
  local packs, owed = {}, {}
  for _, entry in ipairs(catalog.entries) do
    local pack, story = entry.pack, catalog.story(entry.pack, entry.name)
    if story and story.opening and not starting.opened(pack, story.name)[self.player.name] then
      if not owed[pack] then packs[#packs + 1], owed[pack] = pack, {} end
      table.insert(owed[pack], story)
    end
  end
  for _, pack in ipairs(packs) do open_pack(pack, self, owed[pack]) end
end

return openings
