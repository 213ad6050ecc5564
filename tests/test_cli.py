import os
import signal
import subprocess
import sys

import pytest
from PIL import Image

NO_DISPLAY = {"DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER"}


def start(*arguments, **options):
    environment = {name: value for name, value in os.environ.items() if name not in NO_DISPLAY}
    command = [sys.executable, "-m", "moonhost", *map(str, arguments)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen(command, env=environment, encoding="utf-8", **pipes, **options)


def moonhost(*arguments, **options):
    with start(*arguments, **options) as process:
        out, errors = process.communicate(timeout=60)
    return process.returncode, out, errors


def test_a_headless_run_ticks_prints_and_joins_one_player(play):
    play.write(
        "scripts/a.main.lua",
        """
        events.on("player_join", function(player) print("привет", player.name) end)
        timer.every(1, function() print(math.random(1e6)) end)
        """,
    )
    status, out, errors = moonhost("run", "--headless", "--ticks", 120, "--seed", 3, cwd=play.root)
    assert (status, errors) == (0, "")
    assert out.splitlines()[0] == "привет\tplayer"
    assert len(out.splitlines()) == 3
    assert moonhost("run", play.root, "--headless", "--ticks", 120, "--seed", 3)[1] == out


def test_an_error_goes_once_to_standard_error_and_the_game_plays_on(play):
    play.write("mods/bad.lua", "\nevents.on('tick', function() error('oops') end)")
    play.write("scripts/a.main.lua", "timer.after(0.5, function() print('still here') end)")
    status, out, errors = moonhost("run", play.root, "--headless", "--ticks", 60)
    assert (status, out) == (1, "still here\n")
    assert errors.startswith("mods/bad.lua:2: oops")
    assert errors.count("mods/bad.lua:2") == 1


def test_a_broken_manifest_is_a_message_and_no_traceback(tmp_path):
    (tmp_path / "pack.toml").write_text("\nnmae = 'x'")
    expected = "pack.toml:2: there is no key 'nmae'; did you mean 'name'?\n"
    assert moonhost("run", tmp_path, "--headless") == (1, "", expected)


@pytest.mark.parametrize(
    "arguments", [["run", "absent"], ["run", "--ticks", "-1"], ["run", "--fast"], ["fly"], ["new"], ["run"]]
)
def test_bad_usage_exits_with_2(tmp_path, arguments):
    status, _, errors = moonhost(*arguments, cwd=tmp_path)
    assert status == 2
    assert "Traceback" not in errors


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_with_no_display_it_says_so_and_plays_until_ctrl_c(play):
    play.write("scripts/a.main.lua", "timer.after(0.1, function() print('playing') end)")
    with start("run", play.root) as process:
        assert process.stdout.readline() == "playing\n"
        process.send_signal(signal.SIGINT)
        _, errors = process.communicate(timeout=30)
    assert process.returncode == 0
    assert "There is no display" in errors


def test_a_new_game_and_a_new_mod_play_without_errors(engine, tmp_path):
    game = tmp_path / "Моя игра"
    assert moonhost("new", game)[0] == 0
    assert moonhost("new", game / "mods/extra", "--mod")[0] == 0
    status, _, errors = moonhost(
        "run", game, "--headless", "--ticks", 600, "--screenshot", tmp_path / "shot.png"
    )
    assert (status, errors) == (0, "")
    with Image.open(tmp_path / "shot.png") as picture:
        assert picture.size == (1280, 720)
        assert len(picture.getcolors(1 << 20)) > 3


def test_new_leaves_a_folder_that_is_in_use_alone(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    assert moonhost("new", tmp_path)[0] == 2
    assert [entry.name for entry in tmp_path.iterdir()] == ["notes.txt"]
