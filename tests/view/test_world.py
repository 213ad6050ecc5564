import pygame
import pytest

from view.stage import BLACK, BLUE, CX, CY, GREEN, RED, SIZE, WHITE, YELLOW, Frame, gif, png

BOX = 'world.define("box", {color = "red", width = 1, height = 1})'
HERO = {
    "textures/hero.png": png(RED, GREEN, BLUE, YELLOW, WHITE),
    "models/hero.toml": """frame = [16, 16]
[animations]
idle = {frames = [0]}
walk = {frames = [1]}
walk_up = {frames = [4]}
hurt = {frames = [2], fps = 4}
death = {frames = [2, 3], fps = 4}
""",
}
SPAWN_HERO = 'hero = world.spawn("hero", 0, 0)'


def hero(show, resources=HERO):
    stage = show('world.define("hero", {model = "hero"})', resources=resources)
    stage.run(SPAWN_HERO)
    return stage


def test_an_entity_with_no_model_is_its_hitbox_in_its_colour(show):
    frame = show(BOX).run('world.spawn("box", 2, -1, {width = 2, color = {0, 0, 1}})')
    assert frame.box(BLUE) == (CX + 16, CY - 24, 32, 16)


def test_a_misspelt_colour_is_reported_with_its_kind(show):
    stage = show(BOX + ' world.define_block("wall", {color = "bleu"})')
    stage.run('world.spawn("box", 0, 0, {color = "rde"}) world.place_block(2, 0, "wall")')
    box, wall = sorted(stage.messages)
    assert box.startswith("the color of 'box' must be") and box.endswith("not 'rde'")
    assert wall.startswith("the color of 'wall' must be") and wall.endswith("not 'bleu'")


def test_unusable_looks_are_ignored(show):
    stage = show(BOX)
    frame = stage.run('world.spawn("box", 0, 0, {color = 7, scale = "big", layer = {}, visible = 0})')
    assert frame.box() == (CX - 8, CY - 8, 16, 16)
    assert stage.messages == []


def test_entities_are_drawn_by_layer_and_then_by_their_feet(show):
    stage = show(BOX)
    frame = stage.run('world.spawn("box", 0, 0.25); back = world.spawn("box", 0, 0, {color = "blue"})')
    assert frame[CX, CY] == RED
    assert stage.run("back.layer = 1")[CX, CY] == BLUE
    assert stage.run("back.visible = false")[CX, CY] == RED


def test_animations_are_picked_by_what_the_entity_does(show):
    stage = hero(show)
    assert stage.frame().box(RED) == (CX - 8, CY - 8, 16, 16)
    assert stage.run("hero.vx = 1", 2)[CX, CY] == GREEN
    assert stage.run("hero.vx, hero.vy = 0, -1", 2)[CX, CY] == WHITE
    assert stage.run("hero.vy = 0; hero:damage(1)", 2)[CX, CY] == BLUE
    assert stage.run("", 20)[CX, CY] == RED


def test_death_plays_out_after_the_entity_is_removed(show):
    stage = hero(show)
    assert stage.run("hero:damage(1000)", 2)[CX, CY] == BLUE
    assert stage.run("", 20)[CX, CY] == YELLOW
    assert stage.run("", 60)[CX, CY] == BLACK


def test_a_sprite_is_mirrored_and_keeps_its_side_while_it_walks_down(show):
    stage = hero(show, {"textures/hero.png": png(RED, BLUE, size=(8, 16))})
    assert stage.run("hero.vx = 0.1", 2)[CX + 4, CY] == BLUE
    assert stage.run("hero.vx = -0.1", 2)[CX + 4, CY] == RED
    assert stage.run("hero.vx, hero.vy = 0, 0.1", 2)[CX + 4, CY] == RED


def test_a_gif_loops_with_its_own_timing(show):
    stage = hero(show, {"textures/hero.gif": gif([RED, GREEN], [100, 300])})
    seen = [stage.run("")[CX, CY] for _ in range(24)]
    assert (seen.count(RED), seen.count(GREEN)) == (6, 18)


def test_play_waits_as_long_as_the_animation_lasts(show):
    model = '[animations.wave]\ntexture = "wave"'
    resources = {"textures/wave.gif": gif([GREEN, BLUE], [200, 300]), "textures/hero.png": png(RED)}
    stage = hero(show, resources | {"models/hero.toml": model})
    assert stage.run('hero:task(function() hero:play("wave"); done = true end)', 4)[CX, CY] == GREEN
    assert stage.run("", 22)[CX, CY] == BLUE
    assert stage.game.eval("done") is None
    assert stage.run("", 8)[CX, CY] == RED
    assert stage.game.eval("done") is True


def test_configure_changes_the_texture_and_renames_animations(show):
    stage = hero(show, HERO | {"textures/pale.png": png(WHITE, WHITE, YELLOW, WHITE, WHITE)})
    assert stage.run('hero:configure{texture = "pale"}')[CX, CY] == WHITE
    assert stage.run('hero:configure{animations = {idle = "hurt"}}')[CX, CY] == YELLOW


def test_a_translucent_sprite_blends_with_what_is_behind_it(show):
    stage = hero(show, {"textures/hero.png": png((255, 0, 0, 128))})
    assert stage.frame()[CX, CY] == pytest.approx((128, 0, 0), abs=2)


BLOCKS = """
world.define_block("grass", {model = "grass"})
world.define_block("wall", {color = "blue"})
world.define_block("tree", {model = "tree", ground = "grass"})
"""
LAND = {"textures/grass.png": png(GREEN), "textures/tree.png": png(YELLOW, size=(8, 48))}
LAWN = 'for x = -30, 30 do for y = -30, 30 do world.place_block(x, y, "grass") end end'


def test_blocks_show_where_they_are_placed_and_go_when_destroyed(show):
    stage = show(BLOCKS, resources=LAND)
    assert stage.run('world.place_block(-1, 2, "wall")').box(BLUE) == (CX - 16, CY + 32, 16, 16)
    assert stage.run("world.destroy_block(-1, 2)").box() is None


@pytest.mark.parametrize("zoom", [0.37, 1.06, 2.3, 7.77])
def test_tiles_have_no_seams_at_any_zoom(show, zoom):
    stage = show(BLOCKS, f"camera.zoom({zoom}); camera.move_to(0.313, -0.177)", LAND)
    assert stage.run(LAWN).count(GREEN) == SIZE[0] * SIZE[1]


def test_a_standing_block_has_its_ground_and_is_sorted_with_entities(show):
    stage = show(BLOCKS + BOX, resources=LAND)
    frame = stage.run('world.place_block(0, 0, "tree"); box = world.spawn("box", 0.5, -0.5)')
    assert (frame[CX + 1, CY + 8], frame[CX + 8, CY - 8]) == (GREEN, YELLOW)
    assert stage.run("box.y = 1.5")[CX + 8, CY + 24] == RED


def test_variants_are_scattered_by_position(show):
    resources = {"textures/grass.png": png(GREEN, RED), "textures/tree.png": png(YELLOW)}
    stage = show(
        BLOCKS, resources=resources | {"models/grass.toml": "frame = [16, 16]\nvariants = [0, 0, 0, 1]"}
    )
    assert 0.15 < stage.run(LAWN).count(RED) / (SIZE[0] * SIZE[1]) < 0.35


def test_frames_between_ticks_show_motion_between_them_but_not_after_a_teleport(show):
    stage = show(BOX)
    stage.run('box = world.spawn("box", 0, 0, {vx = 60})', 3)
    lefts = [stage.after(ticks).box(RED)[0] for ticks in (0, 0.5, 0.5)]
    assert lefts == [CX + 24, CX + 32, CX + 40]
    stage.game.eval("box.vx = 0; box:teleport(1, 0)")
    assert stage.after(1).box(RED)[0] == CX + 8


def test_what_stands_still_does_not_shimmer_against_the_tiles(show):
    stage = show(BLOCKS + BOX, "camera.follow(nil, {lag = 0.1})", LAND)
    stage.run('world.place_block(2, 0, "wall"); world.spawn("box", -1.27, 0); world.players()[1].vx = 1.7')
    gaps = set()
    for _ in range(24):
        frame = stage.after(0.7)
        gaps.add(frame.box(BLUE)[0] - frame.box(RED)[0])
    assert len(gaps) == 1


@pytest.mark.parametrize(("flags", "depth"), [(pygame.SRCALPHA, 32), (0, 24), (0, 16)])
def test_any_surface_can_be_drawn_on(show, flags, depth):
    stage = show(BOX)
    stage.run('world.spawn("box", 0, 0)')
    surface = pygame.Surface((101, 57), flags, depth)
    stage.client.draw(surface)
    assert Frame(surface).box(RED) == (42, 20, 16, 16)
    stage.client.draw(pygame.Surface((0, 0), flags, depth))


def test_a_crowd_of_giants_is_still_drawn(show):
    stage = hero(show)
    frame = stage.run('for i = 1, 3000 do world.spawn("hero", i / 3000, 0, {scale = 20 + i}) end')
    assert frame[CX, CY] == RED
    assert stage.messages == []
