-- Functions made and passed around.
local function map(list, change)
  local result = {}
  for index, value in ipairs(list) do
    result[index] = change(value)
  end
  return result
end

local function fold(list, total, combine)
  for _, value in ipairs(list) do
    total = combine(total, value)
  end
  return total
end

local function adder(amount)
  return function(value)
    return value + amount
  end
end

return function()
  local total, list = 0, { 1, 2, 3, 4, 5, 6, 7, 8 }
  for round = 1, 40000 do
    total = fold(map(list, adder(round)), total, function(sum, value)
      return (sum + value) % (round + 1000)
    end)
  end
  return total
end
