-- The runtime's and the host's functions that mixins can hook. Each is a site: {target, call, is_hooked}, where
-- `call` is the target inside its mixins. Callers test `is_hooked` first, so that an unhooked one costs nothing.
local check = require("check")
local context = require("context")
local problems = require("problems")

local hookable = {
  by_name = {},
}

function hookable.define(name, target)
  local site = { name = name, target = target, call = target, is_hooked = false }
  hookable.by_name[name] = site
  return site
end

function hookable.allow()
  return true
end

--- Asks a site about `subject`, a body or a dimension. The runtime needs its answer now, so its mixins cannot wait.
function hookable.ask(site, subject, ...)
  local outer_subject, outer_task = context.subject, context.task
  context.subject, context.task = subject, false
  local ok, answer = pcall(site.call, ...)
  context.subject, context.task = outer_subject, outer_task
  if not ok then error(answer, 0) end
  return answer
end

--- Reports an answer that the runtime cannot use, at the outermost mixin that can change it.
function hookable.complain(site, expectation, answer)
  for _, hook in ipairs(site.hooks) do
    if hook.advice ~= "before" then
      local message = string.format("a mixin on %s must give %s, not %s", site.name, expectation, check.show(answer))
      return problems.report(hook.pack, { file = hook.file, line = hook.line, message = message })
    end
  end
end

return hookable
