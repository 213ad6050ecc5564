-- math.random: L'Ecuyer's MRG32k3a. Every step is exact in doubles, so both engines draw the same numbers.
local guards = require("sandbox.guards")

local floor = math.floor

local random = {}

local FIRST_MODULUS, SECOND_MODULUS = 4294967087, 4294944443

local reseeded = setmetatable({}, { __mode = "k" }) -- the states that math.randomseed has set since they were borrowed

-- A number in (0, 1).
local function draw(state)
  local first = (1403580 * state[2] - 810728 * state[1]) % FIRST_MODULUS
  local second = (527612 * state[6] - 1370589 * state[4]) % SECOND_MODULUS
  state[1], state[2], state[3] = state[2], state[3], first
  state[4], state[5], state[6] = state[5], state[6], second
  return ((first - second) % FIRST_MODULUS + 1) / (FIRST_MODULUS + 1)
end

local function seed(state, text)
  local hash = 1
  for index = 1, 6 do
    for position = 1, #text do
      -- The square keeps the sequences of similar seeds from being shifted copies of each other.
      hash = (hash * 65599 + (hash % 65521) ^ 2 + string.byte(text, position) + index) % FIRST_MODULUS
    end
    state[index] = hash % (SECOND_MODULUS - 1) + 1
  end
end

local function whole(value, position)
  return floor(guards.number(value, position, "random"))
end

---@param text string the seed
---@return function random
---@return function randomseed
---@return number[] state
function random.new(text)
  local state = {}
  seed(state, text)

  local function next_number(low, high)
    if low == nil then
      return draw(state)
    elseif high == nil then
      low, high = 1, whole(low, 1)
    else
      low, high = whole(low, 1), whole(high, 2)
    end
    local count = high - low + 1
    if count >= 1 and count <= 2 ^ 22 then
      return low + floor(draw(state) * count)
    elseif count >= 1 and count < math.huge then -- one draw has too few bits to be even over a wide range
      return low + floor((floor(draw(state) * 2 ^ 26) * 2 ^ 26 + floor(draw(state) * 2 ^ 26)) / 2 ^ 52 * count)
    end
    guards.bad_argument(low == 1 and 1 or 2, "random", count < 1 and "interval is empty" or "interval is too large")
  end

  local function reseed(number)
    seed(state, guards.string(guards.number(number, 1, "randomseed")))
    reseeded[state] = true
  end

  return next_number, reseed, state
end

---Starts another sequence in `state`.
---@return fun(keep_seed: boolean) give_back goes back to the first, unless a math.randomseed is to be kept
function random.borrow(state, text)
  local saved, was_reseeded = { state[1], state[2], state[3], state[4], state[5], state[6] }, reseeded[state]
  seed(state, text)
  reseeded[state] = nil
  return function(keep_seed)
    if keep_seed and reseeded[state] then return end
    for index = 1, 6 do state[index] = saved[index] end
    reseeded[state] = was_reseeded
  end
end

return random
