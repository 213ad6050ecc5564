import pygame
import pytest

from view.stage import CX, CY


def bound(show, key):
    return show(client=f"input.bind('act', [==[{key}]==])")


def held(stage):
    stage.game.tick()
    return stage.client.eval('input.axis("nothing", "act")')


@pytest.mark.parametrize(
    ("name", "fields"),
    [
        ("w", {"key": ord("ц"), "scancode": pygame.KSCAN_W}),
        ("w", {"key": pygame.K_z, "scancode": pygame.KSCAN_W}),
        ("w", {"key": pygame.K_w}),
        ("escape", {"key": pygame.K_ESCAPE, "scancode": pygame.KSCAN_CAPSLOCK}),
    ],
)
def test_a_key_is_the_same_in_every_layout(show, name, fields):
    stage = bound(show, name)
    stage.send(pygame.KEYDOWN, **fields)
    assert held(stage) == 1
    stage.send(pygame.KEYUP, **fields)
    assert held(stage) == 0


def test_every_name_that_an_event_can_get_can_be_bound(show):
    from moonhost.view import controls

    pad = [*controls.PAD_BUTTONS.values(), *(way for ways in controls.PAD_AXES.values() for way in ways)]
    names = [*controls.PLACES.values(), *controls.NAMED.values(), *controls.MOUSE.values()]
    names += [f"pad4_{name}" for name in pad]
    assert show(client="".join(f"input.bind('act', [==[{name}]==])" for name in names)).messages == []


def test_losing_focus_lets_go_of_every_key(show):
    stage = bound(show, "mouse2")
    stage.send(pygame.MOUSEBUTTONDOWN, button=pygame.BUTTON_RIGHT, pos=(0, 0))
    assert held(stage) == 1
    stage.send(pygame.WINDOWFOCUSLOST)
    assert held(stage) == 0


def test_a_turn_of_the_wheel_is_a_press_for_one_tick(show):
    stage = bound(show, "wheel_down")
    stage.send(pygame.MOUSEWHEEL, x=0, y=-1)
    assert [held(stage), held(stage)] == [1, 0]


def test_the_mouse_points_at_the_world_as_the_camera_moves(show):
    stage = show()
    stage.send(pygame.MOUSEMOTION, pos=(CX + 32, CY - 8))
    assert stage.client.eval("{input.mouse()}") == [2, -0.5, CX + 32, CY - 8]
    stage.run("world.players()[1]:teleport(10, 0)")
    assert stage.client.eval("{input.mouse()}") == [12, -0.5, CX + 32, CY - 8]


def test_a_stick_is_analogue_with_a_dead_zone(show):
    stage = bound(show, "pad_left")
    values = []
    for tilt in -0.1, -0.6, -1, 1:
        axis = pygame.CONTROLLER_AXIS_LEFTX
        stage.send(pygame.CONTROLLERAXISMOTION, instance_id=5, axis=axis, value=int(tilt * 32767))
        stage.game.tick()
        values.append(held(stage))
    assert values == pytest.approx([0, 0.5, 1, 0], abs=0.001)


def test_a_second_gamepad_has_its_own_names_and_lets_go_when_unplugged(show):
    stage = bound(show, "pad2_a")
    stage.send(pygame.CONTROLLERBUTTONDOWN, instance_id=5, button=pygame.CONTROLLER_BUTTON_A)
    assert held(stage) == 0
    stage.send(pygame.CONTROLLERBUTTONDOWN, instance_id=9, button=pygame.CONTROLLER_BUTTON_A)
    assert held(stage) == 1
    stage.send(pygame.JOYDEVICEREMOVED, instance_id=9)
    assert held(stage) == 0
