"""The box in which the player answers `npc:ask`."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

import pygame
from pygame import Rect, Surface

from moonhost.view import theme

if TYPE_CHECKING:
    from moonhost.view.text import Text

WIDTH, MARGIN, PADDING = 720, 20, 20
SIZE, MAX_LINES = 19, 12
HIGHLIGHT = (74, 68, 108, 255)
STEPS = {"up": -1, "pad_dpup": -1, "pad_up": -1, "wheel_up": -1}
STEPS |= {"down": 1, "pad_dpdown": 1, "pad_down": 1, "wheel_down": 1}
CONFIRM = {"return", "kpenter", "pad_a"}
NUMBERS = {f"{prefix}{index + 1}": index for prefix in ("", "kp") for index in range(9)}


class Question(NamedTuple):
    speaker: bytes
    text: bytes
    choices: tuple[bytes, ...]


class Dialogue:
    def __init__(self, question: Callable[[], Any], answer: Callable[[int], bool], text: Text) -> None:
        self._ask_kernel = question
        self._answer = answer
        self._text = text
        self._question: Question | None = None
        self._selected = 0
        self._rows: dict[int, Rect] = {}  # where each choice is, in the box
        self._box = Rect()
        self._drawn: tuple[object, Surface] | None = None

    def forget(self) -> None:
        self._drawn = None

    def _current(self) -> Question | None:
        asked = self._ask_kernel()
        question = asked and Question(
            asked[b"speaker"] or b"", asked[b"text"], tuple(asked[b"choices"].values())
        )
        if question != self._question:
            self._question, self._selected, self._rows, self._drawn = question, 0, {}, None
        return self._question

    def _under(self, pointer: tuple[int, int]) -> int | None:
        inside = pointer[0] - self._box.x, pointer[1] - self._box.y
        return next((index for index, row in self._rows.items() if row.collidepoint(inside)), None)

    def point(self, pointer: tuple[int, int]) -> None:
        if (index := self._under(pointer)) is not None:
            self._selected = index

    def press(self, key: str, pointer: tuple[int, int] | None) -> bool:
        """Whether the box took the key."""
        if not (question := self._current()):
            return False
        if key in STEPS:
            self._selected = (self._selected + STEPS[key]) % len(question.choices)
            return True
        choice = self._selected if key in CONFIRM else NUMBERS.get(key)
        if key == "mouse1" and pointer:
            choice = self._under(pointer)
        if choice is None or choice >= len(question.choices):
            return False
        self._answer(choice + 1)
        return True

    def draw(self, target: Surface) -> None:
        if not (question := self._current()):
            return
        key = self._selected, target.size
        if not self._drawn or self._drawn[0] != key:
            self._drawn = key, self._render(question, target.size)
        self._box = self._drawn[1].get_rect(midbottom=(target.width // 2, target.height - MARGIN))
        target.blit(self._drawn[1], self._box)

    def _render(self, question: Question, screen: tuple[int, int]) -> Surface:
        text, font = self._text, self._text.game_font
        size = SIZE if screen[1] >= 540 else SIZE * 3 // 4
        width = max(160, min(WIDTH, screen[0] - 2 * MARGIN))
        inner, indent = width - 2 * PADDING, 2 * size
        speaker = text.excerpt(question.speaker.decode(errors="replace"), font, size - 3, inner, 1)
        words = text.excerpt(question.text.decode(errors="replace"), font, size, inner, MAX_LINES)
        words_top = PADDING - 4 + (speaker.height + 4 if question.speaker else 0)
        y = words_top + words.height + 12
        blocks, self._rows = {}, {}
        for index, choice in enumerate(question.choices):
            blocks[index] = text.excerpt(choice.decode(errors="replace"), font, size - 1, inner - indent, 2)
            self._rows[index] = Rect(PADDING - 8, y, inner + 16, blocks[index].height + size // 2)
            y = self._rows[index].bottom

        box = theme.card((width, min(y + 14, 2 * screen[1] + 40)), theme.NIGHT, theme.EDGE, 14)
        text.write(box, speaker, PADDING, PADDING - 4, theme.GOLD)
        text.write(box, words, PADDING, words_top, theme.BRIGHT)
        for index, row in self._rows.items():
            chosen, top = index == self._selected, row.y + size // 4
            if chosen:
                pygame.draw.rect(box, HIGHLIGHT, row, border_radius=7)
            text.write(box, text.layout(str(index + 1), font, size - 1), PADDING + 4, top, theme.GOLD)
            text.write(box, blocks[index], PADDING + indent, top, theme.BRIGHT if chosen else theme.DIM)
        return box
