-- timers: periods of 1 to 10 s. tasks: loops on a wait of 0.1 to 1 s.
local waiting = {}

local fired = 0

function waiting.spawn(kind, count)
  for index = 1, count do
    local spread = index * 0.7548776662 % 1
    if kind == "timers" then
      timer.every(1 + spread * 9, function() fired = fired + 1 end)
    else
      task.spawn(function()
        while true do
          task.wait(0.1 + spread * 0.9)
          fired = fired + 1
        end
      end)
    end
  end
end

function waiting.fired()
  return fired
end

return waiting
