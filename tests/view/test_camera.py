import pytest

from view.stage import CX, CY, RED

MARK = """world.define("mark", {color = "red", width = 1, height = 1})
events.on("start", function() world.spawn("mark", 0, 0) end)"""


def test_it_follows_the_local_player(show):
    stage = show(MARK)
    assert stage.run("world.players()[1]:teleport(2, -1)").box(RED) == (CX - 40, CY + 8, 16, 16)
    assert stage.client.eval("{camera.position()}") == [2, -1]


def test_it_converts_between_world_and_screen_before_anything_is_drawn(show):
    stage = show(client="camera.move_to(10, 5); camera.zoom(2)")
    assert stage.client.eval("{camera.to_screen(11, 5)}") == [CX + 32, CY]
    assert stage.client.eval("{camera.to_world(0, 0)}") == [5, 1.25]
    assert stage.client.eval("{camera.visible()}") == [5, 1.25, 10, 7.5]


def test_it_glides_to_a_point_and_goes_back_to_the_player(show):
    stage = show()
    stage.client.eval("camera.move_to(8, 0, {duration = 1})")
    stage.game.tick(30)
    assert stage.client.eval("(camera.position())") == 4
    stage.game.tick(30)
    assert stage.client.eval("(camera.position())") == 8
    stage.client.eval("camera.follow()")
    assert stage.client.eval("(camera.position())") == 0


def test_with_lag_it_trails_and_catches_up(show):
    stage = show(client="camera.follow(nil, {lag = 0.25})")
    stage.run("world.players()[1].vx = 4", 120)
    assert stage.client.eval("(camera.position())") == pytest.approx(7, abs=0.15)
    stage.run("world.players()[1].vx = 0", 120)
    assert stage.client.eval("(camera.position())") == 8


def test_it_stays_inside_its_bounds_and_centres_narrow_ones(show):
    stage = show(client="camera.set_bounds(-2, 0, 100, 4)")
    assert stage.client.eval("{camera.position()}") == [8, 2]


def test_a_shake_moves_the_view_and_dies_away(show):
    stage = show(MARK)
    still = stage.frame().box(RED)
    stage.client.eval("camera.shake(1, 0.5)")
    assert len({stage.run("").box(RED) for _ in range(6)}) > 3
    assert stage.run("", 30).box(RED) == still


def test_drawn_at_keeps_a_drawing_on_a_moving_entity(show):
    client = """events.on("draw", function()
      local x, y = camera.drawn_at(world.entities("mark")[1])
      draw.set_color("red"); draw.rectangle("fill", x - 0.5, y + 1, 1, 1)
    end)"""
    stage = show(MARK, client)
    stage.run('world.entities("mark")[1].vx = 60', 2)
    assert stage.after(0.5).box(RED) == (CX + 16, CY - 8, 16, 40)
