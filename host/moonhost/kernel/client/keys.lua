-- The set of names that input.bind accepts. view/controls.py gives these names to pygame's events.
local keys = {}

local PADS = 4

local KEYBOARD = [=[
  a b c d e f g h i j k l m n o p q r s t u v w x y z 0 1 2 3 4 5 6 7 8 9 - = [ ] \ ; ' ` , . /
  space return escape backspace tab insert delete home end pageup pagedown up down left right
  lshift rshift lctrl rctrl lalt ralt lgui rgui capslock numlock scrolllock printscreen pause
  f1 f2 f3 f4 f5 f6 f7 f8 f9 f10 f11 f12
  kp0 kp1 kp2 kp3 kp4 kp5 kp6 kp7 kp8 kp9 kp. kp/ kp* kp- kp+ kpenter
]=]
local MOUSE = "mouse1 mouse2 mouse3 mouse4 mouse5 wheel_up wheel_down wheel_left wheel_right"
local PAD = [[
  a b x y back guide start leftstick rightstick leftshoulder rightshoulder lefttrigger righttrigger
  dpup dpdown dpleft dpright left right up down aim_left aim_right aim_up aim_down
]]

local function add(prefix, names)
  for name in string.gmatch(names, "%S+") do keys[prefix .. name] = true end
end

add("", KEYBOARD)
add("", MOUSE)
add("pad_", PAD)
for pad = 2, PADS do add("pad" .. pad .. "_", PAD) end

return keys
