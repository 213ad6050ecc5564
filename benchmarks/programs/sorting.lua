-- table.sort, with and without an order function.
local function by_score(left, right)
  return left.score > right.score
end

return function()
  local seed, total = 1, 0
  for _ = 1, 8 do
    local numbers, records = {}, {}
    for index = 1, 3000 do
      seed = seed * 16807 % 2147483647
      numbers[index], records[index] = seed, { score = seed }
    end
    table.sort(numbers)
    table.sort(records, by_score)
    total = total + numbers[100] + records[100].score
  end
  return total
end
