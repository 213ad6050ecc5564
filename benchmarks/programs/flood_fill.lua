-- A search over a grid, with table.insert and table.remove.
local SIZE = 120
local STEPS = { { 1, 0 }, { -1, 0 }, { 0, 1 }, { 0, -1 } }

local function is_open(x, y)
  return x >= 1 and y >= 1 and x <= SIZE and y <= SIZE and (x * 7 + y * 13) % 11 ~= 0
end

local function fill()
  local distances, queue, farthest = { [SIZE + 1] = 0 }, { { x = 1, y = 1 } }, 0
  while #queue > 0 do
    local cell = table.remove(queue, 1)
    farthest = distances[cell.y * SIZE + cell.x]
    for _, step in ipairs(STEPS) do
      local x, y = cell.x + step[1], cell.y + step[2]
      if is_open(x, y) and not distances[y * SIZE + x] then
        distances[y * SIZE + x] = farthest + 1
        table.insert(queue, { x = x, y = y })
      end
    end
  end
  return farthest
end

return function()
  local total = 0
  for _ = 1, 5 do
    total = total + fill()
  end
  return total
end
