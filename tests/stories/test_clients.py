"""Stories that run on a client."""

import pytest

SCENE, TALE = "scripts/scene.story.lua", "scripts/tale.story.lua"
WAITING = """---@side client
    starts = (starts or 0) + 1
    task.defer(function() ends = (ends or 0) + 1 end)
    events.wait("finish")
"""


def begin(play, scene, arguments=""):
    game = play({SCENE: scene})
    ann = game.join("ann")
    game.eval(f"ann = world.players()[1]; call = scripts.execute_client(ann, 'scene'{arguments})")
    game.eval("task.spawn(function() got = table.pack(call:await()) end)")
    game.tick()
    return game, ann


def finish(game, client):
    client.eval("events.emit('finish')")
    game.tick()


def test_a_client_story_gets_its_arguments_and_gives_its_results(play):
    scene = WAITING + "local who, gift = ...; return who == world.local_player() and who, nil, gift.size + 1"
    game, ann = begin(play, scene, ", ann, { size = 2 }")
    assert game.eval("starts, call:status()") == (None, "running")
    assert game.eval("scripts.execute_client(ann, 'scene', ann, { size = 2 }) == call")
    finish(game, ann)
    assert game.eval("got[1] == ann, got[2], got[3], call:is_complete()") == (True, None, 3, True)
    assert (ann.eval("starts"), game.errors) == (1, [])


@pytest.mark.parametrize(
    ("ending", "status"), [("call:cancel()", "cancelled"), ("scripts.force_complete('scene')", "complete")]
)
def test_the_server_can_end_it(play, ending, status):
    game, ann = begin(play, WAITING)
    game.eval(ending)
    game.tick()
    assert (game.eval("call:status(), got ~= nil"), ann.eval("ends")) == ((status, True), 1)


def test_it_ends_when_the_player_leaves(play):
    game, ann = begin(play, WAITING)
    ann.leave()
    assert game.eval("got[2], scripts.execute_client(ann, 'scene'):status()") == ("cancelled", "cancelled")


@pytest.mark.parametrize(("ending", "message"), [("error('oops')", "oops"), ("return print", "a function")])
def test_its_failure_is_reported_once_and_ends_the_call(play, ending, message):
    game, ann = begin(play, WAITING + ending)
    finish(game, ann)
    assert game.eval("got[2], call:is_error()") == ("error", True)
    assert [(error.file, message in error.message) for error in game.errors] == [(SCENE, True)]
    play.edit(SCENE, WAITING)
    assert ann.eval("starts") == 1


def test_an_edit_starts_it_again_and_a_broken_one_does_not(play):
    game, ann = begin(play, WAITING)
    play.edit(SCENE, WAITING + "return return")
    assert ann.eval("starts") == 1
    play.edit(SCENE, WAITING + "return 'new'")
    finish(game, ann)
    assert (ann.eval("starts"), game.eval("got[1]")) == (2, "new")


def test_it_ends_with_the_story_that_started_it(play):
    tale = "---@start_on_first_join\nresult = scripts.execute_client(..., 'scene'):await()"
    game = play({SCENE: WAITING + "return 'seen'", TALE: tale})
    ann = game.join("ann")
    game.tick()
    play.edit(TALE, tale + " -- edited")
    game.tick()
    assert ann.eval("starts, ends") == (2, 1)
    finish(game, ann)
    assert game.eval("result") == "seen"


def test_a_first_join_client_story_runs_until_it_has_once_completed(play, load):
    game = play({SCENE: "---@start_on_first_join\n" + WAITING + "name = (...).name"})
    game.join("ann").leave()
    ann = game.join("ann")
    game.tick(2)
    assert ann.eval("starts") == 1
    game = load(game)
    ann = game.join("ann")
    game.tick()
    finish(game, ann)
    assert ann.eval("name") == "ann"
    game = load(game)
    ann = game.join("ann")
    game.tick(2)
    assert (ann.eval("starts"), game.errors) == (None, [])


def test_each_side_can_start_a_story_for_both_and_a_client_never_sees_the_servers(play):
    game = play({SCENE: "---@side both\nreturn ...", TALE: ""})
    ann = game.join("ann")
    assert ann.eval("scripts.start('scene', 4):await()") == 4
    assert game.eval("scripts.start('scene', 4):is_complete()")
    assert "no client story 'tale'" in ann.eval("select(2, pcall(scripts.start, 'tale'))")


def test_an_edit_of_a_module_that_it_requires_starts_it_again(play):
    scene = "---@side client\nlocal words = require('words')\n" + WAITING + "return words"
    game = play({SCENE: scene, "scripts/words.lua": "return 'old'"})
    ann = game.join("ann")
    game.eval("call = scripts.execute_client(world.players()[1], 'scene')")
    game.tick()
    play.edit("scripts/words.lua", "return 'new'")
    finish(game, ann)
    assert (ann.eval("starts"), game.eval("call:await()")) == (2, "new")
