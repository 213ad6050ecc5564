"""The panel in which the owner switches mixins on and off."""

from __future__ import annotations

import time
from typing import TYPE_CHECKING

import pygame
from pygame import Rect, Surface
from pygame.event import Event

from moonhost.view import theme

if TYPE_CHECKING:
    from moonhost.net.messages import Mixin
    from moonhost.runtime.console import Console
    from moonhost.view.text import Text

WIDTH, MARGIN, PADDING = 640, 12, 20
HEAD, ROW, FOOT = 58, 54, 42
SWITCH = 42, 22
REFRESH_SECONDS = 0.25  # scripts and reloads change the list too
SIDE_COLORS = {"server": theme.BLUE, "client": theme.GREEN, "both": theme.GOLD}
KEYS = "Up and Down choose  ·  Enter or a click switches  ·  Esc closes"
EMPTY = "There are no mixins. A file in a pack's mixins folder makes one."


class MixinPanel:
    repeating = frozenset({"up", "down", "pageup", "pagedown"})

    def __init__(self, console: Console, text: Text) -> None:
        self._console = console
        self._text = text
        self._selected = self._first = 0
        self._fitting = 1  # rows
        self._box = Rect()
        self._asked_at = 0.0
        self._drawn: tuple[object, Surface] | None = None

    def refresh(self, switch: tuple[str, bool] | None = None) -> None:
        self._asked_at = time.monotonic()
        self._console.ask_mixins(switch)

    def press(self, key: str, event: Event) -> None:
        everything, page = len(self._console.mixins), self._fitting
        steps = {
            "up": -1,
            "down": 1,
            "pageup": -page,
            "pagedown": page,
            "home": -everything,
            "end": everything,
        }
        if key in steps:
            self._select(self._selected + steps[key])
        elif key in ("return", "kpenter", "space"):
            self._switch()

    def scroll(self, turns: int) -> None:
        self._first = max(min(self._first - turns, len(self._console.mixins) - self._fitting), 0)
        self._select(min(max(self._selected, self._first), self._first + self._fitting - 1))

    def point(self, pointer: tuple[int, int], clicked: bool) -> None:
        row = (pointer[1] - self._box.y - HEAD) // ROW
        if self._box.collidepoint(pointer) and 0 <= row < min(self._fitting, len(self._console.mixins)):
            self._select(self._first + row)
            if clicked:
                self._switch()

    def draw(self, target: Surface) -> None:
        if time.monotonic() - self._asked_at > REFRESH_SECONDS:
            self.refresh()
        mixins = self._console.mixins
        self._fitting = max(min((target.height - 2 * MARGIN - HEAD - FOOT) // ROW, len(mixins)), 1)
        self._select(self._selected)
        size = max(min(WIDTH, target.width - 2 * MARGIN), 280), HEAD + self._fitting * ROW + FOOT
        key = size, mixins, self._selected, self._first
        if not self._drawn or self._drawn[0] != key:
            self._drawn = key, self._render(size, mixins)
        self._box = self._drawn[1].get_rect(center=target.get_rect().center)
        target.blit(self._drawn[1], self._box)

    def _select(self, index: int) -> None:
        count = len(self._console.mixins)
        self._selected = max(min(index, count - 1), 0)
        first = min(self._first, self._selected, count - self._fitting)
        self._first = max(first, self._selected - self._fitting + 1, 0)

    def _switch(self) -> None:
        for mixin in self._console.mixins[self._selected : self._selected + 1]:
            self.refresh((mixin.name, not mixin.enabled))

    def _render(self, size: tuple[int, int], mixins: list[Mixin]) -> Surface:
        text, (width, height) = self._text, size
        box, inner = theme.card(size, theme.NIGHT, theme.EDGE, 14), width - 2 * PADDING
        text.write(box, text.layout("Mixins", None, 22), PADDING, 15, theme.GOLD)
        if mixins:
            count = text.layout(f"{sum(mixin.enabled for mixin in mixins)} of {len(mixins)} on", None, 14)
            text.write(box, count, width - PADDING - count.width, 21, theme.DIM)
        else:
            text.write(box, text.excerpt(EMPTY, None, 15, inner, 2), PADDING, HEAD + 8, theme.DIM)
        for row, mixin in enumerate(mixins[self._first : self._first + self._fitting]):
            area = Rect(10, HEAD + row * ROW, width - 20, ROW)
            if self._first + row == self._selected:
                pygame.draw.rect(box, theme.RAISED, area.inflate(0, -2), border_radius=9)
            self._render_row(box, area.inflate(-20, 0), mixin)
        if len(mixins) > self._fitting:
            each = self._fitting * ROW / len(mixins)
            thumb = width - 8, HEAD + self._first * each, 3, max(self._fitting * each, 8)
            pygame.draw.rect(box, theme.EDGE, thumb, border_radius=2)
        text.write(box, text.excerpt(KEYS, None, 13, inner, 1), PADDING, height - FOOT + 12, theme.FAINT)
        return box

    def _render_row(self, box: Surface, area: Rect, mixin: Mixin) -> None:
        text, x = self._text, area.x + SWITCH[0] + 16
        box.blit(_switch(mixin.enabled), (area.x, area.centery - SWITCH[1] // 2))
        side, color = text.layout(mixin.side, None, 12), SIDE_COLORS.get(mixin.side, theme.DIM)
        tag = theme.card((side.width + 20, 23), theme.SUNKEN, theme.EDGE, 11)
        text.write(tag, side, 10, 4, color)
        box.blit(tag, tag.get_rect(midright=area.midright))
        room = area.right - tag.width - 12 - x
        name = text.excerpt(mixin.name, None, 17, room, 1)
        text.write(box, name, x, area.y + 7, theme.BRIGHT if mixin.enabled else theme.DIM)
        targets = text.excerpt(", ".join(mixin.targets) or "no targets", None, 13, room, 1)
        text.write(box, targets, x, area.y + 30, theme.DIM if mixin.enabled else theme.FAINT)


def _switch(on: bool) -> Surface:
    track = theme.GREEN if on else theme.EDGE
    knob = theme.INK if on else theme.DIM
    picture = theme.card(SWITCH, track, track, SWITCH[1] // 2)
    picture.blit(theme.card((16, 16), knob, knob, 8), (SWITCH[0] - 19 if on else 3, 3))
    return picture
