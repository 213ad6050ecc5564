import pytest

BUSY = """
world.define("ant", {width = 0.5, height = 0.5, touches = 0,
  update = function(self)
    local near = world.query_circle(self.x, self.y, 3)
    state.trail = (state.trail * 31 + self.id * near[1].id + #near) % 1e9
    if math.random() < 0.05 then self.vx, self.vy = math.random(-4, 4), math.random(-4, 4) end
    if math.random() < 0.004 then self:remove() world.spawn("ant", self.x, self.y) end
  end,
  touch = function(self) self.touches = self.touches + 1 end,
})
world.define("beetle", {extends = "ant", solid = true})
world.define_block("wall", {solid = true})
state.trail = 0
local drawn_while_loading = math.random()
events.on("new_game", function()
  for i = -1, 12 do
    for _, at in ipairs({{i, -1}, {i, 12}, {-1, i}, {12, i}}) do world.place_block(at[1], at[2], "wall") end
  end
  for i = 1, 40 do world.spawn(i % 3 == 0 and "beetle" or "ant", math.random() * 11, math.random() * 11) end
end)
function report()
  local rows = {state.trail, world.time(), drawn_while_loading}
  for _, e in ipairs(world.entities()) do rows[#rows + 1] = {e.id, e.kind, e.x, e.y, e.facing, e.touches} end
  return rows
end
"""


def test_a_loaded_game_plays_on_exactly_like_the_one_that_was_saved(play, load):
    game = play(BUSY)
    game.tick(90)
    loaded = load(game, seed=99)
    for each in (game, loaded):
        each.tick(120)
    assert loaded.eval("report()") == game.eval("report()")
    assert (loaded.seed, loaded.errors) == (1, [])


def test_entities_keep_their_own_fields_and_read_the_rest_from_their_kind(play, load):
    game = play("world.define('guard', {hp = 20, speed = 1, bag = {'rope'}, keep_dead = true})")
    game.eval("""
        local a, b = world.spawn("guard", 1.25, -2, {hp = 7, width = 12}), world.spawn("guard", 30, 4)
        a.friend, b.friend, a.facing, a.vx, b.color = b, a, "up", 2, {1, 0, 0}
        table.insert(a.bag, "lamp")
        state.bag = a.bag
        b:damage(100)
    """)
    play.write("scripts/game.main.lua", "world.define('guard', {hp = 20, speed = 9, keep_dead = true})")
    loaded = load(game)
    a, b = loaded.eval("world.entities()")
    assert (a.id, a.x, a.y, a.hp, a.max_hp, a.vx, a.speed, a.bag) == (
        1,
        1.25,
        -2,
        7,
        7,
        2,
        9,
        ["rope", "lamp"],
    )
    assert a.facing == pytest.approx(-1.5707963)
    assert (a.friend, b.friend, b.dead, b.hp, b.color) == (b, a, True, 0, [1, 0, 0])
    assert loaded.eval("state.bag == world.entities()[1].bag, #world.query_rect(6, -2, 1, 1)") == (True, 1)


def test_removed_entities_stay_readable_and_their_ids_are_not_used_again(play, load):
    game = play("world.define('boss', {}) boss = world.get_or_spawn('boss', 'boss', 5, 6, {loot = 3})")
    game.eval("""
        local cave = world.dimension("cave")
        state.victims = {[cave.spawn("boss", 1, 2, {slayer = boss})] = true}
        cave.remove()
        boss:damage(100)
        world.spawn("boss", 0, 0):remove()
    """)
    loaded = load(load(game))
    assert loaded.eval("boss.dead, boss.loot, boss.x, #world.entities()") == (True, 3, 5, 0)
    victim = loaded.eval("(next(state.victims))")
    assert (victim.dead, victim.dimension, victim.slayer.id, victim.on_ground) == (True, "cave", 1, False)
    assert loaded.eval("world.spawn('boss', 0, 0).id") == 4


def test_blocks_dimensions_time_and_weather_come_back(play, load):
    game = play(
        "world.define_block('grass') world.define_block('chest', {solid = true}) world.define('bat', {})"
    )
    game.eval("""
        state.cave = world.dimension("cave")
        world.place_block(-1e9, 1e9, "grass")
        local data = {gold = 5, bat = state.cave.spawn("bat", 0, 0)}
        world.place_block(-17, 3, "chest", {facing = "left", data = data})
        state.cave.place_block(0, 0, "chest", {data = false})
        state.cave.set_weather("drip") state.cave.set_time(100) state.cave.pause(true)
        world.set_weather("rain")
    """)
    game.tick(30)
    play.write(
        "scripts/game.main.lua",
        """
        world.define_block("new") world.define_block("chest", {solid = true}) world.define_block("grass")
        world.define("bat", {})
        at_top_level = {world.block_at(-17, 3), world.weather(), #world.dimension("cave").entities("bat")}
        """,
    )
    loaded = load(game)
    loaded.tick(30)
    assert loaded.eval("at_top_level") == ["chest", "rain", 1]
    assert loaded.eval("world.block_at(-1e9, 1e9), world.block_at(0, 0), world.time()") == ("grass", None, 1)
    chest = loaded.eval("world.block_info(-17, 3)")
    assert (chest["facing"], chest["solid"], chest["data"]["gold"]) == ("left", True, 5)
    assert chest["data"]["bat"].dimension == "cave"
    assert loaded.eval("state.cave:weather(), state.cave.time(), state.cave.block_info(0, 0).data") == (
        ("drip", 100, False)
    )
    assert loaded.eval("state.cave == world.dimension('cave')") is True
    assert game.errors == loaded.errors == []


def test_players_are_saved_by_name_and_are_offline_until_they_join(play, load):
    game = play("""
        world.define("player", {start = function(self) self.births = (self.births or 0) + 1 end})
        joins = {}
        events.on("player_join", function(player, first)
          joins[player.name], state[player.name] = first, player
        end)
    """)
    game.join("alice")
    bob = game.join("bob")
    game.eval("""
        state.alice.team, state.alice.inventory.bread = "red", 2
        state.alice:teleport(3, 4, world.dimension("cave"))
        state.bob:teleport(5, 6, world.dimension("gone"))
        teams.get("red").data.leader, state.team = state.alice, teams.get("red")
    """)
    bob.leave()
    game.eval("world.dimension('gone').remove()")
    loaded = load(load(game))
    assert loaded.eval("#world.entities(), #state.team.members, state.alice.name") == (0, 0, "alice")
    alice = loaded.join("alice")
    loaded.join("bob")
    loaded.join("carol")
    assert loaded.eval("joins") == {"alice": False, "bob": False, "carol": True}
    player = loaded.eval("teams.get('red').data.leader")
    assert (player.x, player.dimension, player.inventory, player.births) == (3, "cave", {"bread": 2}, 1)
    assert loaded.eval("state.team.members, state.bob.dimension") == ([player], "main")
    alice.press("jump")
    loaded.tick()
    assert loaded.eval("state.alice.input:down('jump')") is True
    assert alice.eval("world.local_player().team.name") == "red"
    assert loaded.errors == []


def test_an_attack_that_is_cooling_down_goes_on_cooling(play, load):
    game = play("""
        world.define("post", {hp = 100})
        world.define("wolf", {cooldown = 5, behaviour = function(self) self:attack(post) end})
        post = world.get_or_spawn("post", "post", 0, 0)
        world.get_or_spawn("wolf", "wolf", 1, 0)
    """)
    game.tick(120)
    loaded = load(game)
    loaded.tick(120)
    assert loaded.eval("post.hp") == 99
    loaded.tick(120)
    assert loaded.eval("post.hp") == 98
