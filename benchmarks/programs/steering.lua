-- Records, fields and the math library.
local function steer(body, dt)
  local dx, dy = body.home_x - body.x, body.home_y - body.y
  local distance = math.max(math.sqrt(dx * dx + dy * dy), 0.01)
  body.vx = body.vx * 0.98 + (dx - dy) / distance * dt
  body.vy = body.vy * 0.98 + (dy + dx) / distance * dt
  body.x, body.y = body.x + body.vx, body.y + body.vy
end

return function()
  local bodies = {}
  for index = 1, 1000 do
    bodies[index] = { x = math.sin(index), y = math.cos(index), vx = 0.5, vy = 0.5, home_x = index / 7, home_y = 1.5 }
  end
  for _ = 1, 1000 do
    for _, body in ipairs(bodies) do
      steer(body, 1 / 60)
    end
  end
  return bodies[500].x
end
