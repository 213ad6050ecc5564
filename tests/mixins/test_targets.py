import pytest

MAIN = "scripts/a.main.lua"
DOUBLE = "mixin.after('{}', function(result) return result * 2 end)"
MODULE = (
    "local m = {{}} function m.get() return {} end function m.twice() return m.get() + m.get() end return m"
)
CATS = """
    local function meow() return 1 end
    world.define("cat", { meow = meow, update = function(self) self.age = (self.age or 0) + 1 end })
    world.define("kitten", { extends = "cat" })
    world.define("dog", { meow = meow })
    cat, kitten, dog = world.get_or_spawn(1, "cat", 0, 0), world.get_or_spawn(2, "kitten", 0, 0),
      world.get_or_spawn(3, "dog", 0, 0)
"""


def test_a_mixin_that_arrives_reaches_callers_that_cached_the_function_and_leaves_no_trace(play):
    game = play(
        {
            "scripts/m.lua": MODULE.format(1),
            MAIN: "local get = require('m').get function f() return get() end",
        }
    )
    game.eval("plain = tostring(require('m').get) held = { require('m').get }")
    calls = "f(), held[1](), require('m').twice()"
    play.edit("mods/x.lua", DOUBLE.format("m.get"))
    assert game.eval(calls) == (2, 2, 4)
    play.edit("mods/x.lua", None)
    assert game.eval(calls) == (1, 1, 2)
    assert game.eval("tostring(require('m').get) == plain")


def test_a_mixin_follows_reloads_of_its_target_and_of_itself(play):
    main = "local get = require('m').get function f() return get() end"
    game = play({"scripts/m.lua": MODULE.format(1), MAIN: main, "mixins/x.lua": DOUBLE.format("m.get")})
    game.eval("held = require('m').get")
    for version in range(2, 12):
        play.edit("scripts/m.lua", MODULE.format(version))
        play.edit("mixins/x.lua", DOUBLE.format("m.get") + f" -- {version}")
        play.edit(MAIN, main + f" g{version} = require('m').get")
        assert game.eval(f"f(), held(), g{version}()") == (version * 2,) * 3
    play.edit("mixins/x.lua", "oops(")
    assert game.eval("f()") == 22
    play.edit("mixins/x.lua", None)
    assert game.eval("f(), held()") == (11, 11)


def test_a_kinds_mixin_reaches_it_and_its_heirs_but_no_other_kind(play):
    game = play({MAIN: CATS})
    game.eval("cat.cached = cat.meow")
    play.edit("mods/x.lua", DOUBLE.format("cat.meow"))
    assert game.eval("cat:meow(), cat:cached(), kitten:meow(), dog:meow()") == (2, 2, 2, 1)
    play.edit(MAIN, CATS.replace("return 1", "return 5"))
    assert game.eval("cat:meow(), cat:cached(), kitten:meow(), dog:meow()") == (10, 10, 10, 5)


def test_callbacks_and_built_in_methods_can_be_hooked(play):
    mixins = """
        mixin.around("kitten.update", function(next, self, dt) next(self, dt) next(self, dt) end)
        mixin.around("dog.damage", function(next, self, amount) return next(self, amount * 3) end)
    """
    game = play({MAIN: CATS, "mixins/x.lua": mixins})
    game.tick(2)
    game.eval("cat:damage(1) dog:damage(1)")
    assert game.eval("cat.age, kitten.age, cat.hp, dog.hp") == (2, 4, 9, 7)


def test_a_hooked_method_that_loops_stays_off(play):
    main = "world.define('cat', { update = function() state.n = (state.n or 0) + 1 while true do end end })"
    files = {MAIN: main + " world.get_or_spawn(1, 'cat', 0, 0)"}
    game = play(
        files | {"mixins/x.lua": "mixin.before('cat.update', function() end)"}, limits={"call_seconds": 0.02}
    )
    game.tick(3)
    assert (game.eval("state.n"), [error.file for error in game.errors]) == (1, [MAIN])


def test_a_dependencys_private_module_and_a_class_method_can_be_hooked(play):
    game = play(
        {
            "mods/bandits/scripts/ai/brain.lua": """
                local Base = { think = function() return 1 end }
                return { Brain = setmetatable({}, { __index = Base }) }
            """,
            "mods/bandits/scripts/a.main.lua": "ai = require 'ai.brain'",
            "mods/x/pack.toml": 'depends = ["bandits"]',
            "mods/x/mixins/smart.lua": DOUBLE.format("bandits:ai.brain.Brain.think"),
        }
    )
    assert (game.eval("ai.Brain.think()", pack="bandits"), game.errors) == (2, [])


@pytest.mark.parametrize(
    ("target", "message"),
    [
        ("cat.meaw", "did you mean 'cat.meow'?"),
        ("cta.meow", "did you mean 'cat.meow'?"),
        ("npc.can_targt", "did you mean 'npc.can_target'?"),
        ("shop.gett", "did you mean 'shop.get'?"),
        ("shp.get", "did you mean 'shop.get'?"),
        ("bandits:ai.get", "must be under depends"),
        ("ai.get", "'ai' is in 'bandits', which must be under depends"),
        ("bandit.rob", "must be under depends"),
        ("dog.meow", 'write "kind dog.meow" or "module game:dog.meow"'),
        ("alias.floor", "only another name for a function of the runtime"),
        ("nothing", "no mixin target 'nothing'"),
    ],
)
def test_a_bad_target_is_an_error_at_load(play, target, message):
    game = play(
        {
            MAIN: CATS,
            "scripts/shop.lua": MODULE.format(1),
            "scripts/dog.lua": "return { meow = function() end }",
            "scripts/alias.lua": "return { floor = math.floor }",
            "mods/bandits/scripts/ai.lua": MODULE.format(1),
            "mods/bandits/scripts/a.main.lua": "world.define('bandit', { rob = function() end })",
            "mods/x/mixins/bad.lua": "\n" + DOUBLE.format(target),
        }
    )
    (error,) = game.errors
    assert (error.pack, error.file, error.line) == ("x", "mods/x/mixins/bad.lua", 2)
    assert message in error.message


def test_a_target_that_goes_is_reported_and_hooked_again_when_it_is_back(play):
    game = play({MAIN: CATS, "mods/x.lua": DOUBLE.format("cat.meow")})
    play.edit(MAIN, CATS.replace("meow = meow, ", ""))
    assert "'cat.meow' has gone" in game.errors[0].message
    play.edit(MAIN, CATS)
    assert game.eval("cat:meow()") == 2


@pytest.mark.parametrize(
    "files", [{MAIN: DOUBLE}, {"mixins/x.lua": f"events.on('start', function() {DOUBLE} end)"}]
)
def test_a_mixin_is_declared_only_at_the_top_level_of_a_mixin(play, files):
    (error,) = play({path: text.replace("{}", "npc.can_target") for path, text in files.items()}).errors
    assert "top level of a file under mixins/" in error.message


SPEED = (
    "local SPEED = 1 return { far = function() local n = 0 for _ = 1, 500 do n = n + SPEED end return n end }"
)


def test_a_shadow_reads_and_writes_a_local_through_reloads(play):
    game = play({"scripts/m.lua": SPEED, "mixins/x.lua": "speed = mixin.shadow('m', 'SPEED')"})
    assert game.eval("require('m').far() return speed.value") == 1
    for speed in (2, 3):
        assert game.eval(f"speed.value = {speed} require('m').far() return require('m').far()") == 500 * speed
    play.edit("scripts/m.lua", SPEED + " -- edited")
    assert game.eval("speed.value, require('m').far()") == (3, 1500)
    play.edit("scripts/m.lua", SPEED.replace("= 1 return", "= 7 return"))
    assert game.eval("speed.value = speed.value + 1 return require('m').far()") == 4000


def test_what_a_top_level_writes_through_a_shadow_goes_with_its_mod(play):
    game = play({"scripts/m.lua": SPEED, MAIN: "m = require 'm'"})
    play.edit("mods/x.lua", "mixin.shadow('m', 'SPEED').value = 2")
    assert game.eval("m.far()") == 1000
    play.edit("mods/x.lua", None)
    assert game.eval("m.far()") == 500


@pytest.mark.parametrize(("arguments", "advice"), [("'m', 'SPED'", "'SPEED'"), ("'mm', 'SPEED'", "'m'")])
def test_a_shadow_of_nothing_is_an_error(play, arguments, advice):
    (error,) = play({"scripts/m.lua": SPEED, "mixins/x.lua": f"mixin.shadow({arguments})"}).errors
    assert f"did you mean {advice}?" in error.message


SENTRY = """
    world.define("sentry", {
      start = function() end,
      activate = function(self) self.activations = (self.activations or 0) + 1 end,
      behaviour = function(self) self.doing = "watch" task.wait(math.huge) end,
    })
    sentry = world.get_or_spawn("sentry", "sentry", 0, 0)
"""


def test_mixins_reach_the_start_of_an_entity_that_a_top_level_spawned(play):
    hooks = """
        mixin.after("sentry.start", function(_, self) self.started = true end)
        mixin.after("sentry.activate", function(_, self) self.armed = true end)
    """
    game = play({"scripts/a.main.lua": SENTRY, "mods/x.lua": hooks})
    assert game.eval("sentry.started, sentry.armed, sentry.activations") == (True, True, 1)


def test_what_a_mixin_sets_up_in_activate_is_there_once_and_only_while_it_is_on(play):
    hook = """mixin.after("sentry.activate", function(_, self)
      events.on("ping", function() self.pings = self.pings + 1 end)
    end)"""
    game = play({"scripts/a.main.lua": SENTRY})

    def pings():
        return game.eval("sentry.pings = 0 events.emit('ping') return sentry.pings")

    for path, text in [
        ("mods/x.lua", hook),
        ("scripts/a.main.lua", SENTRY + "-- edited"),
        ("mods/x.lua", hook + " "),
    ]:
        play.edit(path, text)
        assert pings() == 1
    assert game.eval("sentry.activations") == 4
    for code, expected in [("mixin.disable('x:x')", 0), ("mixin.enable('x:x')", 1), ("sentry:remove()", 0)]:
        game.eval(code)
        assert pings() == expected
    assert game.errors == []


def test_a_behaviour_that_never_returns_follows_its_mixins(play):
    game = play({"scripts/a.main.lua": SENTRY})
    nap = "mixin.around('sentry.behaviour', function(_, self) self.doing = 'nap' task.wait(math.huge) end)"
    for text, doing in [(nap, "nap"), (nap.replace("nap", "eat"), "eat"), (None, "watch")]:
        game.tick(2)
        play.edit("mods/x.lua", text)
        game.tick(2)
        assert game.eval("sentry.doing") == doing


def test_a_mixin_stays_on_a_method_that_is_patched_in_play(play):
    game = play(
        {
            "scripts/a.main.lua": """
                world.define("cat", { lives = function() return 9 end })
                cat = world.get_or_spawn("cat", "cat", 0, 0)
            """,
            "mods/x.lua": "mixin.after('cat.lives', function(lives) return lives * 10 end)",
        }
    )
    game.eval("patch = world.patch('cat', { lives = function() return 1 end })")
    assert game.eval("cat:lives()") == 10
    game.eval("patch:cancel()")
    assert game.eval("cat:lives()") == 90


def test_a_client_mixin_on_a_module_that_clients_do_not_get_says_so(play):
    game = play(
        {
            "scripts/secret.lua": "return { f = function() end }",
            "mods/x.lua": "---@side client\nmixin.before('secret.f', print)",
        }
    )
    game.join("alice")
    assert "only the modules that client scripts require" in game.errors[0].message
