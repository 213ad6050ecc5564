-- The workloads as a Luanti mod. Prints the server's CPU milliseconds and the callbacks for one step.
local name, count = minetest.settings:get("workload"), tonumber(minetest.settings:get("workload_size"))
local SETTLING, MEASURED, HEIGHT = name == "timers" and 200 or 15, 45, 8
local callbacks = 0

local function steer(self)
  callbacks = callbacks + 1
  local here = self.object:get_pos()
  local dx, dz = self.home_x - here.x, self.home_z - here.z
  local distance = math.sqrt(dx * dx + dz * dz) + 1e-9
  local vx, vz = (dx * (distance - 1) - dz * 2) / distance, (dz * (distance - 1) + dx * 2) / distance
  for _, other in ipairs(name == "flock" and minetest.get_objects_inside_radius(here, 1.5) or {}) do
    local there = other:get_pos()
    vx, vz = vx + (here.x - there.x) * 0.1, vz + (here.z - there.z) * 0.1
  end
  self.object:set_velocity({ x = vx, y = 0, z = vz })
end

minetest.register_entity("workload:agent", {
  initial_properties = { physical = false, static_save = false },
  on_step = steer,
})

local function add_agent(index)
  local x, z = 4 + index * 0.7548776662 % 1 * 120, 4 + index * 0.5698402910 % 1 * 120
  local agent = minetest.add_entity({ x = x, y = HEIGHT, z = z }, "workload:agent"):get_luaentity()
  agent.home_x, agent.home_z = x + 1, z
end

local function add_timer(index)
  local period = 1 + index * 0.7548776662 % 1 * 9
  local function again()
    callbacks = callbacks + 1
    minetest.after(period, again)
  end
  minetest.after(period, again)
end

local function measure()
  for index = 1, count do (name == "timers" and add_timer or add_agent)(index) end
  local steps, began = 0, 0
  minetest.register_globalstep(function()
    steps = steps + 1
    if steps == SETTLING then
      began, callbacks = os.clock(), 0
    elseif steps == SETTLING + MEASURED then
      print("MEASURED", (os.clock() - began) * 1000 / MEASURED, callbacks / MEASURED)
      minetest.request_shutdown()
    end
  end)
end

-- Entities are stepped only in blocks that are loaded and active.
minetest.after(0, function()
  for block = 0, 63 do
    minetest.forceload_block({ x = block % 8 * 16, y = HEIGHT, z = math.floor(block / 8) * 16 }, true)
  end
  minetest.emerge_area({ x = 0, y = 0, z = 0 }, { x = 127, y = 15, z = 127 }, function(_, _, remaining)
    if remaining == 0 then minetest.after(0.5, measure) end
  end)
end)
