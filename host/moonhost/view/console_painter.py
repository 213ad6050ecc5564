"""How the console looks. It sits at the bottom of the window, clear of the errors at the top."""

from __future__ import annotations

import time
from typing import TYPE_CHECKING, NamedTuple

import pygame
from pygame import Rect, Surface
from pygame.font import Font

from moonhost.view import theme
from moonhost.view.fonts import BUILT_IN
from moonhost.view.pictures import Color

if TYPE_CHECKING:
    from moonhost.runtime.console import Console, Entry
    from moonhost.view.line_editor import LineEditor

TYPEWRITERS = "cascadiamono,consolas,menlo,dejavusansmono,notosansmono,liberationmono,couriernew"
PADDING, SIZE, ROW = 18, 15, 21
FIELD_HEIGHT, MIN_SIZE = 34, (160, 140)
SHARE = 0.46  # of the window's height: the player, in the middle, stays in sight
BLINK_SECONDS = 0.55
COLORS = {"input": theme.GOLD, "reply": theme.BRIGHT, "error": theme.RED, "print": theme.DIM}
SIDE_COLORS = {"server": theme.BLUE, "client": theme.GREEN}
UNPRINTABLE = dict.fromkeys([*range(32), 127], "?") | {ord("\n"): "¶"}


class Offer(NamedTuple):
    """What Tab has found."""

    words: tuple[str, ...] = ()
    chosen: int | None = None
    usage: str = ""


class _Row(NamedTuple):
    label: str
    text: str
    color: Color


class ConsolePainter:
    def __init__(self, console: Console) -> None:
        self.page = 1
        self._console = console
        self._font = Font(pygame.font.match_font(TYPEWRITERS) or BUILT_IN, SIZE)
        self._letter = self._font.size("n" * 10)[0] / 10
        self._up = 0  # the rows that are scrolled out below
        self._columns = 80
        self._seen = console.total
        self._shift = 0  # the letters of a long line that are hidden to the left
        self._drawn: tuple[object, Surface, Rect] | None = None
        self._changed_at = 0.0

    def scroll(self, rows: int) -> None:
        self._up = max(self._up + rows, 0)

    def scroll_to_end(self) -> None:
        self._up = 0

    def draw(self, target: Surface, editor: LineEditor, offer: Offer) -> None:
        console = self._console
        size = max(target.width, MIN_SIZE[0]), max(int(target.height * SHARE), MIN_SIZE[1])
        typed = editor.before, editor.after
        key = size, typed, offer, self._up, console.total, len(console.entries), console.prompt
        if not self._drawn or self._drawn[0] != key:
            self._drawn, self._changed_at = (key, *self._render(size, editor, offer)), time.monotonic()
        _, box, cursor = self._drawn
        place = box.get_rect(bottom=target.height)
        target.blit(box, place)
        if (time.monotonic() - self._changed_at) // BLINK_SECONDS % 2 == 0:
            target.fill(theme.GOLD, cursor.move(place.topleft))

    def _render(self, size: tuple[int, int], editor: LineEditor, offer: Offer) -> tuple[Surface, Rect]:
        box = Surface(size, pygame.SRCALPHA)
        box.fill(theme.NIGHT)
        box.fill(theme.EDGE, (0, 0, size[0], 2))
        field = Rect(8, size[1] - FIELD_HEIGHT - 8, size[0] - 16, FIELD_HEIGHT)
        strip = Rect(PADDING, field.top - ROW - 7, size[0] - 2 * PADDING, ROW + 2)
        self._draw_entries(box, Rect(PADDING, 6, strip.width, strip.top - 10))
        box.set_clip(strip)
        self._draw_offer(box, strip, offer)
        box.set_clip(field)
        return box, self._draw_field(box, field, editor)

    def _width(self, text: str) -> int:
        return self._font.size(text.translate(UNPRINTABLE))[0]

    def _write(self, box: Surface, text: str, x: int, middle: int, color: Color) -> int:
        """Gives the x where the text ends."""
        if not self._width(text):
            return x
        picture = self._font.render(text.translate(UNPRINTABLE), True, color)
        box.blit(picture, (x, middle - picture.height // 2))
        return x + picture.width

    def _rows(self, entry: Entry) -> list[_Row]:
        label = "> " if entry.kind == "input" else f"{entry.source[:24]} " if entry.source else ""
        width, parts = max(self._columns - len(label), 8), []
        for line in entry.text.expandtabs(4).split("\n"):
            while len(line) > width:
                cut = line.rfind(" ", width // 2, width) + 1 or width
                parts.append(line[:cut])
                line = line[cut:]
            parts.append(line)
        labels = [label] + [" " * len(label)] * len(parts)
        return [_Row(*pair, COLORS[entry.kind]) for pair in zip(labels, parts, strict=False)]

    def _draw_entries(self, box: Surface, area: Rect) -> None:
        console, count = self._console, max(area.height // ROW, 1)
        self._columns, self.page = int((area.width - 10) / self._letter), max(count - 1, 1)
        fresh, self._seen = console.total - self._seen, console.total
        rows: list[_Row] = []  # from the newest up
        for age, entry in enumerate(reversed(console.entries)):
            if len(rows) > self._up + count:
                break
            own = self._rows(entry)
            rows += reversed(own)
            if self._up and age < fresh:  # what is being read stays where it is
                self._up += len(own)
        self._up = min(self._up, max(len(rows) - count, 0))
        box.set_clip(area)
        for index, row in enumerate(rows[self._up : self._up + count]):
            middle = area.bottom - index * ROW - ROW // 2
            x = self._write(box, row.label, area.x, middle, theme.FAINT)
            self._write(box, row.text, x, middle, row.color)

    def _draw_offer(self, box: Surface, strip: Rect, offer: Offer) -> None:
        if not offer.words:
            lua = "Lua or a command" if self._console.prompt.owner else "A command"
            keys = f"{lua}  ·  help lists them  ·  Tab completes  ·  Up recalls  ·  Esc closes"
            below = f"{self._up:,} more lines below  ·  PageDown" if self._up else ""
            color = theme.GOLD if offer.usage or below else theme.FAINT
            self._write(box, (offer.usage or below or keys)[:300], strip.x, strip.centery, color)
            return
        words = [word.strip()[:60] for word in offer.words]
        widths, first = [self._width(word) + 18 for word in words], 0
        room = strip.width - self._width(" +999 ")
        while first < (offer.chosen or 0) and sum(widths[first : (offer.chosen or 0) + 1]) > room:
            first += 1
        x = strip.x
        for index in range(first, len(words)):
            if index > first and x + widths[index] > strip.x + room:
                self._write(box, f"+{len(words) - index}", x + 4, strip.centery, theme.DIM)
                return
            fill, ink = (theme.GOLD, theme.INK) if index == offer.chosen else (theme.RAISED, theme.BRIGHT)
            pygame.draw.rect(box, fill, (x, strip.y, widths[index] - 6, strip.height), border_radius=6)
            self._write(box, words[index], x + 6, strip.centery, ink)
            x += widths[index]

    def _draw_field(self, box: Surface, field: Rect, editor: LineEditor) -> Rect:
        """Gives where the cursor is."""
        pygame.draw.rect(box, theme.SUNKEN, field, border_radius=8)
        prompt, x, middle = self._console.prompt, field.x + 10, field.centery
        if prompt.owner and field.width > 400:
            x = self._write(box, f"{prompt.pack[:24]} ", x, middle, theme.DIM)
            x = self._write(box, f"{prompt.side} ", x, middle, SIDE_COLORS[prompt.side])
        x = self._write(box, "> ", x, middle, theme.GOLD)
        room, cursor = field.right - 12 - x, len(editor.before)
        fitting = int(room / self._letter)
        self._shift = max(min(self._shift, cursor - fitting // 4), cursor - fitting, 0)
        while self._width(editor.before[self._shift :]) > room:
            self._shift += 1
        self._write(box, editor.text[self._shift : self._shift + 2 * fitting], x, middle, theme.BRIGHT)
        return Rect(x + self._width(editor.before[self._shift :]), middle - 9, 2, 18)
