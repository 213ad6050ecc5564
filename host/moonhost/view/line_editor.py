"""One line of text being typed, with its history."""

import os
import re

MAX_LENGTH, MAX_HISTORY = 4000, 500


class LineEditor:
    def __init__(self) -> None:
        self.before = self.after = ""  # the cursor
        self._history: list[str] = []
        self._age = 0  # how far back in the history the line is from; 0 is the draft
        self._draft = ""

    @property
    def text(self) -> str:
        return self.before + self.after

    def insert(self, text: str) -> bool:
        """False, with nothing inserted, if the line would be too long."""
        if len(self.text) + len(text) > MAX_LENGTH:
            return False
        self.before += "".join(each for each in text.replace("\t", " ") if each.isprintable() or each == "\n")
        return True

    def move(self, count: int) -> None:
        text, cursor = self.text, max(len(self.before) + count, 0)
        self.before, self.after = text[:cursor], text[cursor:]

    def erase(self, count: int) -> None:
        """Erases backwards for a negative count."""
        self.before, self.after = self.before[: max(len(self.before) + count, 0)], self.after[max(count, 0) :]

    def to_word(self, direction: int) -> int:
        """The count that reaches over the next word, or the one before."""
        ahead = self.after if direction > 0 else self.before[::-1]
        return direction * (len(ahead) - len(re.sub(r"^\W*\w*", "", ahead)))

    def to_end(self, direction: int) -> int:
        return len(self.after) if direction > 0 else -len(self.before)

    def complete(self, stem: str, words: list[str]) -> str:
        """Extends `stem`, which ends at the cursor, as far as all the words agree. Gives the new stem."""
        shared = os.path.commonprefix(words)  # noqa: RUF071 (these are not paths)
        if len(shared) < len(stem):
            return stem
        self.replace(stem, shared)
        return shared

    def replace(self, stem: str, word: str) -> None:
        self.before = self.before.removesuffix(stem) + word

    def take(self) -> str:
        """Empties the line into the history."""
        line, self.before, self.after, self._age = self.text, "", "", 0
        if line.strip() and [line] != self._history[-1:]:
            self._history = [*self._history[1 - MAX_HISTORY :], line]
        return line

    def recall(self, older: int) -> None:
        age = self._age + older
        if not 0 <= age <= len(self._history):
            return
        if self._age == 0:
            self._draft = self.text
        self._age, self.before, self.after = age, self._history[-age] if age else self._draft, ""
