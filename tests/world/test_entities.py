def test_an_entity_has_the_built_in_fields(game):
    game.eval('e = world.spawn("npc", 1, -2, {gold = 5, hp = 30})')
    assert game.eval("e.kind, e.x, e.y, e.vx, e.vy, e.dead, e.dimension") == (
        "npc",
        1,
        -2,
        0,
        0,
        False,
        "main",
    )
    assert game.eval("e.hp, e.max_hp, e.gold, e.facing, e:is('npc'), e:is('crate')") == (
        30,
        30,
        5,
        0,
        True,
        False,
    )
    assert game.eval("e:distance_to{x = 4, y = 2}") == 5


def test_callbacks_and_events_come_in_order(stage):
    game = stage("""
        local spec = {}
        for _, name in ipairs{"start", "activate", "update", "destroy"} do
          spec[name] = function() note(name) end
        end
        world.define("thing", spec)
        for _, name in ipairs{"spawn", "tick", "damage", "death"} do
          events.on(name, function() note(name) end)
        end
    """)
    game.eval('e = world.spawn("thing", 0, 0)')
    game.tick()
    game.eval("e:damage(99) e:damage(99) e:remove()")
    assert " ".join(game.eval("log")) == "start activate spawn tick update damage death destroy"
    assert game.eval("e.dead, e.hp, #world.entities(), #world.query_circle(0, 0, 5)") == (True, 0, 0, 0)


def test_damage_fires_before_hp_changes_and_can_be_cancelled(stage):
    game = stage("""
        events.on("damage", function(e, amount, source)
          note(e.hp)
          if source == "tickle" then return events.CANCEL end
        end)
    """)
    game.eval('e = world.spawn("npc", 0, 0)')
    assert game.eval('e:damage(3, "tickle"), e:damage(3), e.hp, log') == (False, True, 7, [10, 10])


def test_keep_dead_and_players_stay_and_can_be_revived(stage):
    game = stage('events.on("death", function(e) note(e.kind) end)')
    game.join("ann")
    game.eval('world.spawn("npc", 0, 0, {keep_dead = true})')
    game.eval("for _, e in ipairs(world.entities()) do e:damage(50) e:damage(50) end")
    assert game.eval("log, #world.entities(), world.players()[1].dead") == (["player", "npc"], 2, True)
    assert game.eval("local p = world.players()[1] p.hp = 4 return p.dead") is False


def test_setting_dead_removes(game):
    assert game.eval('e = world.spawn("npc", 3, 0) e.dead = true return #world.entities(), e.x') == (0, 3)


def test_get_or_spawn_gives_the_dead_one_until_it_is_forgotten(stage, play):
    script = 'function boss() return world.get_or_spawn("boss", "npc", 0, 0) end first = boss()'
    game = stage(script)
    play.edit("scripts/game.main.lua", script + " -- again")
    assert game.eval("#world.entities()") == 1
    assert game.eval("first:remove() return boss() == first") is True
    assert game.eval('world.forget("boss") return boss().dead') is False


def test_updates_go_kind_by_kind_in_spawn_order(stage):
    game = stage("""
        local function update(self) note(self.name) end
        world.define("zebra", {update = update})
        world.define("ant", {update = update})
    """)
    game.eval(
        'for i, kind in ipairs{"ant", "zebra", "ant", "zebra"} do world.spawn(kind, 0, 0, {name = i}) end'
    )
    game.tick()
    assert game.eval("log") == [2, 4, 1, 3]


def test_nobody_is_skipped_or_updated_twice_amid_removals_spawns_and_teleports(stage):
    game = stage("""
        world.define("cell", {update = function(self)
          self.updates = self.updates + 1
          local all, roll = world.entities("cell"), math.random(12)
          local other = all[math.random(#all)]
          if roll == 1 then other:remove() elseif roll == 2 then self:remove() end
          if roll <= 2 then world.spawn("cell", 0, 0, {updates = 0}) end
          if roll == 3 then other:teleport(math.random(-50, 50), 0) end
          if roll == 4 then self:teleport(0, 0, self.dimension == "main" and "cave" or "main") end
          if roll == 5 then other:teleport(0, 0, other.dimension == "main" and "cave" or "main") end
        end})
        cave = world.dimension("cave")
    """)
    game.eval('for i = 1, 60 do world.spawn("cell", i, 0, {updates = 0}) end')
    for _ in range(30):
        game.eval("""
            before = world.entities()
            for _, e in ipairs(cave.entities()) do before[#before + 1] = e end
            for _, e in ipairs(before) do e.updates = 0 end""")
        game.tick()
        game.eval("for _, e in ipairs(before) do assert(e.updates == 1 or e.dead and e.updates == 0) end")


def test_a_query_list_can_be_walked_while_its_entities_are_removed(game):
    game.eval("""
        for i = 1, 50 do world.spawn("npc", i / 50, 0) end
        for _, e in ipairs(world.query_circle(0, 0, 5)) do
          note(e.id) e:remove() world.spawn("npc", 0, 0)
        end""")
    assert sorted(game.eval("log")) == list(range(1, 51))


def test_touch_fires_once_for_each_overlap(stage):
    game = stage('world.define("plate", {touch = function(self, other) note(other.name) end})')
    game.eval('world.spawn("plate", 0, 0) a = world.spawn("npc", 0.5, 0, {name = "a"})')
    for step in ['b = world.spawn("npc", 0, 0, {name = "b"})', "a.x = 9", "a.x = 0", "b:remove()", ""]:
        game.tick(2)
        game.eval(step or "a.y = 0.1")
    assert game.eval("log") == ["a", "b", "a"]


def test_a_coin_that_removes_itself_is_picked_up_once(stage):
    game = stage("""
        world.define("coin", {touch = function(self) note("coin") self:remove() end})
        world.define("miser", {touch = function(_, it) if it:is("coin") then note("miser") end end})
    """)
    game.eval('world.spawn("miser", 0.5, 0) world.spawn("miser", -0.5, 0) world.spawn("coin", 0, 0)')
    game.tick(3)
    assert game.eval("log") == ["coin", "miser"]


def test_solid_entities_touch_when_they_meet(stage):
    game = stage('world.define("ram", {solid = true, touch = function(self, other) note(other.kind) end})')
    game.eval('world.spawn("ram", 0, 0, {vx = 5}) world.spawn("crate", 2, 0)')
    game.tick(60)
    assert game.eval("log") == ["crate"]


def test_every_touch_in_a_great_heap_is_told_in_the_end(stage):
    game = stage('touches = 0 world.define("bee", {touch = function() touches = touches + 1 end})')
    game.eval('for i = 1, 330 do world.spawn("bee", 0, 0) end')
    game.tick(3)
    assert game.eval("touches") == 330 * 329


def test_a_dimension_is_a_separate_world(stage):
    game = stage("""
        world.define("digger", {update = function(self) world.place_block(1, 1, "wall") self:remove() end})
    """)
    game.eval('cave = world.dimension("cave") cave.spawn("digger", 0, 0) cave:set_weather("fog")')
    game.tick()
    assert game.eval("cave.block_at(1, 1), world.block_at(1, 1)") == ("wall", None)
    assert game.eval("cave.weather(), world.weather()") == ("fog", "clear")
    game.eval('e = world.spawn("npc", 0, 0) e:teleport(3, 4, cave)')
    assert game.eval("e.dimension, #world.entities(), #cave.query_circle(3, 4, 0)") == ("cave", 0, 1)
    assert game.eval("e:teleport(0, 0, world) return e.dimension") == "main"


def test_pausing_stops_time_movement_timers_and_tasks(game):
    game.eval("""
        cave = world.dimension("cave")
        e = cave.spawn("npc", 0, 0, {vx = 60})
        e.timer:after(0.5, function() note("timer") end)
        e:task(function() task.wait(0.5) note("task") end)""")
    game.tick(10)
    game.eval("cave.pause(true)")
    game.tick(100)
    assert game.eval("e.x, #log, cave.time() * 60") == (10, 0, 10)
    game.eval("cave.pause(false)")
    game.tick(19)
    assert game.eval("#log") == 0
    game.tick()
    assert game.eval("log") == ["timer", "task"]


def test_an_entity_in_a_paused_dimension_starts_when_it_is_taken_out(stage):
    game = stage('world.define("bat", {behaviour = function(self) note(self.dimension) task.wait(9) end})')
    game.eval('cave = world.dimension("cave") cave.pause(true) e = cave.spawn("bat", 0, 0)')
    game.tick(5)
    game.eval('e:teleport(0, 0, "main")')
    game.tick(2)
    assert game.eval("log") == ["main"]


def test_dimensions_that_are_removed_free_their_memory(play):
    game = play('world.define_block("wall")', limits={"memory_mb": 24})
    for _ in range(60):
        game.eval("""
            local cave = world.dimension("cave")
            cave.place_block(0, 0, "wall", {data = ("x"):rep(1e6) .. math.random()})
            cave.remove()""")
    assert game.errors == []


def test_removing_a_dimension_takes_all_but_its_players(stage):
    game = stage('world.define("pot", {destroy = function() note("broken") world.spawn("npc", 0, 0) end})')
    game.join("ann")
    game.eval("""
        cave = world.dimension("cave")
        cave.spawn("pot", 0, 0)
        world.players()[1]:teleport(1, 1, "cave")
        cave.remove()""")
    game.tick()
    assert game.eval("log, #world.entities(), #world.players()") == (["broken"], 1, 1)
    assert game.eval('#world.dimension("cave").entities()') == 0


def test_blocks_are_placed_used_and_destroyed_with_events(stage):
    game = stage("""
        for _, name in ipairs{"block_place", "block_use", "block_destroy"} do
          events.on(name, function(x, y, block)
            note(name .. " " .. x .. " " .. y .. " " .. block)
            if x == 7 then return events.CANCEL end
          end)
        end
    """)
    assert game.eval('world.place_block(-0.5, -17, "wall", {facing = "up", data = {n = 1}})') is True
    assert game.eval("world.block_at(-1, -16.1), world.block_at(0, -17)") == ("wall", None)
    assert game.eval("world.block_info(-1, -17).data.n") == 1
    assert game.eval("world.use_block(-1, -17), world.destroy_block(-1, -17)") == (True, True)
    assert game.eval('world.place_block(7, 0, "wall"), world.block_at(7, 0)') == (False, None)
    assert game.eval("log")[:3] == [f"block_{verb} -1 -17 wall" for verb in ("place", "use", "destroy")]


def test_weather_fires_on_a_change_and_time_runs_on(stage):
    game = stage('events.on("weather", note)')
    game.eval('world.set_weather("rain") world.set_weather("rain") world.set_time(100)')
    game.tick(60)
    assert game.eval("log, world.time()") == (["rain"], 101)
