import os
import shutil
import subprocess
import sys

import pytest

from moonhost import Runtime

REPORT = """
import sys
from moonhost import Runtime
with Runtime(sys.argv[1]) as game:
    game.start()
    print(game.errors[0].message, "tree_sitter" in sys.modules)
"""


def start_afresh(root, home):
    """Starts the game in a new process, as the user with this cache folder."""
    environment = {**os.environ, "XDG_CACHE_HOME": str(home)}
    command = [sys.executable, "-c", REPORT, str(root)]
    return subprocess.run(command, env=environment, capture_output=True, text=True, check=True).stdout.split()


def test_the_cache_is_used_only_when_this_user_wrote_it_and_it_is_intact(play, tmp_path):
    play('error("original")')
    me, stranger = tmp_path / "me", tmp_path / "stranger"
    assert start_afresh(play.root, stranger) == ["original", "True"]
    assert start_afresh(play.root, me) == ["original", "True"]
    assert start_afresh(play.root, me) == ["original", "False"]
    (entry,) = (play.root / ".cache/scripts").iterdir()
    entry.write_bytes(entry.read_bytes().replace(b"original", b"tampered"))
    assert start_afresh(play.root, me) == ["original", "True"]


def test_edits_do_not_grow_the_cache(play):
    game = play("edit = 'first'")
    for edit in range(20):
        play.write("scripts/game.main.lua", f"edit = {edit} -- {play.root}")
        game.reload()
    assert game.eval("edit") == 19
    assert len(list((play.root / ".cache/scripts").iterdir())) == 1


def test_a_game_runs_where_no_cache_can_be_written(play):
    game = play("")
    shutil.rmtree(play.root / ".cache", ignore_errors=True)
    (play.root / ".cache").write_text("a file is in the way")
    play.write("scripts/game.main.lua", f"ran = true -- {play.root}")
    game.reload()
    assert game.eval("ran") is True


def test_an_unknown_engine_is_named(tmp_path, monkeypatch):
    monkeypatch.setenv("MOONHOST_ENGINE", "lua54")
    with pytest.raises(ValueError, match=r"'lua54'.*'luajit' or 'lua52'"):
        Runtime(tmp_path).start()
