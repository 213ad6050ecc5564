import pytest

from moonhost import Runtime


@pytest.fixture
def load(play):
    """Starts the game's folder again, from a save or from a snapshot of a running game."""

    def start(save, root=None, **options):
        game = Runtime(root or play.root, **options)
        play.started.append(game)
        game.start(save.snapshot() if isinstance(save, Runtime) else save)
        return game

    return start
