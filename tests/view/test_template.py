import subprocess
import sys

import pygame
import pytest

from view.stage import Stage


@pytest.fixture(scope="module")
def new_files(tmp_path_factory):
    root = tmp_path_factory.mktemp("new") / "garden"
    for arguments in [root], [root / "mods/pets", "--mod"]:
        subprocess.run([sys.executable, "-m", "moonhost", "new", *arguments], check=True, capture_output=True)
    return {
        file.relative_to(root).as_posix(): file.read_bytes() for file in root.rglob("*") if file.is_file()
    }


def test_the_new_game_and_mod_can_be_played(play, new_files):
    stage = Stage(play(new_files))
    stage.game.eval("player = world.players()[1]")
    stage.send(pygame.KEYDOWN, key=pygame.K_a)
    stage.game.tick(120)
    stage.send(pygame.KEYUP, key=pygame.K_a)
    assert stage.game.eval("player.x") == pytest.approx(-4.6, abs=0.01), "a hedge stops the player"

    stage.run('world.entities("coin")[1]:teleport(player.x, player.y)', 2)
    assert stage.client.eval("world.local_player().coins") >= 1
    stage.run("", 900)
    assert stage.game.eval("player.coins, player.best > 0") == (0, True), "the thief has been"
    assert stage.game.eval('world.entities("pets:pet")[1]:distance_to(player)') < 4
    assert stage.messages == []
