-- What each character of the map is: a ground (grass, unless it says) and a model that stands on it.

return {
  ["."] = {},
  [","] = { ground = "flowers" },
  ["'"] = { ground = "stepping_stones" },
  [":"] = { ground = "path" },
  ["#"] = { ground = "cobble" },
  ["~"] = { ground = "water", solid = true },

  C = { model = "cottage", solid = true }, -- a house goes on its door's block
  H = { model = "cottage", solid = true },
  B = { model = "bakery", solid = true },
  G = { model = "guardhouse", solid = true },
  S = { model = "stall", solid = true },
  x = { solid = true }, -- the rest of a building
  W = { model = "well", ground = "cobble", solid = true },
  F = { model = "campfire", solid = true },
  f = { model = "campfire", solid = true }, -- the bandits'
  A = { model = "tent", solid = true },
  k = { model = "sack", solid = true },
  ["+"] = { model = "fence", solid = true },
  u = { model = "barrel", solid = true },
  s = { model = "sign", solid = true },
  l = { model = "log", solid = true },

  T = { model = "pine", solid = true },
  O = { model = "oak", solid = true },
  Y = { model = "cherry", solid = true },
  b = { model = "bush", solid = true },
  r = { model = "rock", solid = true },
  i = { model = "reeds" },
  o = { model = "lily", ground = "water", solid = true },

  w = { model = "wheat", ground = "field" },
  c = { model = "carrots", ground = "field" },
  a = { model = "cabbage", ground = "field" },
  p = { model = "pumpkin", ground = "field" },
}
