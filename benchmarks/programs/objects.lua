-- Classes, inheritance, operators and short-lived objects.
local Vector = {}
Vector.__index = Vector

local function vector(x, y)
  return setmetatable({ x = x, y = y }, Vector)
end

function Vector.__add(left, right)
  return vector(left.x + right.x, left.y + right.y)
end

function Vector:scaled(factor)
  return vector(self.x * factor, self.y * factor)
end

local Mover = {}
Mover.__index = Mover

function Mover:move(dt)
  self.position = self.position + self:velocity():scaled(dt)
end

function Mover:velocity()
  return self.heading
end

local Runner = setmetatable({}, Mover)
Runner.__index = Runner

function Runner:velocity()
  return self.heading:scaled(2)
end

return function()
  local movers = {}
  for index = 1, 300 do
    local fields = { position = vector(0.5, 0.5), heading = vector(index / 9, 0.25) }
    movers[index] = setmetatable(fields, index % 3 == 0 and Runner or Mover)
  end
  for _ = 1, 1000 do
    for index = 1, #movers do
      movers[index]:move(0.1)
    end
  end
  return movers[3].position.x + movers[4].position.y
end
