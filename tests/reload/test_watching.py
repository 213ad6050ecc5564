"""Real files and a real watcher, so these wait on the wall clock for something to happen."""

import shutil
import threading
import time

import pytest
from watchdog.observers.api import BaseObserver

from shipped import zipped

MAIN = "scripts/game.main.lua"
COUNTER = {
    "scripts/count.main.lua": "events.on('reload', function() state.reloads = (state.reloads or 0) + 1 end)"
}


def version(number):
    return f"events.on('ask', function(answers) answers[1] = {number} end)\n"


def answer(game):
    return game.eval("local answers = {} events.emit('ask', answers) return answers[1]")


def play_for(game, seconds, until=lambda: False):
    """Gives each answer that was seen on the way."""
    seen, deadline = [], time.monotonic() + seconds
    while time.monotonic() < deadline and not until():
        game.tick()
        seen.append(answer(game))
        time.sleep(0.002)
    return set(seen)


def wait_for(game, number):
    seen = play_for(game, 10, lambda: answer(game) == number)
    assert answer(game) == number
    return seen


@pytest.fixture
def game(play):
    return play(COUNTER | {MAIN: version(1)}, watch=True)


def test_a_saved_file_reloads_by_itself(play, game):
    play.write(MAIN, version(2))
    wait_for(game, 2)


def test_without_watch_nothing_reloads(play):
    game = play(version(1))
    play.write(MAIN, version(2))
    assert play_for(game, 0.15) == {1}


def test_a_temporary_file_renamed_over_the_script_is_one_reload(play, game):
    play.write("scripts/game.main.lua.tmp", version(2))
    (play.root / "scripts/game.main.lua.tmp").replace(play.root / MAIN)
    wait_for(game, 2)
    play_for(game, 0.2)
    assert game.eval("state.reloads") == 1


@pytest.mark.parametrize("vanish", [lambda path: path.rename(f"{path}~"), lambda path: path.write_text("")])
def test_a_script_that_is_away_for_a_moment_never_unloads(play, game, vanish):
    vanish(play.root / MAIN)
    writer = threading.Timer(0.05, play.write, (MAIN, version(2)))
    writer.start()
    assert None not in wait_for(game, 2)
    writer.join()


def test_a_script_written_in_pieces_ends_on_the_whole_file(play, game):
    source = version(2)
    with (play.root / MAIN).open("w") as file:
        for piece in (source[:15], source[15:40]):
            file.write(piece)
            file.flush()
            assert play_for(game, 0.1) == {1}
        file.write(source[40:])
    wait_for(game, 2)


def test_a_removed_script_unloads(play, game):
    (play.root / MAIN).unlink()
    wait_for(game, None)


def test_a_mod_folder_that_is_moved_in_loads_and_then_reloads(play, game, tmp_path):
    (tmp_path / "mods/m/scripts").mkdir(parents=True)
    (tmp_path / "mods/m/scripts/m.main.lua").write_text(version(2))
    shutil.move(tmp_path / "mods", play.root)
    wait_for(game, 2)
    play.write("mods/m/scripts/m.main.lua", version(3))
    wait_for(game, 3)


def test_a_mod_that_is_a_link_reloads_when_its_target_is_edited(play, tmp_path):
    script = tmp_path / "elsewhere/scripts/m.main.lua"
    script.parent.mkdir(parents=True)
    script.write_text(version(2))
    (play.root / "mods").mkdir()
    (play.root / "mods/m").symlink_to(tmp_path / "elsewhere")
    game = play(version(1), watch=True)
    assert answer(game) == 2
    script.write_text(version(3))
    wait_for(game, 3)


def test_an_edit_is_noticed_on_a_file_system_that_sends_no_events(play, monkeypatch):
    monkeypatch.setattr(BaseObserver, "schedule", lambda *_, **__: None)
    game = play(version(1), watch=True)
    play_for(game, 0.1)
    play.write(MAIN, version(2))
    wait_for(game, 2)


def test_closing_ends_the_watchers_threads(play):
    before = threading.active_count()
    game = play(version(1), watch=True)
    play_for(game, 0.1)
    assert threading.active_count() > before
    game.close()
    assert threading.active_count() == before


def test_swap_and_backup_files_are_ignored(play, game):
    for name in (".game.main.lua.swp", "game.main.lua~", ".#game.main.lua", "#game.main.lua#", "4913"):
        play.write(f"scripts/{name}", version(2))
        play.write(f"mods/{name}", version(2))
    assert play_for(game, 0.4) == {1}
    assert (game.eval("state.reloads"), game.errors) == (None, [])


def test_a_zip_that_is_copied_slowly_loads_when_whole_and_its_old_version_plays_meanwhile(play, game):
    (play.root / "mods").mkdir()
    for number in (2, 3):
        data = zipped({"scripts/m.main.lua": version(number)})
        with (play.root / "mods/m.zip").open("wb", buffering=0) as file:
            file.write(data[:60])
            assert play_for(game, 0.45) == {number - 1}
            file.write(data[60:])
        assert wait_for(game, number) <= {number - 1, number}


def test_a_folder_that_is_copied_in_by_parts_starts_whole(play):
    game = play({MAIN: version(1), "mods/other.lua": ""}, watch=True)
    play_for(game, 0.1)
    play.write("mods/m/pack.toml", "")
    play_for(game, 0.08)
    play.write(
        "mods/m/scripts/m.main.lua", version(2) + "events.on('new_game', function() state.new = 1 end)"
    )
    wait_for(game, 2)
    assert game.eval("state.new", pack="m") == 1


def test_events_alone_bring_each_kind_of_change(play, monkeypatch, tmp_path):
    monkeypatch.setattr("moonhost.reload.watcher.POLL_SECONDS", 60)
    game = play({MAIN: version(1), "mods/set/m/scripts/m.main.lua": version(2)}, watch=True)
    play_for(game, 0.2)
    play.write("mods/set/m/scripts/m.main.lua", version(3))
    wait_for(game, 3)
    play.write("mods/disabled.txt", "m")
    wait_for(game, 1)
    play.write(MAIN, version(4))
    wait_for(game, 4)
    play.write("mods/disabled.txt", "# none")
    wait_for(game, 3)
    shutil.move(play.root / "mods/set", tmp_path)
    wait_for(game, 4)
