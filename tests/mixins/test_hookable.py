import pytest

from moonhost import Runtime

WORLD = """
    world.define("cat", { hp = 10, attack_damage = 2 })
    world.define_block("rock")
    events.on("damage", function(_, amount) state.dealt = amount end)
"""


@pytest.fixture
def hooked(play):
    return lambda source: play({"scripts/a.main.lua": WORLD, "mixins/x.lua": source})


def test_can_target_decides_for_find_target_and_attack(hooked):
    game = hooked(
        "mixin.after('npc.can_target', function(allowed, _, other) return allowed and not other.pal end)"
    )
    game.eval(
        "hunter = world.spawn('cat', 0, 0) for x = 1, 9 do pal = world.spawn('cat', x, 0, {pal = true}) end"
    )
    assert game.eval("hunter:find_target(50)") is None
    assert game.eval("world.spawn('cat', 30, 0) return select(2, hunter:find_target(50))") == 30
    assert game.eval("hunter:async(function() return hunter:attack(pal) end):await()") == (
        False,
        "not allowed",
    )


def test_damage_taken_sets_the_amount_before_the_event(hooked):
    game = hooked("mixin.after('entity.damage_taken', function(amount, _, _, source) return source end)")
    assert game.eval("cat = world.spawn('cat', 0, 0) cat:damage(1, 4) return cat.hp, state.dealt") == (6, 4)
    assert game.eval("cat:damage(1, 'much') return cat.hp") == 5
    (error,) = game.errors
    assert (error.file, error.message) == (
        "mixins/x.lua",
        "a mixin on entity.damage_taken must give a number, not 'much'",
    )


def test_placing_destroying_and_spawning_can_be_forbidden(hooked):
    game = hooked(
        """
        mixin.around("world.can_place_block", function(_, x, y, block) return x >= 0 and block == "rock" end)
        mixin.around("world.can_destroy_block", function(_, x) return x > 0 end)
        mixin.around("world.can_spawn", function(_, kind, x) return x >= 0 end)
        """
    )
    assert game.eval("world.place_block(-1, 0, 'rock'), world.place_block(0, 0, 'rock')") == (False, True)
    assert game.eval("world.destroy_block(0, 0), world.block_at(0, 0), world.block_at(-1, 0)") == (
        False,
        "rock",
        None,
    )
    assert game.eval("world.spawn('cat', -1, 0), world.get_or_spawn(1, 'cat', -1, 0)") == (None, None)
    assert game.eval("world.spawn('cat', 1, 0).x, #world.entities()") == (1, 1)


def test_a_mixin_cannot_wait_in_one_of_the_runtimes_decisions(hooked):
    game = hooked("mixin.before('world.can_spawn', function() task.wait(1) end)")
    assert game.eval("task.spawn(function() return world.spawn('cat', 3, 0).x end):await()") == 3
    assert "task.spawn" in game.errors[0].message


@pytest.fixture
def combat(play):
    play.write(
        "mixins/x.lua",
        "mixin.around('combat.damage', function(next, n, scale) return next(n + 1, scale) end)",
    )
    with Runtime(play.root) as game:

        @game.hookable("combat.damage")
        def damage(amount, scale=2, *extra, **options):
            """Scales it."""
            if amount < 0:
                raise KeyError(amount)
            return amount * scale

        assert damage(1) == 2
        game.start()
        yield game, damage


def test_a_python_function_is_called_as_usual_with_mixins_applied(play, combat):
    game, damage = combat
    assert (damage(1), damage(scale=10, amount=1), damage.__doc__) == (4, 20, "Scales it.")
    game.eval("mixin.disable('x')")
    assert damage(1) == 2
    game.eval("mixin.enable('x')")
    play.write("mixins/x.lua", "mixin.before('combat.damage', function() error('oops') end)")
    game.reload()
    assert (damage(1), [error.message for error in game.errors]) == (2, ["oops"])


def test_a_python_functions_exception_comes_through_as_it_is(combat):
    game, damage = combat
    with pytest.raises(KeyError):
        damage(-5)
    assert game.errors == []


def test_a_hookable_function_outlives_its_runtime(combat):
    game, damage = combat
    game.close()
    assert damage(1) == 2


@pytest.mark.parametrize("name", ["combat.damage", "npc.can_target", "two words"])
def test_a_name_that_is_taken_or_malformed_is_refused(combat, name):
    with pytest.raises(ValueError, match="hookable"):
        combat[0].hookable(name)(print)
