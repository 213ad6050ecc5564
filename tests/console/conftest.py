import pygame
import pytest

from players.conftest import wire  # noqa: F401 (every message goes through msgpack here too)

MIXINS = {
    "scripts/prices.lua": "local prices = {}\nfunction prices.of() return 10 end\nreturn prices",
    "mixins/double.lua": 'mixin.after("prices.of", function(price) return price * 2 end)',
    "mixins/tax.lua": 'mixin.after("prices.of", function(price) return price + 1 end, {priority = 1})',
    "scripts/shop.main.lua": 'prices = require("prices")',
}


@pytest.fixture
def start(play):
    """Starts a game of one server script. Gives it, its owner and a guest."""

    def start(server="", files=None, **options):
        game = play({"scripts/game.main.lua": server} | (files or {}), **options)
        return game, game.join("alice"), game.join("bob")

    return start


@pytest.fixture
def shop(start):
    return start(files=MIXINS)


class Keyboard:
    """Types at a client as SDL would report it."""

    def __init__(self, client):
        self.client = client

    def send(self, kind, **fields):
        self.client.handle(pygame.event.Event(kind, **fields))

    def tap(self, *keys, text="", **fields):
        for key in keys:
            self.send(pygame.KEYDOWN, key=key, unicode=text, **fields)
            if text:
                self.send(pygame.TEXTINPUT, text=text)
            self.send(pygame.KEYUP, key=key, **fields)

    def grave(self, text="`", **fields):
        self.tap(ord(text), text=text, scancode=pygame.KSCAN_GRAVE, **fields)

    def type(self, text):
        """A tab and a newline are their keys."""
        for letter in text:
            if letter in "\t\n":
                self.tap(pygame.K_TAB if letter == "\t" else pygame.K_RETURN)
            else:
                self.tap(ord(letter.lower()), text=letter)

    def frame(self, size=(640, 400)):
        surface = pygame.Surface(size, 0, 32)
        self.client.draw(surface)
        return pygame.surfarray.array3d(surface)


@pytest.fixture
def keyboard(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    return Keyboard
