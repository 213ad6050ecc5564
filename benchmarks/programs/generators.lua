-- Coroutines as generators.
local function range(count)
  return coroutine.wrap(function()
    for index = 1, count do
      coroutine.yield(index)
    end
  end)
end

local function multiples(source, divisor)
  return coroutine.wrap(function()
    for value in source do
      if value % divisor == 0 then
        coroutine.yield(value)
      end
    end
  end)
end

return function()
  local total = 0
  for _ = 1, 200 do
    for value in multiples(range(1000), 3) do
      total = total + value
    end
  end
  return total
end
