import pytest

from moonhost import ScriptError


def test_each_main_script_runs_on_its_side(play):
    game = play(
        {
            "scripts/a.main.lua": "plain = true",
            "scripts/b.main.lua": "-- A comment first.\n\n---@side client\nclient = true",
            "scripts/c.main.lua": "--[[ A licence. ]]\n--- @side both\nboth = true",
            "scripts/d.main.lua": "---@side server\nserver = true",
        }
    )
    names = "plain, client, both, server"
    assert game.eval(names) == (True, None, True, True)
    assert game.join("ann").eval(names) == (None, True, True, None)


def test_the_sides_and_the_clients_share_no_globals_or_state(play):
    game = play("---@side both\nstate.gold = 1")
    ann, bob = game.join("ann"), game.join("bob")
    ann.eval("mine = 1 state.gold = 5")
    assert game.eval("mine, state.gold") == bob.eval("mine, state.gold") == (None, 1)


def test_a_client_gets_the_modules_that_it_names_and_no_others(play):
    game = play(
        {
            "scripts/hud.main.lua": """\
                ---@side client
                local a = require "a"
                local parts = require_all("parts")
                function later() return (select(2, pcall(require, [[lazy]]))) end
                -- require("commented")
                local text = "require('quoted')"
            """,
            "scripts/a.lua": "return require('b')",
            "scripts/b.lua": "return 'b'",
            "scripts/lazy.lua": "return 'lazy'",
            "scripts/parts/open.lua": "return 'open'",
            "scripts/parts/closed.lua": "---@side server\nreturn 'closed'",
            "scripts/commented.lua": "return 1",
            "scripts/quoted.lua": "return 1",
            "scripts/other.lua": "return 1",
        }
    )
    client = game.join("ann")
    assert client.eval("require('a'), later(), require_all('parts')") == ("b", "lazy", {"open": "open"})
    for name in ("commented", "quoted", "other", "parts.closed"):
        with pytest.raises(ScriptError, match="a client gets only"):
            client.eval(f"require('{name}')")
    assert game.errors == []


def test_a_side_cannot_require_the_others_module(play):
    game = play(
        {
            "scripts/a.main.lua": "require 'paint'",
            "scripts/b.main.lua": "---@side client\nrequire 'vault'",
            "scripts/paint.lua": "---@side client",
            "scripts/vault.lua": "---@side server",
        }
    )
    game.join("ann")
    server, client = game.errors
    assert "scripts/paint.lua is marked ---@side client" in server.message
    assert (client.file, client.line) == ("scripts/b.main.lua", 2)


@pytest.mark.parametrize(
    ("source", "line", "message"),
    [
        ("---@side clinet", 1, "did you mean 'client'?"),
        ("local a = 1\n---@side client", 2, "before the file's first line of code"),
    ],
)
def test_a_side_that_is_misspelt_or_misplaced_is_an_error(play, source, line, message):
    (error,) = play(source).errors
    assert error.line == line
    assert message in error.message


@pytest.mark.parametrize("call", ["draw.circle('fill', 0, 0, 1)", "input.bind('a', 'a')", "sound.play('a')"])
def test_a_client_call_on_the_server_says_where_it_works(play, call):
    (error,) = play(f"\n{call}").errors
    assert error.line == 2
    assert "---@side client" in error.message


def test_a_mixin_stays_on_the_server_even_if_a_client_script_names_it(play):
    client_script = "---@side client\ngot = pcall(require, 'mixins.secret')"
    game = play({"mixins/secret.lua": "return 1", "scripts/a.main.lua": client_script})
    assert game.join("ann").eval("got") is False
