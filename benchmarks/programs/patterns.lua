-- find, match, gmatch and gsub on lines and on a page.
local LINES = {}
for index = 1, 200 do
  LINES[index] = "  name" .. index .. " = a wolf of $pack howls " .. index * 7 .. " times  "
end
local PAGE = table.concat(LINES, "\n")

return function()
  local total = 0
  for _ = 1, 40 do
    for _, line in ipairs(LINES) do
      local key, value = line:match("^%s*(.-)%s*$"):match("^(%w+) = (.*)")
      local filled = value:gsub("%$(%a+)", { pack = key })
      total = total + #filled:gsub("%s+", "_") + tonumber(value:match("%d+")) + value:find("howls", 1, true)
    end
    for word in PAGE:gmatch("%a+") do
      total = total + #word
    end
  end
  return total
end
