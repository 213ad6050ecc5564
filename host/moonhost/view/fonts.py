"""Opens fonts. pygame's own, which has Latin and Cyrillic, stands in for whatever a pack's cannot show."""

from __future__ import annotations

from collections.abc import Callable
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

import pygame
from pygame.font import Font

if TYPE_CHECKING:
    from moonhost.runtime.client_side import ClientSide
    from moonhost.view.assets import Assets

T = TypeVar("T")

# Opened as `None`, it would be 0.69 of the size asked for.
BUILT_IN = Path(pygame.__file__).parent / pygame.font.get_default_font()


class Face:
    """A font at one size. `name` is a resource's, or None for the built-in font."""

    def __init__(self, side: ClientSide, assets: Assets, name: str | None, size: int) -> None:
        self.key = name, size
        self._errors = side.errors
        self._resource = side.resources.find("fonts", name) if name else None
        data = assets.fonts.get(self._resource) if self._resource else None
        self._font = Font(BytesIO(data) if data else BUILT_IN, size)
        self.height, self.line_height = self._font.get_height(), self._font.get_linesize()

    def measure(self, line: str) -> tuple[int, int]:
        return self._use(lambda font: font.size(line))

    def render(self, line: str) -> pygame.Surface:
        return self._use(lambda font: font.render(line, True, "white"))

    def _use(self, action: Callable[[Font], T]) -> T:
        try:
            return action(self._font)
        except pygame.error as error:
            # A damaged letter shows only when it is first needed.
            if self._resource is None:
                raise
            self._errors.resource(self._resource, f"this font is damaged ({error}); export it again")
            self._resource, self._font = None, Font(BUILT_IN, self.key[1])
            return action(self._font)
