"""Files that are written in pieces, emptied, moved away or renamed."""

import pytest

MAIN = "scripts/game.main.lua"

SOURCE = """\
local score = require "score"
local kills = 10
local Wolf = {}
Wolf.__index = Wolf
Wolf.born = 0
function Wolf:howl() return 1 end
local pack = { den = { bones = 0 } }
visits = 0
function play()
  kills, visits, Wolf.born, pack.den.bones, score.total = 17, 18, 19, 20, 21
  wolf = setmetatable({}, Wolf)
end
function get() return kills, visits, Wolf.born, pack.den.bones, score.total, wolf:howl() end
"""
SCORE = "local score = {}\nscore.total = 0\nreturn score\n"
PLAYED = (17, 18, 19, 20, 21)


@pytest.fixture
def game(play):
    game = play({MAIN: SOURCE, "scripts/score.lua": SCORE})
    game.eval("play()")
    return game


def test_a_file_that_is_cut_off_anywhere_and_then_whole_keeps_its_values(play, game):
    for cut in range(0, len(SOURCE), 3):
        edited = SOURCE.replace("return 1", f"return {cut}")
        play.edit(MAIN, edited[:cut])
        play.edit(MAIN, edited)
        assert game.eval("get()") == (*PLAYED, cut), edited[:cut]


@pytest.mark.parametrize(
    ("path", "text"), [(MAIN, SOURCE), ("scripts/score.lua", SCORE)], ids=["main", "module"]
)
def test_a_file_that_is_written_letter_by_letter_keeps_its_values(play, game, path, text):
    for cut in range(len(text) + 1):
        play.edit(path, text[:cut])
    assert game.eval("get()") == (*PLAYED, 1)


def test_a_file_that_goes_and_comes_back_keeps_its_values(play, game):
    play.edit(MAIN, None)
    assert game.eval("get, visits") == (None, None)
    play.edit(MAIN, SOURCE.replace("return 1", "return 2"))
    assert game.eval("get()") == (*PLAYED, 2)


def test_a_renamed_file_keeps_its_values(play, game):
    (play.root / MAIN).rename(play.root / "scripts/wolves.main.lua")
    game.reload()
    assert game.eval("get()") == (*PLAYED, 1)
    (play.root / "scripts/score.lua").rename(play.root / "scripts/points.lua")
    play.edit("scripts/wolves.main.lua", SOURCE.replace('"score"', '"points"'))
    assert game.eval("get()") == (*PLAYED, 1)


def test_a_variable_that_is_deleted_and_later_typed_again_starts_afresh(play, game):
    play.edit(MAIN, SOURCE.replace("local kills = 10\n", "").replace("visits = 0\n", ""))
    play.edit(MAIN, SOURCE)
    assert game.eval("get()")[:2] == (10, 0)
