-- Puts a message into words. A message is plain data that is in no language yet:
--   key        into resources/lang
--   pack       the name of the pack that the key is looked up from; nil for the game
--   arguments  strings, numbers and messages, by position and by name
--   optional   true if a key that nothing has is itself the text
local budget = require("sandbox.budget")
local check = require("check")
local context = require("context")
local host = require("host")
local plurals = require("language.plurals")
local problems = require("problems")
local registry = require("packs.registry")
local stack = require("sandbox.stack")

local phrases = {
  default = "en", -- the game's language
  own = false, -- on a client, its player's, if they have one
}

local MAX_KEY, MAX_TEXT, MAX_DEPTH, MAX_CACHED, MAX_COMPLAINTS = 2000, 1000000, 8, 50000, 100
local LOOK_UP_STEPS = 200
local NO_ARGUMENTS = {}
local rawget, type = rawget, type

local cache, cached, complaints, complaint_count = {}, 0, {}, 0

--- Forgets the texts, which have changed.
function phrases.install(default)
  phrases.default, cache, cached, complaints, complaint_count = default, {}, 0, {}, 0
end

local function pack_name(message)
  local name = rawget(message, "pack")
  return type(name) == "string" and #name <= MAX_KEY and name or registry.game.name
end

--- Gives {language, file, is_plural, is_foreign} with the text of each plural form, or false.
function phrases.find(pack, key, language)
  if #key > MAX_KEY then return false end
  if cached >= MAX_CACHED then cache, cached = {}, 0 end
  local id = pack .. "\n" .. language .. "\n" .. key
  local phrase = cache[id]
  if phrase == nil then
    budget.owe(LOOK_UP_STEPS)
    phrase = host.phrase(pack, key, language) or false
    cache[id], cached = phrase, cached + 1
  end
  return phrase
end

-- A slip in a translation must not stop the game, so it is reported and something is shown all the same.
local function complain(complaint, advise)
  if complaints[complaint] or complaint_count >= MAX_COMPLAINTS then return end
  complaints[complaint], complaint_count = true, complaint_count + 1
  local file, line = stack.locate()
  problems.report(context.pack or registry.game, { file = file, line = line, message = complaint .. advise() })
end

function phrases.is_message(value)
  return type(value) == "table" and type(rawget(value, "key")) == "string"
end

local function count_in(arguments)
  local count, position = rawget(arguments, "count"), 1
  while type(count) ~= "number" and rawget(arguments, position) ~= nil do
    count, position = rawget(arguments, position), position + 1
  end
  return type(count) == "number" and count or nil
end

local function template_of(phrase, key, arguments)
  if not phrase.is_plural then return phrase.other end
  local count = count_in(arguments)
  local form = count and (count == 0 and phrase.zero and "zero" or plurals.form(phrase.language, count))
  if not count then
    complain(string.format("'%s' in %s is a plural", key, phrase.file), function() return "; give tr a number" end)
  elseif not (phrase[form] or phrase.other) then
    complain(string.format("'%s' in %s has no form '%s'", key, phrase.file, form),
      function() return string.format(", which %.14g needs; add that, or 'other'", count) end)
  end
  return phrase[form] or phrase.other or phrase.many or phrase.few or phrase.two or phrase.one or phrase.zero
end

local render

local function fill(phrase, key, arguments, language, work, depth)
  local template, position = template_of(phrase, key, arguments), 0
  work.left = work.left - #template - 16
  return (string.gsub(template, "({({?)([%w_\128-\255]*)}(}?))", function(whole, opening, name, closing)
    if opening ~= "" and closing ~= "" then return "{" .. name .. "}" end
    if name == "" then position = position + 1 end
    local value = rawget(arguments, name == "" and position or tonumber(name) or name)
    if value == nil and name == "count" then value = count_in(arguments) end
    if phrases.is_message(value) then value = render(value, language, work, depth + 1) end
    if type(value) ~= "string" and type(value) ~= "number" then
      complain(string.format("'%s' in %s has {%s}, which this call does not give", key, phrase.file, name), function()
        if name == "" or tonumber(name) then return "; pass it after the key" end
        return check.hint(name, arguments) ~= "" and check.hint(name, arguments) or "; pass {" .. name .. " = ...}"
      end)
      return whole
    end
    value = opening .. value .. closing
    work.left = work.left - #value
    if work.left < 0 then check.fail("tr: the text for '%s' is over %d bytes long", key, MAX_TEXT) end
    return value
  end))
end

function render(message, language, work, depth)
  if depth > MAX_DEPTH then check.fail("tr: texts are nested over %d deep", MAX_DEPTH) end
  local key, pack, arguments = rawget(message, "key"), pack_name(message), rawget(message, "arguments")
  local phrase = phrases.find(pack, key, language)
  if phrase then
    return fill(phrase, key, type(arguments) == "table" and arguments or NO_ARGUMENTS, language, work, depth)
  elseif not rawget(message, "optional") then
    complain(string.format("no text %s in resources/lang", check.show(key)),
      function() return host.phrase_advice(pack, string.sub(key, 1, 200)) end)
  end
  return key
end

--- Without a language, it is in the game's.
function phrases.render(message, language)
  local work = { left = MAX_TEXT }
  local text = render(message, language or phrases.default, work, 0)
  budget.owe((MAX_TEXT - work.left) / 4)
  return text
end

--- The same for the kernel's own use: it never fails, and gives a short text.
function phrases.try(message, language)
  local ok, text = pcall(phrases.render, message, language)
  return ok and #text <= MAX_KEY and text or "..."
end

return phrases
