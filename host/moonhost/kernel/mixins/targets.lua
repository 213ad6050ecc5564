-- Finds what a mixin's target names: a hookable function, a module's function or a kind's method.
-- A target is {label, site} for the first, and {label, read, kind} for the others: `read()` gives the function now.
local catalog = require("world.catalog")
local check = require("check")
local hookable = require("mixins.hookable")
local host = require("host")
local kinds = require("world.kinds")
local modules = require("packs.modules")
local object = require("object")
local registry = require("packs.registry")
local transaction = require("packs.transaction")

local targets = {}

local files = transaction.files
local SETS_UP = { activate = true, behaviour = true } -- the methods that own what is set up in them
local SORTS = { host = true, module = true, kind = true }

local function sees(pack, other)
  for _, seen in ipairs(pack.sees) do
    if seen == other then return true end
  end
  return false
end

local function refuse_stranger(name, pack)
  local owner = registry.packs[string.match(name, "^(.-):")]
  if owner and owner.env and not sees(pack, owner) then
    check.fail("'%s' is in '%s', which must be under depends or optional in this pack's pack.toml", name, owner.name)
  end
end

--- Loads the modules of this name in the packs that `pack` sees, private ones too. Gives {label, path} for each.
function targets.modules(name, pack)
  refuse_stranger(name, pack)
  local found = {}
  for asker, spelling, label in string.gmatch(host.modules_named(pack.name, name), "([^\n]+)\n([^\n]+)\n([^\n]+)\n") do
    found[#found + 1] = { label = label, path = modules.load(registry.get(asker), spelling).path }
  end
  return found
end

-- Through class tables too, but running no script.
local function field_of(subject, key)
  for _ = 1, 32 do
    if type(subject) ~= "table" or object.record(subject) then return nil end
    if rawget(subject, key) ~= nil then return rawget(subject, key) end
    subject = rawget(debug.getmetatable(subject) or {}, "__index")
  end
end

local function module_target(module, keys)
  local function read()
    local value = files[module.path] and files[module.path].value
    for key in string.gmatch(keys, "[^.]+") do value = field_of(value, key) end
    return type(value) == "function" and value or nil
  end
  return { label = module.label .. "." .. keys, sort = "module", read = read, module = module }
end

--- The first half of finding a target, which must happen while the mixin's top level runs.
function targets.begin(text, pack)
  local sort, name = string.match(text, "^(%l+) (.*)$")
  if not SORTS[sort] then sort, name = nil, text end
  local search = { sort = sort, name = name, pack = pack, modules = {} }
  refuse_stranger(name, pack)
  for dot in string.gmatch((sort or "module") == "module" and name or "", "()%.") do
    for _, module in ipairs(targets.modules(string.sub(name, 1, dot - 1), pack)) do
      table.insert(search.modules, module_target(module, string.sub(name, dot + 1)))
    end
  end
  return search
end

local function kind_target(search)
  local name, method = string.match(search.name, "^(.*)%.([^.]+)$")
  local kind = name and catalog.lookup(kinds.catalog, name, search.pack)
  local function read()
    return kind.defined and type(kind.fields[method]) == "function" and kind.fields[method] or nil
  end
  if kind and sees(search.pack, kind.pack) and read() then
    return { label = kind.label .. "." .. method, sort = "kind", read = read, kind = kind, sets_up = SETS_UP[method] }
  end
end

local function add_functions(known, prefix, subject)
  for key, value in next, type(subject) == "table" and subject or {} do
    if type(key) == "string" and type(value) == "function" then known[prefix .. "." .. key] = true end
  end
end

local function refuse_missing(search)
  local known, bare = {}, string.match(search.name, "([^:]*)$")
  for name in pairs(hookable.by_name) do known[name] = true end
  for _, kind in ipairs(kinds.catalog.list) do
    local short, method = string.match(kind.name, ":(.*)"), string.match(bare, "([^.]*)$")
    if kind.defined and sees(search.pack, kind.pack) then
      add_functions(known, bare == search.name and short or kind.name, kind.fields)
    elseif kind.defined and bare == short .. "." .. method then
      refuse_stranger(kind.name .. "." .. method, search.pack)
    end
  end
  for _, target in ipairs(search.modules) do
    add_functions(known, string.sub(search.name, 1, -(#target.label - #target.module.label) - 1),
      files[target.module.path].value)
  end
  local module, method = string.match(search.name, "^(.*)%.([^.]+)$")
  local advice = check.hint(search.name, known)
  if module and not search.modules[1] then
    local near = host.module_advice(search.pack.name, module, method)
    if near ~= "" and (advice == "" or not string.find(near, "^; did")) then advice = near end
  end
  check.fail("no mixin target %s%s", check.show(search.name), advice)
end

--- The second half, once the top levels have run. `original` gives the function inside any mixins.
function targets.finish(search, original)
  local found, sort = {}, search.sort
  local site = (sort or "host") == "host" and hookable.by_name[search.name]
  local method = (sort or "kind") == "kind" and kind_target(search)
  if site then found[1] = { label = search.name, sort = "host", site = site } end
  found[#found + 1] = method or nil
  for _, target in ipairs(search.modules) do
    -- A module that is a kind's spec holds the same function, not a second one.
    if target.read() and not (method and original(method.read()) == original(target.read())) then
      found[#found + 1] = target
    end
  end
  if not found[1] then refuse_missing(search) end
  if found[2] then
    check.fail("the mixin target '%s' is ambiguous; write \"%s %s\" or \"%s %s\"", search.name,
      found[1].sort, found[1].label, found[2].sort, found[2].label)
  end
  return found[1]
end

return targets
