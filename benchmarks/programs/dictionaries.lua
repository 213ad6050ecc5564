-- String keys and pairs.
return function()
  local stock, total = {}, 0
  for index = 1, 2000 do
    stock["item" .. index] = index % 17
  end
  for _ = 1, 200 do
    local scarce = {}
    for name, count in pairs(stock) do
      if count < 8 then
        scarce[name] = count + 1
      end
    end
    for name, count in pairs(scarce) do
      total = total + count + stock[name]
    end
  end
  return total
end
