-- The nights to last in a row, and the coins for it. The server and the HUD both read this.

return { NIGHTS = 3, REWARD = 20 }
