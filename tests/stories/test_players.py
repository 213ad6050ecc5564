"""First joins, and runs that wait for their player."""

TALE, MAIN = "scripts/tale.story.lua", "scripts/game.main.lua"
LOGGING = "state.log = {}; world.define('elder', { speed = 3 })\n"
OPENING = """---@start_on_first_join
    local player = ...
    table.insert(state.log, scripts.current().story .. " " .. player.name)
"""


def test_a_first_join_story_runs_once_for_each_player(play, load):
    game = play({MAIN: LOGGING, TALE: OPENING})
    game.join("ann").leave()
    game.join("ann")
    play.edit(TALE, OPENING + "-- edited")
    game = load(game)
    game.join("ann")
    game.join("bob")
    assert game.eval("state.log") == ["tale ann", "tale bob"]


def test_a_first_join_story_that_is_added_later_runs_for_old_players_too(play, load):
    game = play(LOGGING)
    game.join("ann")
    game.join("bob").leave()
    play.edit(TALE, OPENING)
    assert game.eval("state.log") == ["tale ann"]
    game = load(game)
    game.join("ann")
    game.join("bob")
    assert game.eval("state.log") == ["tale ann", "tale bob"]


def test_a_first_join_story_that_a_handler_has_started_does_not_run_again(play):
    greet = "events.on('player_join', function(player) scripts.start('tale', player) end)"
    game = play({MAIN: LOGGING + greet, TALE: OPENING})
    game.join("ann")
    assert game.eval("state.log") == ["tale ann"]


def test_the_mark_must_come_before_the_code(play):
    game = play({TALE: "local player = ...\n---@start_on_first_join"})
    assert [(error.line, "before the file's first line" in error.message) for error in game.errors] == [
        (2, True)
    ]


def test_a_pack_chooses_among_its_first_join_stories(play, load):
    choose = """
        scripts.choose_opening(function(player, stories)
          state.offered = stories
          return ({ ann = "knight", bob = { "thief", "knight" }, dan = "theif" })[player.name]
        end)
    """
    files = {f"scripts/{name}.story.lua": OPENING for name in ("knight", "thief")}
    game = play({MAIN: LOGGING + choose, **files})
    for name in ("ann", "bob", "cat", "dan"):
        game.join(name)
    assert game.eval("state.offered") == ["knight", "thief"]
    assert "did you mean 'thief'" in game.errors[0].message
    play.edit(MAIN, LOGGING + choose.replace("theif", "thief"))
    play.write(MAIN, LOGGING)
    game = load(game)
    game.join("ann")
    game.join("cat")
    assert game.eval("state.log") == ["knight ann", "knight bob", "thief bob", "thief dan"]


def test_a_players_run_waits_while_they_are_offline(play, load):
    story = """
        local _, player = ...
        starts, beats = (starts or 0) + 1, 0
        events.on("tick", function() beats = beats + 1 end)
        task.wait(1)
    """
    game = play({TALE: story})
    ann = game.join("ann")
    game.eval("ann = world.players()[1]; run = scripts.start('tale', 1, ann)")
    game.tick(20)
    ann.leave()
    game.eval("scripts.start('tale', 2, ann)")
    game.tick(100)
    assert game.eval("starts, beats, run.player == ann") == (1, 20, True)
    game.join("ann")
    game.tick(39)
    assert game.eval("starts, run:status()") == (2, "running")
    game.tick()
    assert game.eval("run:status()") == "complete"
    game = load(game)
    game.join("bob")
    game.tick(100)
    assert game.eval("starts") is None
    game.join("ann")
    assert game.eval("starts") == 1


def test_a_players_run_is_in_their_dimension_and_can_pause_it(play):
    game = play(
        {
            MAIN: LOGGING,
            TALE: """---@start_on_first_join
                (...):teleport(0, 0, world.dimension("cave"))
                world.dimension("cave").pause(true)
                task.wait(0.1)
                world.dimension("cave").pause(false)
                world.spawn("elder", 1, 1)
            """,
        }
    )
    game.join("ann")
    game.tick(6)
    assert (game.eval("#world.dimension('cave').entities('elder')"), game.errors) == (1, [])


def test_a_question_is_asked_again_when_the_player_comes_back(play):
    story = "answer = world.spawn('elder', 1, 1):ask(..., 'Well?', { 'Yes', 'No' })"
    game = play({MAIN: LOGGING, TALE: "---@start_on_first_join\n" + story})
    ann = game.join("ann")
    game.tick(2)
    ann.leave()
    game.tick(2)
    ann = game.join("ann")
    game.tick(2)
    assert game.eval("answer") is None
    ann.answer(2)
    game.tick(2)
    assert game.eval("answer") == 2


def test_an_npc_that_a_story_is_moving_stands_while_the_player_is_away(play):
    story = "elder = world.spawn('elder', 0, 5); arrived = elder:go({ x = 3, y = 5 })"
    game = play({MAIN: LOGGING, TALE: "---@start_on_first_join\n" + story})
    ann = game.join("ann")
    game.tick(10)
    ann.leave()
    stopped_at = game.eval("elder.x")
    game.tick(200)
    assert 0 < game.eval("elder.x") == stopped_at
    game.join("ann")
    game.tick(80)
    assert game.eval("arrived")
