-- Nested loops over arrays of floats.
local SIZE = 160

local function matrix(offset)
  local rows = {}
  for y = 1, SIZE do
    rows[y] = {}
    for x = 1, SIZE do
      rows[y][x] = (x - y + offset) / SIZE
    end
  end
  return rows
end

local function multiply(left, right)
  local product = {}
  for y = 1, SIZE do
    local row, from = {}, left[y]
    for x = 1, SIZE do
      local sum = 0
      for index = 1, SIZE do
        sum = sum + from[index] * right[index][x]
      end
      row[x] = sum
    end
    product[y] = row
  end
  return product
end

return function()
  local result = matrix(0.5)
  for round = 1, 4 do
    result = multiply(result, matrix(round + 0.25))
  end
  return result[7][11]
end
