-- Reading a string a character at a time.
local TEXT = string.rep("the quick brown fox (jumps over) the lazy dog, 42 times; ", 500)

return function()
  local hash, words = 0, 0
  for _ = 1, 60 do
    for index = 1, #TEXT do
      hash = bit.band(hash * 31 + TEXT:byte(index), 0xffffff)
      if TEXT:sub(index, index) == " " then
        words = words + 1
      end
    end
  end
  return hash + words
end
