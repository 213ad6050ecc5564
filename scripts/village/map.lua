-- The village, one character to a block. Change it and save: it is built again as you play.
-- legend.lua says what each character is. Keep paths, water and fields at least two blocks wide.

local ROWS = {
  "...........................................",
  "T.T.T.O,T.O.T.T.O.T.O.T.T.T.T.T.T.T.T.O.T.T",
  "..................,......,..,....,......,..",
  ".T.T.T.,.T.....O.T.O.......T.T.T..,T.T...T.",
  ".........................,.................",
  "T.T.......,.....,.............,.........O.T",
  "....,....,.xxxxx.O.xxxxx.,O..xxxxx..O......",
  ".T..,..,,O.xxxxx...xxxxx.....xxxxx.,...T.T.",
  ".....r.....xxCxxb.bxxBxxu....xxGxxu........",
  ".,.,......b..'....:::::::xSx...'...b.......",
  ":::::::::::::::::::#####:::::::::::::::::::",
  ":::::::::::::::::::#####:::::::::::::::::::",
  "...,.,...+++++++,.:##W##:.................,",
  ".........+wwwwww..:#####:.r..~~~~i,.,b.....",
  ".........+cccccc.,:::::::,.~~~o~~~Y.,.....,",
  ".T.T.,O.,+aaaaaa.,.s::..,,.~~o~o~~.....O.T.",
  ".....,...+pppppp....::....i~~~~~~..........",
  "T...,.,..+++++++....::..F.......i.r......,T",
  "....,..,,.........,.::..ll.................",
  ".T.T..,b.,.......O..::....b........,O..T.T.",
  "........,.....,.....::......xxxxx......,...",
  "O.O...r..,..O.......::......xxxxx,......T.T",
  "...............,....::...Y.bxxHxxu....r.,..",
  ".O.O.....O,....O....::::::::::::.......T.T.",
  "............,.....b.::::::::::::..........,",
  "T..................,::...,..........,..,..T",
  "..,.........,.......::,,...................",
  ".T.T.O.T,T.O.T.T.T,.::.T.T.T.T.T.O,T.T.T.T.",
  "....,..............,::.....................",
  "..,.................::....,................",
  "T.T.O.T..r...T.T....::.s...T..........,.T.T",
  "..........,.........::.......xAx..xAx......",
  ".T.T...T..b..O..,...::..b...u........k...T.",
  "......,.............:::::::.........,......",
  "T.O.T..,....T...T...:::::::......f......T.T",
  "....................::......,...ll.........",
  ".T.T.T..O.,...b.....::..r.............r..T.",
  "......,...........,.::.....,...............",
  "T.T.T.T.T.O.T.T.T.T.::..T.T.T.O.T.T.T.T.T.T",
}

-- The top-left corner, chosen to put the well at (0, 0). y grows downward.
local map = { left = -21, top = -12, width = #ROWS[1], height = #ROWS }

--- The character at a block; beyond the edge, the nearest one.
function map.at(x, y)
  local row = ROWS[math.max(1, math.min(y - map.top + 1, #ROWS))]
  local column = math.max(1, math.min(x - map.left + 1, #row))
  return row:sub(column, column)
end

--- The middle of the first block with this character, moved by (dx, dy).
function map.find(character, dx, dy)
  for index, row in ipairs(ROWS) do
    local column = row:find(character, 1, true)
    if column then return { x = map.left + column - 0.5 + dx, y = map.top + index - 0.5 + dy } end
  end
  error("the map has no '" .. character .. "'", 2)
end

return map
