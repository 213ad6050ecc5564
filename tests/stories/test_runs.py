"""Starting, ending and owning."""

import pytest

from moonhost import ScriptError

TALE = "scripts/tale.story.lua"
FOREVER = "starts = (starts or 0) + 1; task.wait(math.huge)"
BUSY = """
    task.defer(function() cleaned = (cleaned or 0) + 1 end)
    local function beat() beats = (beats or 0) + 1 end
    events.on("tick", beat)
    timer.every(0, beat)
    task.spawn(function() while true do task.wait() beat() end end)
    events.once("ring", function() timer.every(0, beat) end)
    events.emit("ring")
    events.wait("finish")
"""


def beats_in_a_tick(game):
    game.eval("beats = 0")
    game.tick()
    return game.eval("beats")


def test_a_story_acts_at_once_waits_and_gives_its_results(play):
    game = play(
        {
            "scripts/game.main.lua": "world.define('wolf', {}); state.gold = 1",
            "scripts/quests/hunt.story.lua": """
                local gold, nothing, word = ...
                state.gold = gold
                world.spawn("wolf", 0, 0)
                task.wait(1)
                return word, nothing, select("#", ...)
            """,
        }
    )
    run = game.eval("run = scripts.start('quests/hunt', 5, nil, 'done'); return run")
    assert game.eval("state.gold, #world.entities(), tostring(run)") == (5, 1, "story quests/hunt")
    game.eval("task.spawn(function() got = table.pack(run:await()) end)")
    game.tick(59)
    assert (run.status(), run.story) == ("running", "quests/hunt")
    game.tick()
    assert run.is_complete()
    assert game.eval("got[1], got[2], got[3]") == ("done", None, 3)
    assert game.errors == []


@pytest.mark.parametrize(
    ("first", "second", "same"),
    [
        ("1, 'a'", "1, 'a', nil", True),
        ("{ kind = 'wolf', at = { 1, 2 } }", "{ at = { 1, 2 }, kind = 'wolf' }", True),
        ("0/0, teams.get('a'), world.dimension('b')", "0/0, teams.get('a'), world.dimension('b')", True),
        ("1", "'1'", False),
        ("'a,b'", "'a', 'b'", False),
        ("{ { 1 }, 2 }", "{ { 1, 2 } }", False),
        ("world.spawn('wolf', 0, 0)", "world.spawn('wolf', 0, 0)", False),
    ],
)
def test_a_run_is_a_story_and_its_arguments_also_after_a_load(play, load, first, second, same):
    game = play({TALE: FOREVER, "scripts/game.main.lua": "world.define('wolf', {})"})
    assert game.eval(f"scripts.start('tale', {first}) == scripts.start('tale', {second})") == same
    game = load(game)
    assert game.eval("starts") == 2 - same
    if same:
        game.eval(f"scripts.start('tale', {second})")
        assert game.eval("starts") == 1


def test_a_run_is_found_though_its_table_has_changed(play, load):
    game = play({TALE: "local job = ...; job.done = job.done + 1; " + FOREVER})
    game.eval("state.job = { done = 0 }; state.job.self = state.job; scripts.start('tale', state.job)")
    game.eval("scripts.start('tale', { done = 0 })")
    game = load(game)
    game.eval("scripts.start('tale', state.job); scripts.start('tale', { done = 0 })")
    assert game.eval("starts, state.job.done") == (2, 2)


@pytest.mark.parametrize(
    ("ending", "status"), [("run:cancel()", "cancelled"), ("scripts.force_complete('tale')", "complete")]
)
def test_ending_a_run_ends_all_that_it_set_up_for_good(play, load, ending, status):
    game = play({TALE: BUSY})
    game.eval("run = scripts.start('tale'); task.spawn(function() run:await(); woken = true end)")
    assert beats_in_a_tick(game) == 4
    game.eval(ending)
    assert game.eval("run:status(), cleaned, woken") == (status, 1, True)
    assert beats_in_a_tick(game) == 0
    assert beats_in_a_tick(load(game)) == 0


def test_force_complete_ends_every_run_of_that_story_only(play):
    game = play({TALE: FOREVER, "scripts/other.story.lua": FOREVER})
    game.eval("a, b, c = scripts.start('tale', 1), scripts.start('tale', 2), scripts.start('other', 1)")
    game.eval("scripts.force_complete('tale'); scripts.force_complete('tale')")
    assert game.eval("a:status(), b:status(), c:status()") == ("complete", "complete", "running")


def test_what_a_story_set_up_outlives_its_return_until_it_starts_again_or_is_removed(play):
    game = play({TALE: BUSY, "scripts/short.story.lua": ""})
    game.eval("first = scripts.start('tale'); events.emit('finish')")
    game.eval("for index = 1, 200 do scripts.start('short', index) end")
    assert (game.eval("first:status()"), beats_in_a_tick(game)) == ("complete", 4)
    assert game.eval("scripts.start('tale') ~= first")
    assert beats_in_a_tick(game) == 4
    game.eval("events.emit('finish')")
    play.edit(TALE, None)
    assert beats_in_a_tick(game) == 0


def test_a_run_outlives_the_task_or_story_that_started_it(play):
    game = play({TALE: FOREVER, "scripts/outer.story.lua": "inner = scripts.start('tale'); inner:await()"})
    game.eval("scripts.start('outer'):cancel()")
    assert game.eval("inner:status()") == "running"


def test_current_is_the_run_in_its_tasks_timers_and_handlers_and_nowhere_else(play):
    game = play(
        {
            "scripts/game.main.lua": "events.on('ring', function() outside = scripts.current() or 0 end)",
            TALE: """
                local function count() scripts.current().data.seen = scripts.current().data.seen + 1 end
                scripts.current().data = { seen = 0 }
                task.spawn(count)
                timer.after(0, count)
                timer.every(0, count, 2)
                events.on("ring", function() task.spawn(count) end)
                events.emit("ring")
                task.wait(1)
            """,
        }
    )
    game.eval("run = scripts.start('tale')")
    game.tick(3)
    assert game.eval("run.data.seen, outside, scripts.current()") == (5, 0, None)


def test_a_story_can_end_itself(play):
    game = play({TALE: "scripts.force_complete('tale'); task.wait(); went_on = true"})
    game.eval("run = scripts.start('tale')")
    game.tick(2)
    assert game.eval("run:status(), went_on") == ("complete", None)


def test_a_top_level_starts_a_story_on_the_next_tick_and_only_if_it_loads(play):
    main = "scripts/game.main.lua"
    game = play({TALE: FOREVER, main: "run = scripts.start('tale')"})
    assert game.eval("starts") is None
    game.tick()
    play.edit(main, "run = scripts.start('tale') -- again")
    play.edit(main, "scripts.start('tale', 2); error('no')")
    game.tick()
    play.edit(main, "")
    game.tick()
    assert game.eval("starts") == 1


def test_a_mod_has_its_own_stories_and_can_start_the_games(play):
    game = play({TALE: "return 'game'", "mods/pets/scripts/own.story.lua": "state.ran = true"})
    assert game.eval("scripts.start('tale'):await()", "pets") == "game"
    assert game.eval("scripts.start('pets:own').story, state.ran") == ("pets:own", None)
    assert game.eval("state.ran", "pets")


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("scripts.start('tael')", "no story 'tael'; did you mean 'tale'?"),
        ("scripts.start('tale.story.lua')", "did you mean 'tale'?"),
        ("scripts.force_complete('tael')", "did you mean 'tale'?"),
        ("scripts:start('tale')", "with a dot, not a colon"),
        ("scripts.start('scene')", "use scripts.execute_client"),
        ("scripts.execute_client(world.players()[1], 'tale')", "---@side client"),
        ("scripts.execute_client('scene')", "the first argument must be"),
        ("scripts.execute_client(world.players()[1], 'scene', print)", "cannot send 'scene'"),
        ("scripts.start('tale').data = 1", "must be a table"),
        ("scripts.start('tale').gold = 1", "in its data"),
    ],
)
def test_a_wrong_call_names_the_fix(play, code, message):
    game = play({TALE: FOREVER, "scripts/scene.story.lua": "---@side client"})
    game.join("ann")
    with pytest.raises(ScriptError) as raised:
        game.eval(code)
    assert message in raised.value.message


def test_an_endless_story_is_stopped_until_its_file_is_saved(play):
    game = play({TALE: "while true do end"}, limits={"call_seconds": 0.02})
    assert game.eval("run = scripts.start('tale'); return run:status()") == "error"
    play.edit("scripts/game.main.lua", "")
    assert [(error.file, error.count) for error in game.errors] == [(TALE, 1)]
    play.edit(TALE, "return 7")
    assert game.eval("run:await()") == 7


def test_a_huge_argument_is_known_by_identity_and_still_checked(play, load):
    game = play({TALE: FOREVER})
    game.eval("state.rows = {}; for index = 1, 20000 do state.rows[index] = index end")
    game.eval("scripts.start('tale', state.rows)")
    game = load(game)
    game.eval("scripts.start('tale', state.rows)")
    assert (game.eval("starts"), game.errors) == (1, [])
    game.eval("scripts.start('tale', { state.rows, { print } })")
    assert "argument 1[2][1] is a function" in game.errors[0].message
