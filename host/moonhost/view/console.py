"""The console in the window: what its keys do."""

from __future__ import annotations

import contextlib
from typing import TYPE_CHECKING

import pygame
from pygame import Surface
from pygame.event import Event

from moonhost.view.console_painter import ConsolePainter, Offer
from moonhost.view.line_editor import MAX_LENGTH, LineEditor

if TYPE_CHECKING:
    from moonhost.runtime.console import Console

WHEEL_ROWS = 3
DIRECTIONS = {"left": -1, "backspace": -1, "home": -1, "right": 1, "delete": 1, "end": 1}


def has_control(event: Event) -> bool:
    # Windows reports AltGr, which types letters, as Ctrl and Alt.
    modifiers = getattr(event, "mod", 0)
    return bool(modifiers & (pygame.KMOD_CTRL | pygame.KMOD_GUI)) and not modifiers & pygame.KMOD_ALT


def has_shift(event: Event) -> bool:
    return bool(getattr(event, "mod", 0) & pygame.KMOD_SHIFT)


class ConsoleBox:
    repeating = frozenset({"left", "right", "up", "down", "backspace", "delete", "pageup", "pagedown"})

    def __init__(self, console: Console) -> None:
        self.editor = LineEditor()
        self._console = console
        self._painter = ConsolePainter(console)
        self._offer = Offer()
        self._stem = ""  # what the next of the offered words would replace

    def types(self, event: Event) -> bool:
        """Whether the console's own key is wanted for its character: ~, or a letter such as ё."""
        return has_shift(event) or (bool(self.editor.text) and getattr(event, "unicode", "").isalpha())

    def write(self, text: str) -> None:
        fits = self.editor.insert(text)
        self._offer = Offer(usage="" if fits else f"A line is at most {MAX_LENGTH:,} characters long.")

    def scroll(self, turns: int) -> None:
        self._painter.scroll(turns * WHEEL_ROWS)

    def press(self, key: str, event: Event) -> None:
        editor, control, shift = self.editor, has_control(event), has_shift(event)
        before = editor.before, editor.after
        match key, control:
            case "tab", _:
                return self._complete(-1 if shift else 1)
            case "return" | "kpenter", _ if shift:
                self.write("\n")
            case "return" | "kpenter", _:
                self._submit()
            case "left" | "right" | "backspace" | "delete", _:
                count = editor.to_word(DIRECTIONS[key]) if control else DIRECTIONS[key]
                (editor.move if key in ("left", "right") else editor.erase)(count)
            case ("home" | "end", _) | ("a" | "e", True):
                editor.move(editor.to_end(-1 if key in ("home", "a") else 1))
            case "u" | "k", True:
                editor.erase(editor.to_end(-1 if key == "u" else 1))
            case "w", True:
                editor.erase(editor.to_word(-1))
            case "up" | "down", _:
                editor.recall(1 if key == "up" else -1)
            case "pageup" | "pagedown", _:
                self._painter.scroll(self._painter.page * (1 if key == "pageup" else -1))
            case "l", True:
                self._console.entries.clear()
                self._painter.scroll_to_end()
            case ("v" | "c", True) | ("insert", False) if control or shift:
                return self._use_clipboard(copy=key == "c")
        if (editor.before, editor.after) != before:
            self._offer = Offer()

    def draw(self, target: Surface) -> None:
        self._console.collect()
        self._take_completions()
        self._painter.draw(target, self.editor, self._offer)

    def _submit(self) -> None:
        if (line := self.editor.take()).strip():
            self._console.submit(line)
        self._painter.scroll_to_end()

    def _use_clipboard(self, copy: bool) -> None:
        with contextlib.suppress(pygame.error):  # a host that draws off screen has none
            if copy:
                last = self._console.entries[-1].text if self._console.entries else ""
                pygame.scrap.put_text((self.editor.text or last).replace("\0", ""))
            else:
                self.write(pygame.scrap.get_text().strip("\r\n"))

    def _complete(self, step: int) -> None:
        offer = self._offer
        if not offer.words:
            self._console.complete(self.editor.before)
            return self._take_completions()
        chosen = (min(step, 0) if offer.chosen is None else offer.chosen + step) % len(offer.words)
        self.editor.replace(self._stem, offer.words[chosen])
        self._offer, self._stem = offer._replace(chosen=chosen), offer.words[chosen]

    def _take_completions(self) -> None:
        found, self._console.completions = self._console.completions, None
        if found and found.line == self.editor.before:  # over a network, the player may have typed on
            self._stem = self.editor.complete(found.stem, found.words)
            self._offer = Offer(tuple(found.words) if len(found.words) > 1 else (), None, found.usage)
