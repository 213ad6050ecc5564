"""Speech and emotes over entities' heads."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from pygame import Rect, Surface

from moonhost.view import theme
from moonhost.view.cache import MEGABYTE, Cache, weigh
from moonhost.view.pictures import Pictures, Style, Transform

if TYPE_CHECKING:
    from moonhost.view.models import Models
    from moonhost.view.text import Text

SPEECH_SIZE, EMOTE_SIZE = 16, 13
WIDTH, MAX_LINES = 260, 8
PADDING_X, PADDING_Y, TAIL, GAP = 12, 7, 8, 4
MAX_ICON = 256  # pixels on the screen


class Bubbles:
    def __init__(self, models: Models, pictures: Pictures, text: Text) -> None:
        self._models = models
        self._pictures = pictures
        self._text = text
        self._cache: Cache[Surface] = Cache(16 * MEGABYTE)

    def forget(self) -> None:
        self._cache.clear()

    def draw(self, target: Surface, bubbles: Any, scale: float) -> None:
        taken: list[Rect] = []
        screen = target.get_rect().inflate(-2 * GAP, -2 * GAP)
        # The lowest first, since a bubble that would cover another moves up.
        for x, y, speech, emote in sorted(
            (tuple(each.values()) for each in bubbles.values()), key=lambda b: -b[1]
        ):
            y = max(int(y), 0) - GAP
            if emote is not False and not isinstance(emote, bytes):
                y -= self._draw_icon(target, int(emote), x, y, scale)
            for words, size in (emote, EMOTE_SIZE), (speech, SPEECH_SIZE):
                if isinstance(words, bytes):
                    picture = self._bubble(words, size)
                    box = picture.get_rect(midbottom=(x, y)).clamp(screen)
                    while (other := box.collidelist(taken)) >= 0:
                        box.bottom = taken[other].top
                    taken.append(box)
                    target.blit(picture, box.clamp(screen))

    def _draw_icon(self, target: Surface, number: int, x: int, y: int, scale: float) -> int:
        picture, _, own_scale = self._models.frame(number)
        scale = min(scale * own_scale, MAX_ICON / max(picture.size))
        at = Transform(scale, 0, 0, scale, x, y).moved(-picture.width / 2, -picture.height)
        if placed := self._pictures.place(number, picture.size, lambda: picture, at, Style(), target.size):
            target.blit(*placed)
        return int(picture.height * scale)

    def _bubble(self, words: bytes, size: int) -> Surface:
        if picture := self._cache.get((words, size)):
            return picture
        block = self._text.excerpt(
            words.decode(errors="replace"), self._text.game_font, size, WIDTH, MAX_LINES
        )
        width, height = min(max(block.width, 12), WIDTH + 20), min(block.height, MAX_LINES * size * 2)
        outer = width + 2 * PADDING_X, height + 2 * PADDING_Y + TAIL
        picture = theme.card(outer, theme.PAPER, theme.INK, tail=TAIL)
        self._text.write(picture, block, (outer[0] - block.width) // 2, PADDING_Y, theme.INK, align=0.5)
        return self._cache.put((words, size), picture, weigh(picture))
