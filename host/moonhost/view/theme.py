"""The colours and the card that the view's own panels share."""

import pygame
from pygame import Rect, Surface

from moonhost.view.pictures import Color

NIGHT: Color = (24, 24, 38, 238)
EDGE: Color = (96, 92, 128, 255)
PAPER: Color = (255, 250, 236, 255)
INK: Color = (46, 36, 50, 255)
BRIGHT: Color = (244, 241, 234, 255)
DIM: Color = (168, 166, 190, 255)
FAINT: Color = (124, 122, 152, 255)
RAISED: Color = (56, 52, 84, 255)
SUNKEN: Color = (13, 13, 22, 255)
BLUE: Color = (134, 190, 255, 255)
GOLD: Color = (255, 208, 110, 255)
RED: Color = (255, 118, 112, 255)
GREEN: Color = (140, 224, 150, 255)


def card(size: tuple[int, int], fill: Color, edge: Color, radius: int = 10, tail: int = 0) -> Surface:
    """A rounded box with a border; `tail` of its height goes to a point below it."""
    # Drawn at twice the size, for smooth corners.
    width, height, tail = size[0] * 2, size[1] * 2, tail * 2
    large = Surface((width, height), pygame.SRCALPHA)
    large.fill((*edge[:3], 0))
    box, middle = Rect(0, 0, width, height - tail), width // 2
    for color, inset in (edge, 0), (fill, 4):
        pygame.draw.rect(large, color, box.inflate(-2 * inset, -2 * inset), border_radius=radius * 2 - inset)
        if tail:
            top, tip = box.bottom - 5, height - 1 - inset * 1.5
            pygame.draw.polygon(
                large, color, [(middle - tip + top, top), (middle + tip - top, top), (middle, tip)]
            )
    return pygame.transform.smoothscale(large, size)
