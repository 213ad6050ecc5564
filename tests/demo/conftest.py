import pytest

from demo.village import Village


@pytest.fixture
def village(play, monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    village = Village(play)
    yield village
    assert village.game.errors == []
