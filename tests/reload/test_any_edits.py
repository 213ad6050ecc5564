"""Any sequence of good and broken edits ends as a fresh start on the final files would."""

import random

import pytest

from moonhost import Runtime

MAINS = ["scripts/a.main.lua", "scripts/b.main.lua", "scripts/c.main.lua", "mods/m/scripts/m.main.lua"]
MODULES = ["x", "y", "z"]
FAULTS = ["oops(", "error('no')", "require 'absent'", "world.spawn('thing', 0, 0)"]
OBSERVE = """
    local heard, names = {}, {}
    events.emit("roll", heard)
    for name, value in pairs(_G) do
      if name:find("^g_") then names[#names + 1] = name .. "=" .. value() end
    end
    table.sort(names)
    return heard, names
"""


def script(dice, path, may_require):
    tag = f"{path}#{dice.randrange(1000)}"
    name = path.rpartition("/")[2].partition(".")[0]
    options = f"{{ priority = {dice.choice([0, 0, 1])} }}"
    parts = [
        f"events.on('roll', function(heard) heard[#heard + 1] = '{tag}/1' end)",
        f"events.on('roll', function(heard) heard[#heard + 1] = '{tag}/2' end, {options})",
        f"timer.every(1 / 60, function() events.emit('beat', '{tag}') end)",
        f"task.spawn(function() while true do events.emit('beat', '{tag}/task') task.wait() end end)",
        f"function g_{name}_{dice.randrange(2)}() return '{tag}' end",
        *(f"require '{module}'" for module in may_require),
    ]
    return "\n".join(dice.sample(parts, dice.randrange(1, len(parts) + 1)))


def observe(game):
    game.eval("beats = {} listener = events.on('beat', function(tag) beats[#beats + 1] = tag end)")
    game.tick(2)
    return game.eval(OBSERVE), game.eval("listener:cancel() table.sort(beats) return beats")


@pytest.mark.parametrize("seed", range(12))
def test_the_result_is_that_of_a_fresh_start(play, seed):
    dice = random.Random(seed)
    requires = dict.fromkeys(MAINS, MODULES)
    requires |= {f"libraries/{name}.lua": MODULES[index + 1 :] for index, name in enumerate(MODULES)}
    game = play({path: script(dice, path, modules) for path, modules in requires.items()})
    broken = set()
    for _ in range(25):
        for path in dice.sample(sorted(requires), dice.choice([1, 1, 2])):
            roll = dice.random()
            if roll < 0.15:
                (play.root / path).unlink(missing_ok=True)
            else:
                play.write(
                    path, script(dice, path, requires[path]) + (f"\n{dice.choice(FAULTS)}" * (roll < 0.4))
                )
            is_fine = roll >= 0.4 or (roll < 0.15 and path in MAINS)
            broken = broken - {path} if is_fine else broken | {path}
        game.reload()
        game.tick(dice.randrange(2))
    for path in sorted(broken):
        play.edit(path, script(dice, path, requires[path]))

    with Runtime(play.root) as fresh:
        fresh.start()
        assert observe(game) == observe(fresh)
        assert fresh.errors == []
