-- The baker buys pelts and sells bread.
local effects = require("effects")
local places = require("village.places")

local PELT_PRICE = 2
local BREAD_PRICE = 3

local CHOICES = {
  "Sell my pelts, at " .. PELT_PRICE .. " coins each",
  "Buy a loaf for " .. BREAD_PRICE .. " coins",
  "Just looking",
}

local function buy_pelts(player)
  if player.pelts == 0 then return "No pelts? The wolves come at dusk." end
  player.coins, player.pelts = player.coins + player.pelts * PELT_PRICE, 0
  effects.sound("pickup", player)
  return "Those will keep me warm. Thank you!"
end

local function sell_bread(player)
  if player.coins < BREAD_PRICE then return "Bring me some pelts, and you will have the coins." end
  player.coins, player.bread = player.coins - BREAD_PRICE, player.bread + 1
  effects.sound("pickup", player)
  return "Still warm. Eat it when you are hurt."
end

world.define("baker", {
  extends = "villager",
  name = "Baker",
  model = "baker",
  home = "bakery",
  haunts = { "stall" },
  roam = 1,

  talk = function(self, player)
    local choice = self:ask(player, "Fresh bread! What will it be?", CHOICES)
    if choice == 1 then self:say(buy_pelts(player)) end
    if choice == 2 then self:say(sell_bread(player)) end
  end,
})

world.get_or_spawn("baker", "baker", places.stall.x, places.stall.y)
