-- pcall and varargs, with an error now and then.
local function checked_sum(...)
  local first, second, third = ...
  if first % 200 == 0 then
    error({ code = select("#", ...) })
  end
  return first + second + third
end

return function()
  local total = 0
  for index = 1, 400000 do
    local ok, result = pcall(checked_sum, index, unpack({ 2, 3 }))
    total = (total + (ok and result or result.code)) % 1000003
  end
  return total
end
