import logging

import pytest

BYSTANDER = 'ticks = 0 events.on("tick", function() ticks = ticks + 1 end, { priority = -1 })'
MOD_FILE = "mods/rogue/scripts/rogue.main.lua"


@pytest.fixture
def misbehave(play):
    """Runs `code` as line 3 of a mod's tick handler. Gives the one error, having checked who is blamed."""

    def run(code, setup="", **limits):
        source = f'{setup}\nevents.on("tick", function()\n{code}\nend)'
        game = play({"scripts/game.main.lua": BYSTANDER, MOD_FILE: source}, limits=limits)
        game.tick(3)
        assert game.eval("ticks") == 3
        (error,) = game.errors
        assert (error.pack, error.file, error.line) == ("rogue", MOD_FILE, 3), error.message
        assert "kernel" not in error.message
        return error

    return run


@pytest.fixture
def on_print(caplog, monkeypatch):
    """Has a Python function run inside each call of a script's `print`."""
    caplog.set_level(logging.INFO, "moonhost.script")
    logger = logging.getLogger("moonhost.script")
    return lambda action: monkeypatch.setattr(logger, "filters", [lambda _record: action()])
