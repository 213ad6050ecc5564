"""Gives pygame's input events the names in kernel/client/keys.lua."""

from collections.abc import Iterator
from itertools import count
from string import ascii_lowercase, digits

import pygame
from pygame import constants
from pygame._sdl2 import controller
from pygame.event import Event

DEAD_ZONE = 0.2
AXIS_RANGE = 32767

# Keys that type something go by their place on a US keyboard, so WASD is the same keys in every layout.
_TYPING = {key.upper(): key for key in ascii_lowercase + digits} | {
    "MINUS": "-", "EQUALS": "=", "LEFTBRACKET": "[", "RIGHTBRACKET": "]", "BACKSLASH": "\\", "SEMICOLON": ";",
    "APOSTROPHE": "'", "GRAVE": "`", "COMMA": ",", "PERIOD": ".", "SLASH": "/",
}  # fmt: skip
PLACES = {getattr(constants, f"KSCAN_{constant}"): name for constant, name in _TYPING.items()}
CHARACTERS = {ord(name): name for name in _TYPING.values()}

_NAMED = {
    name.upper(): name
    for name in (
        "space", "return", "escape", "backspace", "tab", "insert", "delete", "home", "end", "pageup",
        "pagedown", "up", "down", "left", "right", "lshift", "rshift", "lctrl", "rctrl", "lalt", "ralt",
        "lgui", "rgui", "capslock", "numlock", "scrolllock", "printscreen", "pause",
        *(f"f{number}" for number in range(1, 13)), *(f"kp{digit}" for digit in digits),
    )
} | {
    "KP_PERIOD": "kp.", "KP_DIVIDE": "kp/", "KP_MULTIPLY": "kp*", "KP_MINUS": "kp-", "KP_PLUS": "kp+",
    "KP_ENTER": "kpenter",
}  # fmt: skip
NAMED = {getattr(constants, f"K_{constant}"): name for constant, name in _NAMED.items()}

MOUSE = {
    pygame.BUTTON_LEFT: "mouse1",
    pygame.BUTTON_RIGHT: "mouse2",
    pygame.BUTTON_MIDDLE: "mouse3",
    pygame.BUTTON_X1: "mouse4",
    pygame.BUTTON_X2: "mouse5",
}
PAD_BUTTONS = {
    getattr(constants, f"CONTROLLER_BUTTON_{name.upper().replace('DP', 'DPAD_')}"): name
    for name in (
        "a", "b", "x", "y", "back", "guide", "start", "leftstick", "rightstick", "leftshoulder",
        "rightshoulder", "dpup", "dpdown", "dpleft", "dpright",
    )
}  # fmt: skip
PAD_AXES = {
    pygame.CONTROLLER_AXIS_LEFTX: {"left": -1, "right": 1},
    pygame.CONTROLLER_AXIS_LEFTY: {"up": -1, "down": 1},
    pygame.CONTROLLER_AXIS_RIGHTX: {"aim_left": -1, "aim_right": 1},
    pygame.CONTROLLER_AXIS_RIGHTY: {"aim_up": -1, "aim_down": 1},
    pygame.CONTROLLER_AXIS_TRIGGERLEFT: {"lefttrigger": 1},
    pygame.CONTROLLER_AXIS_TRIGGERRIGHT: {"righttrigger": 1},
}


def key_name(event: Event) -> str | None:
    # An event that a program posts often has no scancode.
    return NAMED.get(event.key) or PLACES.get(getattr(event, "scancode", 0)) or CHARACTERS.get(event.key)


class Controls:
    def __init__(self) -> None:
        self._held: dict[str, float] = {}
        self._prefixes: dict[int, str] = {}  # by SDL's instance id
        self._pads: dict[int, controller.Controller] = {}

    def changes(self, event: Event) -> Iterator[tuple[str, float, float]]:
        """Each key that an event changes, with its old and new value from 0 to 1."""
        for name, value in self._read(event):
            old = self._held.pop(name, 0.0)
            if value:
                self._held[name] = value
            if value != old:
                yield name, old, value

    def _read(self, event: Event) -> list[tuple[str, float]]:
        match event.type:
            case pygame.KEYDOWN | pygame.KEYUP if name := key_name(event):
                return [(name, float(event.type == pygame.KEYDOWN))]
            case pygame.MOUSEBUTTONDOWN | pygame.MOUSEBUTTONUP if event.button in MOUSE:
                return [(MOUSE[event.button], float(event.type == pygame.MOUSEBUTTONDOWN))]
            case pygame.MOUSEWHEEL:
                turns = {"up": event.y, "down": -event.y, "right": event.x, "left": -event.x}
                return [
                    (f"wheel_{way}", value) for way, turn in turns.items() if turn > 0 for value in (1, 0)
                ]
            case pygame.CONTROLLERBUTTONDOWN | pygame.CONTROLLERBUTTONUP if event.button in PAD_BUTTONS:
                name = self._prefix(event.instance_id) + PAD_BUTTONS[event.button]
                return [(name, float(event.type == pygame.CONTROLLERBUTTONDOWN))]
            case pygame.CONTROLLERAXISMOTION if event.axis in PAD_AXES:
                prefix, tilt = self._prefix(event.instance_id), event.value / AXIS_RANGE
                return [(prefix + way, _live(tilt * sign)) for way, sign in PAD_AXES[event.axis].items()]
            case pygame.JOYDEVICEADDED:
                self._plug(event.device_index)
            case pygame.JOYDEVICEREMOVED:
                self._pads.pop(event.instance_id, None)
                if gone := self._prefixes.pop(event.instance_id, None):
                    return [(name, 0) for name in self._held if name.startswith(gone)]
            case pygame.WINDOWFOCUSLOST:
                return [(name, 0) for name in self._held]
        return []

    def _plug(self, index: int) -> None:
        # Only this module knows which button is which on each make of gamepad.
        controller.init()
        if controller.is_controller(index):
            pad = controller.Controller(index)
            instance = pad.as_joystick().get_instance_id()
            self._pads[instance] = pad
            self._prefix(instance)

    def _prefix(self, instance: int) -> str:
        """A gamepad takes the lowest free number, and keeps it while it is plugged in."""
        if instance not in self._prefixes:
            names = ("pad_" if number == 1 else f"pad{number}_" for number in count(1))
            self._prefixes[instance] = next(name for name in names if name not in self._prefixes.values())
        return self._prefixes[instance]

    def close(self) -> None:
        self._pads.clear()


def _live(tilt: float) -> float:
    return max(0.0, min((tilt - DEAD_ZONE) / (1 - DEAD_ZONE), 1.0))
