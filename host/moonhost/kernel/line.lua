-- A line of items that join at the end and leave from anywhere, in constant time. `first` and `last` are its ends.
local line = {}

function line.join(self, item)
  item.line, item.ahead = self, self.last
  if self.last then self.last.behind = item else self.first = item end
  self.last = item
end

--- Leaving twice is harmless.
function line.leave(item)
  local self, ahead, behind = item.line, item.ahead, item.behind
  if not self then return end
  if ahead then ahead.behind = behind else self.first = behind end
  if behind then behind.ahead = ahead else self.last = ahead end
  item.line, item.ahead, item.behind = false, nil, nil
end

return line
