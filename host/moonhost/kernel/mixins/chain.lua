-- Builds the function that runs a target inside its mixins.
local context = require("context")
local scope = require("scope")
local services = require("sandbox.services")

local chain = {}

local ANY = "..."
local links_for = { [ANY] = require("mixins.links") } -- by parameter list

-- As many parameters as any of the functions can tell apart.
local function parameters(target, hooks)
  local info = debug.getinfo(target, "u")
  local count, is_open = math.max(info.nparams, 1), info.isvararg
  for _, hook in ipairs(hooks) do
    info = debug.getinfo(hook.fn, "u")
    count, is_open = math.max(count, info.nparams - (hook.advice == "before" and 0 or 1)), is_open or info.isvararg
  end
  if is_open or count > 16 then return ANY end
  local names = {}
  for index = 1, count do names[index] = "argument" .. index end
  return table.concat(names, ", ")
end

local function links_with(list)
  if not links_for[list] then
    local source = string.gsub(services.read_module("mixins.links"), "%.%.%.", list)
    links_for[list] = assert(load(source, "=kernel/mixins/links"))()
  end
  return links_for[list]
end

-- A kind may share a method with others, whose entities its mixins leave alone.
local function only_for(applies, hooked, plain)
  return function(...)
    if applies((...)) then return hooked(...) end
    return plain(...)
  end
end

-- What a hook on `activate` or `behaviour` sets up ends with what the method sets up, as well as with its pack.
local function sharing_scope(make_link, hook, inner)
  local inherit = { __index = hook }
  return function(...)
    local home = scope.new(hook.home, context.scope)
    home.account = hook.home.account
    return make_link(setmetatable({ home = home }, inherit), inner)(...)
  end
end

--- `hooks` lists {advice, fn, pack, home, applies}, the outermost first.
function chain.build(site, hooks)
  local links = links_with(parameters(site.target, hooks))
  -- Not the target itself, which a swap would find in the chain of a task that is waiting inside a mixin.
  local function inner(...) return site.target(...) end
  local outermost = inner
  for index = #hooks, 1, -1 do
    local hook = hooks[index]
    local make_link = links[hook.advice]
    local link = hook.target.sets_up and sharing_scope(make_link, hook, outermost) or make_link(hook, outermost)
    outermost = hook.applies and only_for(hook.applies, link, outermost) or link
  end
  return outermost
end

return chain
