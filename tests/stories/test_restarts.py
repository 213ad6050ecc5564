"""Reloads, loads and failures."""

import pytest

TALE, MAIN = "scripts/tale.story.lua", "scripts/game.main.lua"
COUNTING = """
    local data = scripts.current().data
    data.starts = (data.starts or 0) + 1
    starts = data.starts
    events.on("ping", function() pings = (pings or 0) + 1 end)
"""
WAITING = COUNTING + "events.wait('finish')\n"


def test_an_edit_starts_a_run_again_with_its_handle_and_data(play):
    game = play({TALE: WAITING, MAIN: "events.on('reload', function(file) reloaded = file end)"})
    game.eval("run = scripts.start('tale'); task.spawn(function() result = run:await() end)")
    play.edit(TALE, WAITING + "return 'new'")
    game.emit("ping")
    assert game.eval("starts, pings, reloaded, run == scripts.start('tale')") == (2, 1, TALE, True)
    game.emit("finish")
    assert game.eval("result") == "new"
    play.edit(TALE, WAITING)
    assert game.eval("starts") == 2


@pytest.mark.parametrize(
    ("path", "starts"),
    [
        ("scripts/near.lua", 2),
        ("scripts/far.lua", 2),
        ("scripts/parts/new.lua", 2),
        ("scripts/other.lua", 1),
        (MAIN, 1),
    ],
)
def test_only_the_files_that_a_story_requires_start_it_again(play, path, starts):
    files = {
        MAIN: "require('other'); events.on('start', function() require('near'); scripts.start('tale') end)",
        TALE: "require('near'); require_all('parts')" + WAITING,
        "scripts/near.lua": "require('far')",
        "scripts/far.lua": "",
        "scripts/other.lua": "",
        "scripts/parts/old.lua": "",
    }
    game = play(files)
    play.edit(path, files.get(path, "") + " -- edited")
    assert (game.eval("starts"), game.errors) == (starts, [])


@pytest.mark.parametrize("broken", [TALE, "scripts/words.lua"])
def test_a_broken_edit_of_a_story_or_its_module_changes_neither(play, broken):
    old = {TALE: "local words = require('words')" + WAITING + "return words.last", "scripts/words.lua": ""}
    old["scripts/words.lua"] = "return { last = 'old' }"
    game = play(old)
    game.eval("run = scripts.start('tale')")
    for path, text in old.items():
        play.write(path, text.replace("'old'", "'new'") + (" end" if path == broken else " "))
    game.reload()
    assert [error.file for error in game.errors] == [broken]
    assert game.eval("starts") == 1
    game.eval("second = scripts.start('tale', 2); events.emit('finish')")
    assert game.eval("run:await(), second:await()") == ("old", "old")


def test_a_story_that_is_broken_from_the_start_runs_once_it_is_mended(play):
    game = play(
        {TALE: "\nif then", MAIN: "events.on('new_game', function() run = scripts.start('tale') end)"}
    )
    assert [(error.file, error.line) for error in game.errors] == [(TALE, 2)]
    assert game.eval("run:is_error()")
    play.edit(TALE, WAITING)
    assert game.eval("starts, run:status()") == (1, "running")


@pytest.mark.parametrize("cause", ["reload", "load", "start"])
def test_a_failed_run_keeps_its_progress_and_starts_again(play, load, cause):
    game = play({TALE: COUNTING + "assert(state.mended, 'not yet'); events.wait('finish')"})
    assert game.eval("scripts.start('tale'):await()") == (None, "error")
    assert [(error.file, error.line) for error in game.errors] == [(TALE, 6)]
    game.eval("state.mended = true")
    game.tick(5)
    play.edit(MAIN, "broken(")
    assert game.eval("starts") == 1
    play.write(MAIN, "")
    if cause == "reload":
        game.reload()
    elif cause == "load":
        game = load(game)
    else:
        game.eval("scripts.start('tale')")
    game.emit("ping")
    assert game.eval("starts, pings") == (2, 1)


def test_a_load_starts_runs_after_start_and_in_their_order(play, load):
    game = play(
        {
            MAIN: "events.on('start', function() log = {}; scripts.start('tale', 'b') end)",
            TALE: "table.insert(log, (...)); events.wait('finish')",
        }
    )
    game.eval("scripts.start('tale', 'c'); scripts.start('tale', 'a')")
    assert load(game).eval("log") == ["b", "c", "a"]


def test_arguments_and_data_come_back_as_the_same_objects(play, load):
    game = play(
        {
            MAIN: "world.define('wolf', {}); Job = saves.register('job', {})",
            TALE: "run, wolf, _, job = scripts.current(), ...; events.wait('finish')",
        }
    )
    game.eval("state.job = setmetatable({}, Job)")
    game.eval("scripts.start('tale', world.spawn('wolf', 0, 0), nil, state.job).data.job = state.job")
    game = load(game)
    assert game.eval("wolf == world.entities()[1] and job == state.job and run.data.job == job")
    assert game.errors == []


@pytest.mark.parametrize(
    ("argument", "problem"),
    [
        ("print", "argument 2 is a function"),
        ("{ on = { done = print } }", "argument 2.on.done is a function"),
        ("setmetatable({}, {})", "saves.register"),
        ("timer.after(9, print)", "argument 2 is a handle"),
    ],
)
def test_a_run_that_cannot_be_saved_says_so_when_it_starts(play, load, argument, problem):
    game = play({TALE: WAITING, MAIN: f"\nfunction begin() scripts.start('tale', 1, {argument}) end"})
    game.eval("begin()")
    (error,) = game.errors
    assert (error.file, error.line, game.eval("starts")) == (MAIN, 2, 1)
    assert "'tale' cannot be saved" in error.message
    assert problem in error.message
    assert load(game).eval("starts") is None


def test_data_that_cannot_be_saved_is_reported_by_its_path(play):
    game = play({TALE: WAITING})
    game.eval("scripts.start('tale').data.callback = print")
    game.snapshot()
    assert "story 'tale'.data.callback is left out" in game.errors[0].message


def test_a_save_whose_story_has_gone_loads_says_so_and_keeps_the_progress(play, load):
    game = play({TALE: WAITING})
    game.eval("scripts.start('tale'); state.gold = 3")
    (play.root / TALE).unlink()
    game = load(load(game))
    assert game.eval("state.gold") == 3
    assert ["the story 'tale'" in error.message for error in game.errors] == [True]
    play.edit(TALE, WAITING)
    assert game.eval("starts") == 2
    play.edit(TALE, None)
    game.eval("scripts.force_complete('tale')")
    assert load(game).errors == []


def test_the_runs_of_a_removed_mod_wait_for_it(play, load):
    path = "mods/pets/scripts/tale.story.lua"
    game = play({path: WAITING})
    game.eval("run = scripts.start('pets:tale')")
    play.edit("mods/disabled.txt", "pets")
    assert game.eval("run:status()") == "cancelled"
    game = load(load(game))
    play.edit("mods/disabled.txt", None)
    assert (game.eval("starts", "pets"), game.errors) == (2, [])


def test_a_story_that_fails_while_the_game_starts_is_not_tried_again_at_once(play):
    game = play(
        {TALE: COUNTING + "error('no')", MAIN: "events.on('start', function() scripts.start('tale') end)"}
    )
    assert (game.eval("starts"), game.errors[0].count) == (1, 1)


@pytest.mark.parametrize("before", [None, "error('no')", "return return"])
def test_a_run_that_failed_in_a_require_starts_when_the_module_is_mended(play, before):
    game = play({TALE: "return require('words')"} | ({"scripts/words.lua": before} if before else {}))
    assert game.eval("run = scripts.start('tale'); return run:is_error()")
    play.edit("scripts/words.lua", "return 'mended'")
    assert game.eval("run:await()") == "mended"


def test_a_story_finds_the_story_that_it_awaits_again_after_a_load(play, load):
    game = play(
        {TALE: WAITING + "return 4", "scripts/outer.story.lua": "got = scripts.start('tale'):await()"}
    )
    game.eval("scripts.start('outer')")
    game = load(game)
    game.emit("finish")
    assert game.eval("starts, got") == (2, 4)


def test_the_runs_of_a_mod_that_was_switched_off_start_again_with_it(play):
    path = "mods/pets/scripts/tale.story.lua"
    flood = "events.on('flood', function() for _ = 1, 500 do timer.after(0, spin) end end)\n"
    spin = "function spin() local began = os.clock() while os.clock() - began < 0.002 do end end\n"
    game = play({path: flood + spin + WAITING}, limits={"tick_seconds": 0.05})
    game.eval("scripts.start('pets:tale')")
    game.emit("flood")
    game.tick(2)
    assert game.eval("starts", "pets") is None
    play.edit(path, WAITING)
    assert game.eval("starts", "pets") == 2
