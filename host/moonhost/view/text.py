"""Wraps and paints text."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

import pygame

from moonhost.view.cache import MEGABYTE, Cache
from moonhost.view.fonts import Face
from moonhost.view.pictures import BLEND_FLAGS, Color, Pictures, Style, Transform, nearest

if TYPE_CHECKING:
    from moonhost.runtime.client_side import ClientSide
    from moonhost.view.assets import Assets

MAX_SIZE = 256  # larger text is drawn at this size and scaled up
UNEVEN_BELOW = 32  # the built-in font spaces small letters unevenly, unless drawn larger and scaled down
MAX_LINE_PIXELS = 8_000_000
LINE_HEIGHT = 1.25
CONTROLS = {code: None for code in range(32) if code != ord("\n")} | {ord("\t"): "    "}


class Block(NamedTuple):
    """Lines of text with their sizes, in the font's pixels; `scale` takes those to the screen's."""

    font: Face
    lines: list[tuple[str, tuple[int, int]]]
    line_height: float
    scale: float

    @property
    def width(self) -> int:
        return nearest(max(width for _, (width, _) in self.lines) * self.scale)

    @property
    def height(self) -> int:
        return nearest(self.line_height * len(self.lines) * self.scale)


class Text:
    """A font's name is a resource's, or None for pygame's own."""

    def __init__(self, side: ClientSide, assets: Assets, pictures: Pictures) -> None:
        pygame.font.init()
        self._side = side
        self._assets = assets
        self._pictures = pictures
        self._fonts: Cache[Face] = Cache(48)
        self._blocks: Cache[Block] = Cache(4 * MEGABYTE)

    @property
    def game_font(self) -> str | None:
        return self._side.window.font

    def forget(self) -> None:
        self._fonts.clear()
        self._blocks.clear()

    def _font(self, name: str | None, size: int) -> Face:
        if font := self._fonts.get((name, size)):
            return font
        self._blocks.clear()  # or they would keep the fonts alive that this one pushes out
        return self._fonts.put((name, size), Face(self._side, self._assets, name, size))

    def layout(self, text: str, font_name: str | None, size: float, width: float = math.inf) -> Block:
        key = text, font_name, size, width
        if block := self._blocks.get(key):
            return block
        largest = min(MAX_SIZE, math.isqrt(MAX_LINE_PIXELS // (len(text) + 1)))
        shown = max(1, nearest(size))
        drawn = min(shown * 2 if font_name is None and shown < UNEVEN_BELOW else shown, largest)
        font, scale = self._font(font_name, drawn), shown / drawn
        paragraphs = text.translate(CONTROLS).split("\n")
        lines = [
            (line, font.measure(line)) for each in paragraphs for line in _wrap(font, each, width / scale)
        ]
        line_height = max(font.line_height, nearest(shown * LINE_HEIGHT) / scale)
        block = Block(font, lines, line_height, scale)
        return self._blocks.put(key, block, 500 + 4 * len(text) + 120 * len(lines))

    def excerpt(self, text: str, font_name: str | None, size: int, width: int, lines: int) -> Block:
        """As much of a text as fits in so many lines."""
        block = self.layout(text[: lines * 200], font_name, size, width)
        if len(block.lines) <= lines and len(text) <= lines * 200:
            return block
        *kept, (last, _) = block.lines[:lines]
        last = last[:-2] + "…"
        return block._replace(lines=[*kept, (last, block.font.measure(last))])

    def paint(
        self,
        target: pygame.Surface,
        block: Block,
        transform: Transform,
        style: Style,
        width: float,
        align: float,
    ) -> None:
        """`align` is the share of each line's spare width that goes to its left."""
        for index, (line, (length, height)) in enumerate(block.lines):
            if not 0 < length * height <= 4 * MAX_LINE_PIXELS:
                continue
            x = (width / block.scale - length) * align
            at = transform.moved(x, index * block.line_height, block.scale)
            render = partial(block.font.render, line)
            if placed := self._pictures.place(
                (block.font.key, line), (length, height), render, at, style, target.size
            ):
                target.blit(*placed, special_flags=BLEND_FLAGS[style.mode])

    def write(
        self, target: pygame.Surface, block: Block, x: int, y: int, color: Color, align: float = 0
    ) -> None:
        """Paints upright text whose lines are centred in their height."""
        spare = (block.line_height - block.font.height) * block.scale
        at = Transform(1, 0, 0, 1, x, y + math.ceil(spare / 2))
        self.paint(target, block, at, Style(color, smooth=True), block.width, align)


def _wrap(font: Face, paragraph: str, width: float) -> Iterator[str]:
    if width == math.inf or font.measure(paragraph)[0] <= width:
        yield paragraph
        return
    line, used = "", 0
    for word in re.findall(r" +|[^ ]+", paragraph):
        for piece in word if font.measure(word)[0] > width else [word]:
            length = font.measure(piece)[0]
            if line and used + length > width and not piece.startswith(" "):
                yield line.rstrip(" ")
                line, used = "", 0
            line, used = line + piece, used + length
    yield line.rstrip(" ")
