-- Making strings: `..`, format, tostring and table.concat.
return function()
  local size = 0
  for round = 1, 300 do
    local lines = {}
    for index = 1, 100 do
      local name = "guard " .. index .. " of " .. tostring(round)
      table.insert(lines, string.format("%s has %d hp at %.1f", name:upper(), index * 3, index / 7))
      table.insert(lines, ("-"):rep(index % 20) .. name)
    end
    size = size + #table.concat(lines, "\n")
  end
  return size
end
