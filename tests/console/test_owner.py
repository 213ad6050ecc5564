"""Lua at the console, and who may have it."""

from moonhost.net.messages import AskMixins

GUARDED = """
commands.register("wipe", {}, function() wiped = true end)
commands.register("vip", {permission = function(player, is_owner) return is_owner or player.vip end},
  function() return "welcome" end)
"""


def test_the_owner_runs_lua_in_any_pack_on_either_side(start):
    game, alice, _ = start(files={"mods/pets.lua": "---@side both\ncats = 1"})
    assert alice.command("gold = 5") == ""
    assert alice.command("print('so') return gold * 2, me.name") == 'so\n10, "alice"'
    alice.command("use pets")
    assert alice.command("cats = cats + 1 return gold") == "nil"
    alice.command("use pets client")
    assert alice.command("cats = cats + 10 print(cats) return me.name") == '11\n"alice"'
    assert (game.eval("cats", "pets"), alice.eval("cats", "pets")) == (2, 11)


def test_lua_goes_back_to_the_game_when_its_pack_is_removed(start, play):
    _, alice, _ = start("where = 'game'", {"mods/pets.lua": "where = 'pets'"})
    alice.command("use pets")
    play.edit("mods/pets.lua", None)
    assert alice.command("where") == '"game"'


def test_values_are_written_out_within_bounds(start):
    _, alice, _ = start()
    assert alice.command("{1, 'a\\n', b = {}, [false] = 2}") == '{[false] = 2, 1, "a\\n", b = {}}'
    assert alice.command("local t = {} t.t = t return t") == "{t = <cycle>}"
    assert alice.command("setmetatable({}, {__tostring = function() return 'vector' end})") == "vector"
    assert 'name = "alice"' in alice.command("me")
    huge = "local t = {} for i = 1, 1e5 do t[i] = i end return t, ('x'):rep(1e6)"
    assert len(alice.command(huge)) < 4000


def test_a_mistake_at_the_console_is_answered_and_is_no_error_of_the_game(start):
    game, alice, _ = start(GUARDED + "function broken() error('no') end", limits={"call_seconds": 0.02})
    assert alice.command("broken()") == "scripts/game.main.lua:5: no"
    assert "near" in alice.command("1 +* 2")
    assert "call_seconds" in alice.command("while true do end")
    assert "did you mean 'wipe'?" in alice.command("wpie")
    assert "did you mean 'mixin'?" in alice.command("mixn enable a")
    alice.command("wipe = 3")
    assert (alice.command("=wipe"), game.eval("wiped"), game.errors) == ("3", None, [])


def test_a_guest_gets_no_lua_no_owners_command_and_no_mixins(shop, play, wire):
    game, _, bob = shop
    play.edit("scripts/game.main.lua", GUARDED + "print('secret')")
    wire.clear()
    for line in "wiped = true", "=rawset(_G, 'wiped', true)", "/wiped = true":
        assert bob.command(line).startswith("no command")
    for line in "wipe", "game:wipe", "use game client", "mixins", "mixin disable game:tax":
        assert bob.command(line).startswith("only the owner")
    console = bob._side.console
    console.prompt.owner = True  # as a changed client might
    console._send(AskMixins(("game:tax", False)))
    for line in "pri", "prices.", "mixin enable ", "use ":
        console.complete(line)
        assert console.completions.words == []
    assert (game.eval("wiped"), game.eval("prices.of()"), bob.eval("wiped")) == (None, 21, None)
    assert not any(b"game:double" in message for message in wire)
    assert not any(entry.kind == "print" for entry in console.entries)


def test_a_function_decides_who_may_use_a_command(start):
    game, alice, bob = start(GUARDED)
    assert (alice.command("vip"), bob.command("vip")) == ("welcome", "you may not use 'vip'")
    game.eval("world.players()[2].vip = true")
    assert bob.command("vip") == "welcome"


def test_no_script_has_the_owners_rights_even_while_it_serves_the_owner(start):
    relay = """commands.register("relay", {args = {{name = "line", type = "text"}}}, function(player, line)
      return commands.run(line, player)
    end)"""
    game, alice, _ = start(GUARDED, {"mods/relay.lua": relay})
    for line in "wipe", "use game", "mixins":
        assert alice.command(f"relay {line}").startswith("only the owner")
    assert alice.command("relay vip") == "you may not use 'vip'"
    assert alice.command("relay wiped = true").startswith("no command")
    assert (game.eval("wiped"), game.eval("wiped", "relay")) == (None, None)


def test_the_first_name_to_join_is_the_owner_unless_the_host_says(play):
    game = play()
    game.join("alice").leave()
    assert game.join("bob").command("1 + 1").startswith("no command")
    assert game.join("alice").command("1 + 1") == "2"
    assert game.join("carol", owner=True).command("1 + 1") == "2"
    public = play()
    public.join("dave", owner=False).leave()
    for name in "dave", "erin":
        assert public.join(name).command("1 + 1").startswith("no command")
