-- The limit: each workload as one would write it by hand for bare LuaJIT, with no sandbox, API or error
-- isolation. Takes the workload's name and size, and returns one tick.
local name, count = ...
local floor, sqrt, ceil = math.floor, math.sqrt, math.ceil
local STEP, REACH, COLUMNS = 1 / 60, 1.5, 64

local agents = {}

local function scatter()
  for index = 1, count do
    local x, y = 4 + index * 0.7548776662 % 1 * 120, 4 + index * 0.5698402910 % 1 * 120
    agents[index] = { x = x, y = y, vx = 0, vy = 0, home_x = x + 1, home_y = y }
  end
end

local function steer(agent)
  local dx, dy = agent.home_x - agent.x, agent.home_y - agent.y
  local distance = sqrt(dx * dx + dy * dy) + 1e-9
  return (dx * (distance - 1) - dy * 2) / distance, (dy * (distance - 1) + dx * 2) / distance
end

local function integrate(all)
  for index = 1, count do
    local agent = all[index]
    agent.x, agent.y = agent.x + agent.vx * STEP, agent.y + agent.vy * STEP
  end
end

local workloads = {}

function workloads.swarm()
  scatter()
  return function()
    for index = 1, count do
      agents[index].vx, agents[index].vy = steer(agents[index])
    end
    integrate(agents)
  end
end

function workloads.flock()
  scatter()
  local first, following = {}, {} -- a list of agents for each cell of 2 by 2
  return function()
    for cell = 1, COLUMNS * COLUMNS do first[cell] = 0 end
    for index = 1, count do
      local cell = floor(agents[index].y / 2) * COLUMNS + floor(agents[index].x / 2) + 1
      following[index], first[cell] = first[cell], index
    end
    for index = 1, count do
      local agent = agents[index]
      local x, y, vx, vy = agent.x, agent.y, steer(agent)
      for row = floor((y - REACH) / 2), floor((y + REACH) / 2) do
        for column = floor((x - REACH) / 2), floor((x + REACH) / 2) do
          local other = first[row * COLUMNS + column + 1] or 0
          while other > 0 do
            local dx, dy = x - agents[other].x, y - agents[other].y
            if dx * dx + dy * dy <= REACH * REACH then vx, vy = vx + dx * 0.1, vy + dy * 0.1 end
            other = following[other]
          end
        end
      end
      agent.vx, agent.vy = vx, vy
    end
    integrate(agents)
  end
end

-- A job returns the seconds until it is next due.
local function scheduler(make_job)
  local by_tick, now = {}, 0
  local function plan(job, seconds)
    local tick = now + ceil(seconds * 60)
    by_tick[tick] = by_tick[tick] or {}
    table.insert(by_tick[tick], job)
  end
  for index = 1, count do plan(make_job(index * 0.7548776662 % 1)) end
  return function()
    now = now + 1
    local jobs = by_tick[now] or {}
    by_tick[now] = nil
    for index = 1, #jobs do plan(jobs[index], jobs[index]()) end
  end
end

local fired = 0

function workloads.timers()
  return scheduler(function(spread)
    local period = 1 + spread * 9
    return function()
      fired = fired + 1
      return period
    end, period
  end)
end

function workloads.tasks()
  return scheduler(function(spread)
    return coroutine.wrap(function()
      while true do
        coroutine.yield(0.1 + spread * 0.9)
        fired = fired + 1
      end
    end), STEP
  end)
end

return workloads[name]()
