"""Scales, turns and tints pictures. However large the result would be, the work is bounded by the screen."""

import math
from collections.abc import Callable, Hashable
from typing import NamedTuple

import pygame
from PIL import Image
from pygame import Rect, Surface

from moonhost.view.cache import MEGABYTE, Cache, weigh

Color = tuple[int, int, int, int]
Placed = tuple[Surface, tuple[int, int]]

WHITE: Color = (255, 255, 255, 255)
ALPHA, ADD, MULTIPLY = range(3)
BLEND_FLAGS = (0, pygame.BLEND_RGB_ADD, pygame.BLEND_RGB_MULT)
MAX_WHOLE = 1920 * 1200  # pixels; of a larger result only the visible part is made
MAX_WHOLE_SIDE = 16384
SCREEN_MASKS = (0xFF0000, 0xFF00, 0xFF, 0)


def opaque_surface(size: tuple[int, int]) -> Surface:
    return Surface(size, 0, 32, SCREEN_MASKS)


def nearest(value: float) -> int:
    # Not round(): it takes halves to the even side, so things a whole step apart would round unalike.
    return math.floor(value + 0.5)


def unpack_color(packed: int) -> Color:
    return packed >> 24, packed >> 16 & 255, packed >> 8 & 255, packed & 255


def fits_whole(width: float, height: float) -> bool:
    return width * height <= MAX_WHOLE and max(width, height) <= MAX_WHOLE_SIDE


class Transform(NamedTuple):
    """Takes the point x, y to a * x + c * y + e, b * x + d * y + f."""

    a: float
    b: float
    c: float
    d: float
    e: float
    f: float

    def moved(self, x: float, y: float, scale: float = 1) -> "Transform":
        """Scaled, and then with its origin at x, y."""
        a, b, c, d = self.a * scale, self.b * scale, self.c * scale, self.d * scale
        return Transform(a, b, c, d, a * x + c * y + self.e, b * x + d * y + self.f)

    def bounds(self, width: float, height: float) -> tuple[float, float, float, float]:
        """Left, top, width and height around where a rectangle at the origin goes."""
        ax, bx, cy, dy = self.a * width, self.b * width, self.c * height, self.d * height
        left, top = self.e + min(ax, 0) + min(cy, 0), self.f + min(bx, 0) + min(dy, 0)
        return left, top, abs(ax) + abs(cy), abs(bx) + abs(dy)

    def inverse(self) -> "Transform":
        area = self.a * self.d - self.b * self.c
        turned = Transform(self.d / area, -self.b / area, -self.c / area, self.a / area, 0, 0)
        return turned.moved(-self.e, -self.f)


class Style(NamedTuple):
    color: Color = WHITE
    mode: int = ALPHA
    smooth: bool = False


class Pictures:
    def __init__(self) -> None:
        self._cache: Cache[Surface] = Cache(64 * MEGABYTE)

    def forget(self) -> None:
        self._cache.clear()

    def place(
        self,
        key: Hashable,
        size: tuple[int, int],
        source: Callable[[], Surface],
        transform: Transform,
        style: Style,
        screen: tuple[int, int],
    ) -> Placed | None:
        """What to blit and where, with the mode's flags; None if nothing would show."""
        left, top, width, height = transform.bounds(*size)
        if left >= screen[0] or top >= screen[1] or left + width <= 0 or top + height <= 0:
            return None
        a, b, c, d, _, _ = transform
        if min(width, height) < 0.5 or abs(a * d - b * c) < 1e-12:
            return None
        if not fits_whole(width, height):
            return _visible_part(source(), transform, style, screen)
        whole = nearest(width), nearest(height)
        shape = (a < 0, d < 0) if b == c == 0 else (round(a, 3), round(b, 3), round(c, 3), round(d, 3))
        key = key, whole, shape, style
        made = self._cache.get(key)
        if made is None:
            local = transform._replace(e=transform.e - left, f=transform.f - top)
            made = _transformed(source(), local, whole, style)
            self._cache.put(key, made, weigh(made))
        return made, (nearest(left), nearest(top))


def _transformed(source: Surface, transform: Transform, size: tuple[int, int], style: Style) -> Surface:
    if transform.b or transform.c:
        return _styled(_warped(source, transform, size, style.smooth), style)
    scale = pygame.transform.smoothscale if style.smooth and size != source.size else pygame.transform.scale
    source = pygame.transform.flip(source, transform.a < 0, transform.d < 0)  # a copy, to tint
    # Tinting is the slow step, so it is done on the smaller of the two.
    if source.width * source.height < size[0] * size[1]:
        return scale(_styled(source, style), size)
    return _styled(scale(source, size), style)


def _warped(source: Surface, transform: Transform, size: tuple[int, int], smooth: bool) -> Surface:
    a, b, c, d, e, f = transform.inverse()
    picture = Image.frombuffer("RGBA", source.size, pygame.image.tobytes(source, "BGRA"))
    sampling = Image.Resampling.BILINEAR if smooth else Image.Resampling.NEAREST
    warped = picture.transform(size, Image.Transform.AFFINE, (a, c, e, b, d, f), sampling)
    return pygame.image.frombytes(warped.tobytes(), size, "BGRA")


def overlap(bounds: tuple[float, float, float, float], size: tuple[int, int]) -> Rect | None:
    """The whole pixels of an area at the origin that a box touches, however far out the box reaches."""
    x, y, width, height = bounds
    left, top = math.floor(max(x, 0)), math.floor(max(y, 0))
    right, bottom = math.ceil(min(x + width, size[0])), math.ceil(min(y + height, size[1]))
    return Rect(left, top, right - left, bottom - top) if right > left and bottom > top else None


def _visible_part(
    source: Surface, transform: Transform, style: Style, screen: tuple[int, int]
) -> Placed | None:
    crop = overlap(transform.inverse().bounds(*screen), source.size)
    if crop is None:
        return None
    source, transform = source.subsurface(crop), transform.moved(*crop.topleft)
    left, top, width, height = bounds = transform.bounds(*crop.size)
    if transform.b == transform.c == 0 and width <= 2 * screen[0] and height <= 2 * screen[1]:
        made = _transformed(source, transform, (math.ceil(width), math.ceil(height)), style)
        return made, (nearest(left), nearest(top))
    area = overlap(bounds, screen)
    if area is None:
        return None
    local = transform._replace(e=transform.e - area.x, f=transform.f - area.y)
    return _styled(_warped(source, local, area.size, style.smooth), style), area.topleft


def _styled(picture: Surface, style: Style) -> Surface:
    if style.color != WHITE:
        picture.fill(style.color, special_flags=pygame.BLEND_RGBA_MULT)
    if style.mode == ALPHA:
        return picture
    # Adding and multiplying ignore alpha, so lay the picture on the colour that changes nothing.
    backing = opaque_surface(picture.size)
    if style.mode == MULTIPLY:
        backing.fill(WHITE)
    backing.blit(picture)
    return backing
