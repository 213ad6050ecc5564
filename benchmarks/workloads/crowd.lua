-- swarm: each entity steers round its home. flock: it also pushes away from those near it.
local crowd = {}

local sqrt = math.sqrt

local function orbit(self)
  local dx, dy = self.home_x - self.x, self.home_y - self.y
  local distance = sqrt(dx * dx + dy * dy) + 1e-9
  return (dx * (distance - 1) - dy * 2) / distance, (dy * (distance - 1) + dx * 2) / distance
end

world.define("swarm", {
  update = function(self)
    self.vx, self.vy = orbit(self)
  end,
})

world.define("flock", {
  update = function(self)
    local vx, vy = orbit(self)
    local x, y = self.x, self.y
    for _, other in ipairs(world.query_circle(x, y, 1.5)) do
      vx, vy = vx + (x - other.x) * 0.1, vy + (y - other.y) * 0.1
    end
    self.vx, self.vy = vx, vy
  end,
})

function crowd.spawn(kind, count)
  for index = 1, count do
    local x, y = 4 + index * 0.7548776662 % 1 * 120, 4 + index * 0.5698402910 % 1 * 120
    world.spawn(kind, x, y, { home_x = x + 1, home_y = y })
  end
end

return crowd
