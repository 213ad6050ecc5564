MAIN = "scripts/game.main.lua"
GUARD = """
world.define("guard", {
  activate = function(self) note("activate %s") timer.every(1, function() note("timer %s") end) end,
  behaviour = function(self) note("behaviour %s") task.wait(100) end,
})
"""


def test_defaults_are_live_until_an_entity_sets_its_own(stage, play):
    game = stage('world.define("guard", {speed = 1, mood = "calm"})')
    game.eval('a, b = world.spawn("guard", 0, 0), world.spawn("guard", 0, 0) b.speed, b.mood = 2, "sad"')
    play.edit(MAIN, 'world.define("guard", {speed = 9, mood = "glad", width = 7})')
    assert game.eval("a.speed, a.mood, b.speed, b.mood") == (9, "glad", 2, "sad")
    assert game.eval("#world.query_rect(3, 0, 0.1, 0.1)") == 2


def test_table_defaults_are_copied_at_every_depth(stage):
    game = stage('world.define("guard", {bag = {coins = {1}}})')
    game.eval('a, b = world.spawn("guard", 0, 0), world.spawn("guard", 0, 0) a.bag.coins[1] = 5')
    assert game.eval("a.bag.coins[1], b.bag.coins[1]") == (5, 1)


def test_a_copied_default_gets_no_finalizer(stage):
    game = stage("""
        local meta = {}
        world.define("guard", {bag = setmetatable({}, meta)})
        meta.__gc = function() note("finalized") end
    """)
    game.eval('local e = world.spawn("guard", 0, 0) for i = 1, 30000 do local _ = e.bag e.bag = nil end')
    assert game.eval("#log") == 0


def test_a_kind_may_use_the_name_timer(stage):
    game = stage('world.define("bomb", {timer = 3, update = function(self) self.timer = self.timer - 1 end})')
    game.eval('e = world.spawn("bomb", 0, 0)')
    game.tick(2)
    assert game.eval("e.timer") == 1


def test_extends_inherits_and_queries_find_descendants(stage):
    game = stage("""
        world.define("captain", {extends = "guard", hp = 30})
        world.define("guard", {hp = 20, speed = 2, greet = function(self) return "hi " .. self.hp end})
    """)
    game.eval('e = world.spawn("captain", 0, 0) world.spawn("guard", 0, 0)')
    assert game.eval("e:greet(), e.max_hp, e.speed, e:is('guard')") == ("hi 30", 30, 2, True)
    assert game.eval("#world.entities('guard'), #world.entities{'captain', 'npc'}") == (2, 1)


def test_a_cycle_of_extends_is_an_error(play):
    game = play('world.define("a", {extends = "b"})\nworld.define("b", {extends = "a"})')
    assert "its own ancestor" in game.errors[0].message


def test_a_patch_lasts_as_long_as_its_file(stage, play):
    game = stage()
    game.eval('e = world.spawn("npc", 0, 0)')
    play.edit("mods/fast.lua", 'world.patch("npc", {speed = 50}) world.define("imp", {extends = "npc"})')
    assert game.eval('e.speed, world.spawn("fast:imp", 0, 0).kind') == (50, "fast:imp")
    play.edit("mods/fast.lua", None)
    assert game.eval("e.speed") == 6


def test_a_patch_made_by_a_handler_ends_with_its_file_or_its_handle(stage, play):
    game = stage('events.on("rage", function(n) undo = world.patch("npc", {speed = n}) end)')
    game.eval('e = world.spawn("npc", 0, 0) events.emit("rage", 8) events.emit("rage", 9)')
    assert game.eval("e.speed") == 9
    assert game.eval("undo:cancel() return e.speed") == 6
    game.emit("rage", 10)
    play.edit(MAIN, "-- nothing")
    assert game.eval("e.speed") == 6


def test_a_kind_defined_in_play_outlasts_the_entity_that_defined_it(stage):
    game = stage('world.define("hen", {activate = function() world.define("egg", {}) end})')
    game.eval('world.spawn("hen", 0, 0):remove()')
    assert game.eval('world.spawn("egg", 0, 0).kind') == "egg"


def test_a_reload_restarts_activate_and_behaviour(stage, play):
    game = stage(GUARD.replace("%s", "old"))
    game.eval('world.spawn("guard", 0, 0)')
    game.tick(30)
    play.edit(MAIN, GUARD.replace("%s", "new"))
    game.tick(70)
    assert game.eval("log") == ["activate old", "behaviour old", "activate new", "behaviour new", "timer new"]


def test_entities_wait_for_a_kind_that_has_gone(stage, play):
    game = stage(GUARD)
    game.eval('state.e = world.spawn("guard", 3, 4, {gold = 7})')
    play.edit(MAIN, "-- nothing")
    game.eval("log = {}")
    game.tick(70)
    assert game.eval("#log, #world.entities(), state.e.dead") == (0, 0, False)
    play.edit(MAIN, GUARD)
    assert game.eval("world.query_circle(3, 4, 1)[1].gold, #log") == (7, 1)


def test_waiting_entities_go_with_their_dimension(stage, play):
    game = stage(GUARD)
    game.eval('world.dimension("cave").spawn("guard", 0, 0)')
    play.edit(MAIN, "-- nothing")
    game.eval('world.dimension("cave").remove()')
    play.edit(MAIN, GUARD)
    assert game.eval("#world.entities()") == 0


def test_a_block_type_that_turns_solid_stops_those_already_moving(stage, play):
    game = stage('world.define_block("door", {})')
    game.eval('world.place_block(1, 0, "door") e = world.spawn("npc", 0.1, 0.5, {vx = 1})')
    game.tick(5)
    play.edit(MAIN, 'world.define_block("door", {solid = true})')
    game.tick(120)
    assert game.eval("e.x") == 0.6
