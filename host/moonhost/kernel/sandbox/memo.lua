-- Remembers what a function makes of short strings, within a fixed amount of memory.
local LONGEST_KEY, MOST_BYTES = 1024, 16384

---@param make fun(key: string): table
---@return fun(key: string): table
return function(make)
  local known, bytes = {}, 0
  return function(key)
    local value = known[key]
    if value then
      return value
    end
    value = make(key)
    if #key <= LONGEST_KEY then
      if bytes > MOST_BYTES then
        known, bytes = {}, 0
      end
      known[key], bytes = value, bytes + #key + 8
    end
    return value
  end
end
