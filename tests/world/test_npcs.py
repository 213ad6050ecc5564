import pytest

MAZE = """
###########
#a#.....#.#
#.#.###.#.#
#.#...#...#
#.###.###.#
#.....#b..#
###########
"""
HALL = """
###########
#...#.....#
#.a.......#
#...#.....#
#...#.....#
#.........#
#........b#
###########
"""


def set_up(game, picture, fields="{}", kind="npc"):
    game.eval(f"at = build([[{picture}]], -5, -5) e = world.spawn('{kind}', at.a.x, at.a.y, {fields})")


@pytest.mark.parametrize("fields", ["{}", "{width = 1, height = 1, solid = true}", "{speed = 500}"])
def test_go_finds_its_way_through_a_maze(game, fields):
    set_up(game, MAZE, fields)
    game.eval("act(e, 'go', at.b)")
    game.tick(400)
    assert game.eval("e.result, e:distance_to(at.b) < 1e-5, e.vx, e.vy") == (True, True, 0, 0)


def test_a_wide_npc_takes_the_wide_door_and_reaches_a_corner(game):
    set_up(game, HALL, "{width = 1.8, height = 1.8}")
    game.eval("act(e, 'go', at.b)")
    game.tick(300)
    assert game.eval("e.result, e:distance_to(at.b) < 1.3") == (True, True)


@pytest.mark.parametrize("picture", ["a.### ..#b# ..###", "###.. #a#.b ###.."])
def test_go_gives_false_where_there_is_no_way(game, picture):
    set_up(game, picture)
    game.eval("act(e, 'go', at.b)")
    game.tick(2)
    assert game.eval("e.result") == "no way"


def test_go_reaches_a_solid_block_only_with_a_distance(game):
    set_up(game, MAZE)
    game.eval("chest = {x = at.b.x - 1, y = at.b.y} act(e, 'go', chest)")
    assert game.eval("e.result") == "no way"
    game.eval("act(e, 'go', chest, {distance = 1.2})")
    game.tick(400)
    assert game.eval("e.result") is True


def test_go_tracks_a_moving_target_and_notices_one_that_is_removed(game):
    set_up(game, MAZE)
    game.eval(
        "prey = world.spawn('npc', at.b.x, at.b.y, {speed = 2}) act(prey, 'go', at.a) act(e, 'go', prey)"
    )
    game.tick(220)
    assert game.eval("e.result, prey.result") == (True, None)
    game.eval("prey:teleport(at.b.x, at.b.y) act(e, 'go', prey) prey:remove()")
    game.tick(2)
    assert game.eval("e.result, e.vx, e.vy") == ("gone", 0, 0)


def test_go_copes_with_a_new_wall_and_with_being_teleported(game):
    game.eval("e = world.spawn('npc', 0.5, 0.5) act(e, 'go', {x = 9.5, y = 0.5})")
    game.tick(10)
    game.eval("build('# # # # #', 4, -2)")
    game.tick(60)
    game.eval("e:teleport(0.5, 0.5)")
    game.tick(200)
    assert game.eval("e.result, e.x") == (True, pytest.approx(9.5))


def test_solid_npcs_pass_each_other_in_a_crowd(game):
    game.eval("""for i = 1, 16 do
        local x, y = 6 * math.cos(i * math.pi / 8), 6 * math.sin(i * math.pi / 8)
        act(world.spawn('crate', x, y), 'go', {x = -x, y = -y}) end""")
    game.tick(900)
    assert game.eval("for _, e in ipairs(world.entities()) do note(e.result) end return log") == [True] * 16


def test_a_solid_npc_gets_round_a_solid_entity_of_any_size(game):
    game.eval("""for i = 1, 120 do
        local x, y, angle = i * 40 + math.random(), math.random(), math.random(4) * math.pi / 2
        if i % 2 == 0 then angle = math.random() * 7 end
        local dx, dy, size = 6 * math.cos(angle), 6 * math.sin(angle), 0.1 + math.random() ^ 3 * 3
        world.spawn('crate', x + 0.1, y, {width = size, height = size})
        local e = world.spawn('crate', x - dx, y - dy, {width = 0.2 + math.random() * 1.2, height = 0.6})
        act(e, 'go', {x = x + dx, y = y + dy})
        log[i] = e end""")
    game.tick(400)
    assert (
        game.eval("for i, e in ipairs(log) do log[i] = tostring(e.result) end return log") == ["true"] * 120
    )


def test_a_solid_npc_gives_up_in_a_blocked_corridor(game):
    set_up(game, "####### #a.c.b# #######", kind="crate")
    game.eval("world.spawn('crate', at.c.x, at.c.y) act(e, 'go', at.b)")
    game.tick(400)
    assert game.eval("e.result") == "blocked"


def test_many_npcs_with_goals_of_their_own_all_arrive(game):
    game.eval("""
        for y = -8, 8 do world.place_block(0, y, 'wall') end
        for i = 0, 149 do
          act(world.spawn('npc', -3, 0, {speed = 30}), 'go', {x = 2 + i % 15, y = math.floor(i / 15) - 5})
        end""")
    game.tick(120)
    assert game.eval("for _, e in ipairs(world.entities()) do note(e.result) end return log") == [True] * 150


def test_follow_holds_until_cancelled(game):
    game.eval("e, leader = world.spawn('npc', 0, 0), world.spawn('npc', 5, 0, {vy = 2})")
    game.eval("job = act(e, 'follow', leader)")
    game.tick(300)
    assert game.eval("job:status(), e:distance_to(leader) < 2") == ("running", True)
    assert game.eval("job:cancel() return e.vx, e.vy") == (0, 0)


def test_a_team_is_its_nearest_member(game):
    game.join("ann")
    game.join("bob")
    game.eval("world.players()[1].x, world.players()[2].x = -9, 5 e = world.spawn('npc', 0, 0)")
    game.eval("act(e, 'go', teams.get('default'))")
    game.tick(90)
    assert game.eval("e.result, e.x > 3") == (True, True)


@pytest.mark.parametrize(("picture", "result"), [("a", True), (MAZE, True), ("#### #a.# ####", "cornered")])
def test_avoid_ends_that_far_away_if_it_can(game, picture, result):
    set_up(game, picture)
    game.eval("threat = {x = at.a.x, y = at.a.y + 0.2} act(e, 'avoid', threat, {distance = 7})")
    game.tick(500)
    assert game.eval("e.result, e:distance_to(threat) >= 7") == (result, result is True)


def test_avoid_keeps_running_from_a_pursuer_as_fast_as_itself(game):
    game.eval("e = world.spawn('npc', 0, 0) act(e, 'avoid', world.spawn('npc', -3, 0, {vx = 6}))")
    game.tick(600)
    assert game.eval("e.result, e.x > 55") == (None, True)


def test_wander_takes_one_stroll_even_in_a_corridor(game):
    set_up(game, MAZE)
    game.eval("e:looped_task(function() note(e:wander()) end)")
    game.tick(600)
    log = game.eval("log")
    assert log.count(True) > 0.7 * len(log) > 5


def test_look_at_turns_and_hold_keeps_turning(game):
    game.eval("e, sun = world.spawn('npc', 0, 0), {x = -1, y = 1}")
    assert game.eval("e:look_at(sun, {lock_y = true}) return e.facing / math.pi") == 1
    game.eval("act(e, 'look_at', sun, {hold = true}) e.vx = 1 sun.x, sun.y = 0, -1e6")
    game.tick(5)
    assert game.eval("e.facing / math.pi") == pytest.approx(-0.5)


def test_attack_closes_in_and_strikes_once_for_each_cooldown(stage):
    game = stage('events.on("damage", function(_, amount, source) note(world.time()) end)')
    set_up(game, MAZE, "{attack_damage = 4, cooldown = 0.5}")
    game.eval("prey = world.spawn('npc', at.b.x, at.b.y) e:task(function() while e:attack(prey) do end end)")
    game.tick(500)
    first, second, third = game.eval("log")
    assert (second - first, third - second, game.eval("prey.dead")) == pytest.approx((0.5, 0.5, True))


def test_an_endless_loop_of_failing_actions_lets_time_pass(game):
    game.eval("""
        e, prey = world.spawn('npc', 0, 0), world.spawn('npc', 1, 0)
        prey:remove()
        act(e, 'go', {x = 3, y = 0})
        e:task(function() while true do e:attack(prey) end end)""")
    game.tick(90)
    assert game.eval("e.result") is True


def test_find_target_skips_itself_and_the_dead(game):
    game.eval("""
        e, far = world.spawn('npc', 0, 0), world.spawn('npc', 3, 0)
        world.spawn('npc', 1, 0, {keep_dead = true}):damage(99)""")
    assert game.eval("e:find_target(5) == far, e:find_target(2), (e:find_target(5, 'crate'))") == (
        True,
        None,
        None,
    )


def test_a_newer_action_interrupts_an_older_which_then_carries_on(game):
    game.eval("e = world.spawn('npc', 0, 0) e:async(function() e:go{x = 6, y = 0} note('old') end)")
    game.tick(10)
    game.eval("e:async(function() e:go{x = 0, y = 3} note('new') end)")
    game.eval("e:async(function() e:say('hello', {seconds = 0.1}) note('said') end)")
    game.tick(200)
    assert game.eval("log, e.x") == (["said", "new", "old"], pytest.approx(6))


def test_an_action_that_fails_under_pcall_frees_its_channel(game):
    game.eval("""
        e, spot = world.spawn('npc', 0, 0), {x = 50, y = 0}
        act(e, 'go', {x = -2, y = 0})
        e:async(function() pcall(e.go, e, spot) task.wait(99) end)
        spot.x = nil""")
    game.tick(60)
    assert game.eval("e.result") is True


def test_say_play_and_ask_end(game):
    ann = game.join("ann")
    game.eval("""
        e = world.spawn('npc', 0, 0)
        e:task(function() e:emote('joy') note(e:say('Hi')) note(e:play('wave')) end)
        e:task(function() note(select(2, e:ask(world.players()[1], 'Well?', {'yes', 'no'}))) end)""")
    game.tick(200)
    ann.leave()
    game.tick()
    assert game.eval("log") == [True, True, "gone"]


def test_queued_tasks_run_one_after_another_and_end_with_the_entity(game):
    game.eval("""
        e, jobs = world.spawn('npc', 0, 0), {}
        for i = 1, 5 do jobs[i] = e:task(function() note(i) task.wait(1) end) end
        jobs[2]:cancel()""")
    game.tick(70)
    game.eval("e:remove()")
    game.tick(200)
    assert game.eval("log, jobs[5]:status()") == ([1, 3], "cancelled")


def test_a_long_queue_of_short_tasks_runs_in_order(game):
    game.eval("""
        e, count = world.spawn('npc', 0, 0), 0
        e:task(function() task.wait() end)
        for i = 1, 3000 do e:task(function() count = count + 1 assert(count == i) end) end""")
    game.tick(2)
    assert game.eval("count") == 3000


def test_a_task_that_queues_itself_lets_time_pass(game):
    game.eval("local function again(self) note(1) self:task(again) end world.spawn('npc', 0, 0):task(again)")
    before = game.eval("#log")
    game.tick(3)
    assert before < game.eval("#log") < 200


def test_a_loop_takes_a_tick_a_round_and_async_times_out(game):
    game.eval("""
        e = world.spawn('npc', 0, 0)
        e:looped_task(function() note(1) end)
        job = e:async(function() e:go{x = 99, y = 0} end, {timeout = 0.1})""")
    game.tick(10)
    assert game.eval("#log, job:status(), e.vx") == (11, "timeout", 0)


@pytest.mark.parametrize(("walls", "largest"), [(330, 1), (90, 2.6)])
def test_go_arrives_wherever_there_is_a_path(stage, walls, largest):
    game = stage("""
        local function any() return math.random() * 32 - 16 end
        function scatter(walls, largest)
          for _ = 1, walls do world.place_block(any(), any(), "wall") end
          for _ = 1, 150 do
            local size = {width = math.random() * largest, height = math.random() * largest}
            local x, y, goal = any(), any(), {x = any(), y = any()}
            local e = world.spawn("npc", x, y, size)
            e.speed, e.path = 15 + math.random() ^ 4 * 200, world.find_path(x, y, goal.x, goal.y, size)
            act(e, "go", goal)
          end
        end
    """)
    game.eval(f"scatter({walls}, {largest})")
    game.tick(450)
    game.eval("for _, e in ipairs(world.entities()) do if e.path then note(tostring(e.result)) end end")
    log = game.eval("log")
    assert len(log) > 50
    assert set(log) == {"true"}


def test_actions_keep_their_turns_when_those_around_them_are_cancelled(game):
    game.eval("""
        npc, trips = world.spawn("npc", 0, 0), {}
        for x = 1, 5 do trips[x] = npc:async(function() npc:go({ x = x, y = 0 }) note(x) end) end
        trips[3]:cancel() trips[1]:cancel() trips[5]:cancel()
    """)
    game.tick(120)
    assert game.eval("log") == [4, 2]


def test_questions_keep_their_turns_when_those_around_them_are_cancelled(game):
    alice = game.join("alice")
    game.eval("""
        npc, asked = world.spawn("npc", 0, 0), {}
        local alice = world.players()[1]
        for n = 1, 5 do asked[n] = npc:async(function() npc:ask(alice, "?", { "Yes" }) note(n) end) end
        asked[3]:cancel() asked[1]:cancel() asked[5]:cancel()
    """)
    for _ in range(2):
        game.tick(3)
        alice.answer(1)
    game.tick(3)
    assert game.eval("log") == [2, 4]
