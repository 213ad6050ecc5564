"""A player's end of a game."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from moonhost.runtime.client_side import ClientSide
from moonhost.runtime.local import LocalLink

if TYPE_CHECKING:
    import pygame

    from moonhost.view import View


class Client:
    """A player, with a sandbox of their own for the game's client scripts. `Runtime.join` makes one."""

    def __init__(self, name: str, link: LocalLink, blend: Callable[[], float]) -> None:
        self.name = name
        self._link: LocalLink | None = link
        self._blend = blend
        self._view: View | None = None

    def eval(self, code: str, pack: str | None = None) -> Any:
        """Like `Runtime.eval`, on this client."""
        return self._side.eval(code, pack)

    def command(self, line: str) -> str:
        """Enters a line at this player's console, now. Gives what it printed, then its reply or error."""
        if not isinstance(line, str):
            raise TypeError(f"a console line must be a str, not {type(line).__name__}")
        return "\n".join(entry.text for entry in self._side.console.submit(line))

    def press(self, action: str, seat: str | None = None) -> None:
        """Holds an action down from the next tick on, as its key would. `seat` is from `input.add_seat`."""
        self._side.force(action, 1, seat)

    def release(self, action: str, seat: str | None = None) -> None:
        self._side.force(action, 0, seat)

    def answer(self, index: int) -> None:
        """Picks a choice, counted from 1, of the question that an NPC has asked."""
        if not self._side.answer(index):
            raise ValueError(f"{self.name} is not being asked a question that has a choice {index!r}")

    def handle(self, event: "pygame.event.Event") -> None:
        """Takes a keyboard, mouse or gamepad event from your own loop."""
        self._viewed().handle(event)

    def draw(self, surface: "pygame.Surface") -> None:
        """Draws what this player sees, over the whole surface."""
        self._viewed().draw(surface, self._blend())

    def leave(self) -> None:
        """Takes the player out of the world until they join again, and frees the sandbox."""
        if self._link:
            self._link.leave()
        self._close()

    @property
    def _side(self) -> ClientSide:
        if self._link is None:
            raise RuntimeError(f"{self.name} has left the game")
        return self._link.client

    def _viewed(self) -> "View":
        if self._view is None:
            side = self._side
            from moonhost.view import View

            self._view = View(side)
        return self._view

    def _close(self) -> None:
        if self._view:
            self._view.close()
        if self._link:
            self._link.client.close()
        self._view = self._link = None
