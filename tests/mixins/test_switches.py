import pytest
from typer.testing import CliRunner

from moonhost import Runtime, ScriptError
from moonhost.cli import app

DOUBLE = "mixin.after('m.get', function(result) return result * 2 end)"
FILES = {
    "scripts/m.lua": "return { get = function() return 1 end }",
    "scripts/a.main.lua": "---@side both\nget = require('m').get",
    "mixins/double.lua": DOUBLE,
    "mods/x/mixins/ui/client.lua": "---@side client\n" + DOUBLE,
}


def test_a_mixin_runs_on_its_side_and_is_listed(play):
    game = play(FILES | {"mods/lone.lua": "---@side both\n" + DOUBLE})
    assert (game.eval("get()"), game.join("ann").eval("get()")) == (4, 4)
    assert game.eval("mixin.list()") == [
        {"name": "game:double", "enabled": True, "side": "server", "targets": ["after game:m.get"]},
        {"name": "lone:lone", "enabled": True, "side": "both", "targets": ["after game:m.get"]},
        {"name": "x:ui/client", "enabled": True, "side": "client", "targets": []},
    ]


def test_any_script_switches_a_mixin_at_once_and_a_reload_keeps_the_switch(play):
    game = play(FILES)
    game.eval("mixin.disable('game:double')", pack="x")
    play.edit("mixins/double.lua", DOUBLE + " -- edited")
    assert game.eval("get(), mixin.list()[1].enabled") == (1, False)
    assert game.eval("mixin.enable('double') return get()") == 2
    with pytest.raises(ScriptError, match="no mixin 'duble'; did you mean 'double'"):
        game.eval("mixin.enable('duble')")


def test_the_servers_switch_reaches_clients_old_and_new(play):
    game = play(FILES)
    ann = game.join("ann")
    game.eval("mixin.disable('x:ui/client')")
    game.tick()
    bob = game.join("bob")
    assert (ann.eval("get()"), bob.eval("get()")) == (1, 1)
    ann.eval("mixin.enable('x:ui/client')")
    assert (ann.eval("get()"), bob.eval("get()")) == (2, 1)


def test_switches_are_saved_and_override_a_top_levels_default(play):
    game = play(FILES | {"scripts/b.main.lua": "mixin.disable('double')"})
    assert game.eval("get()") == 1
    game.eval("mixin.enable('double') mixin.disable('x:ui/client')")
    with Runtime(play.root) as loaded:
        loaded.start(game.snapshot())
        assert (loaded.eval("get()"), loaded.join("ann").eval("get()"), loaded.errors) == (2, 1, [])


def test_the_mods_command_shows_who_hooks_what(play):
    play(FILES)
    lines = [line.split() for line in CliRunner().invoke(app, ["mods", str(play.root)]).output.splitlines()]
    assert ["game:double", "after", "game:m.get"] in lines
    assert ["x:ui/client", "after", "game:m.get", "(on", "clients)"] in lines
