import pytest

ROOMY = {"call_seconds": 20, "tick_seconds": 60}


def test_a_task_runs_at_once_but_from_a_top_level_on_the_next_tick(start):
    game = start("task.spawn(noting('top'))")
    game.eval("task.spawn(noting('inside')) note('after')")
    game.tick()
    assert game.eval("log") == ["inside", "after", "top"]


@pytest.mark.parametrize(("seconds", "ticks"), [("", 1), ("0", 1), ("-1", 1), ("1", 60), ("0.1 + 0.2", 18)])
def test_wait_lasts_its_time_and_at_least_a_tick(start, seconds, ticks):
    game = start()
    run = game.eval(f"task.spawn(function() task.wait({seconds}) end)")
    game.tick(ticks - 1)
    assert run.status() == "running"
    game.tick()
    assert (run.status(), run.is_complete(), run.is_error()) == ("complete", True, False)


def test_wait_until_and_tickable_look_once_a_tick(start):
    game = start()
    game.eval("""
        task.spawn(function()
          task.tickable(function(tick) note(tick) return tick == 3 end)
          note(task.wait_until(function() return ready end))
        end)
    """)
    game.tick(9)
    game.eval("ready = 'yes'")
    game.tick()
    assert game.eval("log") == [1, 2, 3, "yes"]


@pytest.mark.parametrize(
    ("body", "status", "results"),
    [
        ("task.wait() return 1, nil, 3", "complete", [1, "nil", 3]),
        ("task.wait() error('oh')", "error", ["nil", "error"]),
        ("task.wait(5)", "timeout", ["nil", "timeout"]),
        ("task.wait() run:cancel() task.wait() note('too far')", "cancelled", ["nil", "cancelled"]),
    ],
)
def test_however_a_task_ends_its_clean_up_runs_and_await_tells(start, body, status, results):
    game = start("""
        function record(...)
          for at = 1, select("#", ...) do note(select(at, ...) or "nil") end
        end
    """)
    game.eval(f"""
        run = task.spawn(function()
          task.defer(noting("first"))
          task.defer(noting("second"))
          {body}
        end, {{timeout = 1, name = "run"}})
        task.spawn(function() record(run:await()) end)
    """)
    game.tick(400)
    game.eval("run:cancel() record(run:await())")
    assert game.eval("log") == ["second", "first", *results, *results]
    assert game.eval("run:status(), run:is_error(), tostring(run)") == (status, status == "error", "task run")


def test_all_waits_for_each_and_gives_their_results(start):
    game = start()
    game.eval("""
        task.spawn(function()
          log = {task.all(function() task.wait(1) return "a" end, function() return "b" end,
            function() task.wait(0.5) error("c") end)}
        end)
    """)
    game.tick(59)
    assert game.eval("log") == []
    game.tick()
    assert game.eval("log") == ["a", "b"]
    assert len(game.errors) == 1


@pytest.mark.parametrize("wait", ["task.wait(0.1)", "events.wait('go')", "gate:await()"])
def test_the_loser_of_a_race_takes_no_step_after_the_winner_even_in_a_tie(start, wait):
    game = start("timer.after(0.1, function() events.emit('go') end)")
    game.eval(f"""
        gate = task.spawn(function() task.wait(0.1) end)
        task.spawn(function()
          note({{task.race(function() error("fails") end, function() {wait} return 1, 2 end,
            function() task.defer(noting("cleaned")) {wait} note("loser") end)}})
        end)
    """)
    game.tick(6)
    assert game.eval("log") == ["cleaned", [1, 2]]


def test_a_race_can_be_won_at_once_or_by_nobody(start):
    game = start()
    game.eval("""
        task.spawn(function()
          note(task.race(function() task.wait(9) end, function() return "quick" end, noting("never")))
          note(select(2, task.race(error, error)))
        end)
    """)
    assert game.eval("log") == ["quick", "error"]


def test_cancelling_reaches_every_descendant_the_innermost_first(start):
    game = start()
    game.eval("""
        local function sleeper(name)
          return function() task.defer(noting(name)) task.wait(1) note("woke") end
        end
        task.spawn(function()
          local child = task.spawn(sleeper("child"))
          task.spawn(function() task.spawn(sleeper("orphan")) end)
          task.spawn(function() child:await() note("sibling woke") end)
          sleeper("parent")()
        end):cancel()
    """)
    game.tick(70)
    assert game.eval("log") == ["child", "orphan", "parent"]


def test_a_task_outlives_a_parent_that_completed_but_not_the_parents_entity(start):
    game = start("world.define('thing', {})")
    game.eval("""
        thing = world.spawn("thing", 0, 0)
        thing:async(function() child = task.spawn(function() task.wait(math.huge) end) end)
    """)
    game.tick(2)
    assert game.eval("child:status()") == "running"
    game.eval("thing:remove()")
    assert game.eval("child:status()") == "cancelled"


def test_removing_an_entity_starts_none_of_its_queued_tasks(start):
    game = start("world.define('thing', {})")
    game.eval("""
        local thing = world.spawn("thing", 0, 0)
        thing:task(function() task.wait(1) end)
        thing:task(noting("queued"))
        thing:remove()
    """)
    assert game.eval("log") == []


@pytest.mark.parametrize("call", ["task.all", "task.race"])
def test_a_task_that_its_own_child_cancels_goes_no_further(start, call):
    game = start()
    game.eval(f"run = task.spawn(function() task.wait() {call}(function() run:cancel() end) note('on') end)")
    game.tick(3)
    assert game.eval("run:status(), log") == ("cancelled", [])


def test_a_chain_of_ten_thousand_awaits_resolves(start):
    game = start(limits=ROOMY)
    game.eval("""
        last = task.spawn(function() task.wait() return 0 end)
        for _ = 1, 10000 do
          local before = last
          last = task.spawn(function() return before:await() + 1 end)
        end
    """)
    game.tick()
    assert game.eval("last:await()") == 10_000


def test_ten_thousand_nested_children_pause_and_cancel(start):
    game = start("world.define('thing', {})", limits=ROOMY)
    game.eval("""
        depth, cleaned, room = 0, 0, world.dimension("room")
        local function nest()
          task.defer(function() cleaned = cleaned + 1 end)
          depth = depth + 1
          events.wait("deeper")
          if depth < 10000 then task.spawn(nest) else task.wait(0.1) note("innermost") end
          task.wait(math.huge)
        end
        root = room.spawn("thing", 0, 0):async(nest)
        for _ = 1, 10000 do events.emit("deeper") end
        room.pause(true)
    """)
    game.tick(10)
    assert game.eval("log") == []
    game.eval("room.pause(false)")
    game.tick(6)
    game.eval("root:cancel()")
    assert game.eval("depth, cleaned, log") == (10_000, 10_000, ["innermost"])
    assert game.errors == []


@pytest.mark.parametrize("body", ["task.spawn(grow)", "task.spawn(grow) task.spawn(grow)", "task.all(grow)"])
def test_endless_spawning_is_reported_and_the_game_plays_on(start, body):
    game = start(
        f"function grow() {body} end task.spawn(grow) timer.after(0.1, noting('later'))",
        limits={"call_seconds": 0.05},
    )
    game.tick(6)
    assert "stack overflow" in game.errors[0].message
    assert {(error.file, error.line) for error in game.errors} == {("scripts/game.main.lua", 1)}
    assert game.eval("log") == ["later"]


def test_a_task_may_wait_inside_pcall(start):
    game = start(
        "task.spawn(function() note(select(2, pcall(function() task.wait() error('x', 0) end))) end)"
    )
    game.tick(2)
    assert game.eval("log") == ["x"]
