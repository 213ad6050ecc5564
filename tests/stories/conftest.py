import pytest

from moonhost import Runtime


@pytest.fixture
def load(play):
    """Saves a running game, closes it and starts its folder again from that save."""

    def start(game):
        saved = game.snapshot()
        game.close()
        loaded = Runtime(play.root)
        play.started.append(loaded)
        loaded.start(saved)
        return loaded

    return start
