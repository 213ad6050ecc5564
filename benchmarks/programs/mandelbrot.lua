-- Float arithmetic in a loop of varying length.
local function escape_time(real, imaginary)
  local x, y, rounds = 0, 0, 0
  while rounds < 100 and x * x + y * y < 4 do
    x, y, rounds = x * x - y * y + real, 2 * x * y + imaginary, rounds + 1
  end
  return rounds
end

return function()
  local total = 0
  for row = 0, 399 do
    for column = 0, 399 do
      total = total + escape_time(column / 160 - 2, row / 200 - 1)
    end
  end
  return total
end
