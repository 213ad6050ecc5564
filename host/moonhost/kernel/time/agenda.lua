-- One tick's timers in order: by deadline, then by age.
-- Deadlines that are spread over the tick go into a sorted run, in linear time and with few branches to guess.
-- A heap takes the rest: those that crowd together, and timers so fast that they come due again within the tick.
local agenda = {}

local floor, min, max = math.floor, math.min, math.max
local MAX_SHIFTS = 4 -- places that a timer may move back in the run before the heap takes it

local given, given_deadlines, given_count = {}, {}, 0
local run, run_deadlines, first, last = {}, {}, 1, 0
local heap, heap_deadlines, size = {}, {}, 0
local ends = {}

local function is_before(timer, deadline, other, other_deadline)
  return deadline < other_deadline or deadline == other_deadline and timer.serial < other.serial
end

--- Adds a timer while the agenda is being worked through.
function agenda.insert(timer, deadline)
  size = size + 1
  local index, parent = size, floor(size / 2)
  while parent > 0 and is_before(timer, deadline, heap[parent], heap_deadlines[parent]) do
    heap[index], heap_deadlines[index] = heap[parent], heap_deadlines[parent]
    index, parent = parent, floor(parent / 2)
  end
  heap[index], heap_deadlines[index] = timer, deadline
end

local function take_from_heap()
  local earliest, timer, deadline = heap[1], heap[size], heap_deadlines[size]
  heap[size], size = false, size - 1
  local index, child = 1, 2
  while child <= size do
    if child < size and is_before(heap[child + 1], heap_deadlines[child + 1], heap[child], heap_deadlines[child]) then
      child = child + 1
    end
    if is_before(timer, deadline, heap[child], heap_deadlines[child]) then break end
    heap[index], heap_deadlines[index] = heap[child], heap_deadlines[child]
    index, child = child, child * 2
  end
  if size > 0 then heap[index], heap_deadlines[index] = timer, deadline end
  return earliest
end

--- Adds a timer before `arrange`.
function agenda.add(timer, deadline)
  given_count = given_count + 1
  given[given_count], given_deadlines[given_count] = timer, deadline
end

local function bin_of(deadline, tick, bins)
  return max(1, min(bins, floor((deadline - tick + 1) * bins) + 1))
end

-- A counting sort by the part of the tick, which leaves the run nearly in order.
local function distribute(tick, count)
  local bins = count * 2
  for bin = 1, bins do ends[bin] = 0 end
  for index = #run + 1, count do run[index], run_deadlines[index] = false, 0 end
  for index = 1, count do
    local bin = bin_of(given_deadlines[index], tick, bins)
    ends[bin] = ends[bin] + 1
  end
  for bin = 2, bins do ends[bin] = ends[bin] + ends[bin - 1] end
  for index = count, 1, -1 do
    local bin = bin_of(given_deadlines[index], tick, bins)
    local at = ends[bin]
    ends[bin], run[at], run_deadlines[at], given[index] = at - 1, given[index], given_deadlines[index], false
  end
end

--- Sorts what has been added, whose deadlines are in the tick that ends at `tick`.
function agenda.arrange(tick)
  local count, kept = given_count, 0
  distribute(tick, count)
  for index = 1, count do
    local timer, deadline, at, stop = run[index], run_deadlines[index], kept, max(kept - MAX_SHIFTS, 0)
    run[index] = false
    while at > stop and is_before(timer, deadline, run[at], run_deadlines[at]) do at = at - 1 end
    if at == stop and at > 0 then
      agenda.insert(timer, deadline)
    else
      for later = kept, at + 1, -1 do run[later + 1], run_deadlines[later + 1] = run[later], run_deadlines[later] end
      run[at + 1], run_deadlines[at + 1], kept = timer, deadline, kept + 1
    end
  end
  given_count, first, last = 0, 1, kept
end

--- Takes out the next timer; nil when there is none.
function agenda.take()
  if size > 0 and (first > last or is_before(heap[1], heap_deadlines[1], run[first], run_deadlines[first])) then
    return take_from_heap()
  end
  if first > last then return nil end
  local timer = run[first]
  run[first], first = false, first + 1
  return timer
end

return agenda
