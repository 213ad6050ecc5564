"""`moonhost pack --strip`."""

import random
import zipfile

import pytest
from typer.testing import CliRunner

from moonhost.cli import app

MAIN = "scripts/a.main.lua"
NAMES = ["a", "b", "c", "self", "global", "_ENV", "counter", "distance", "another_one"]


@pytest.fixture
def ship(play):
    """Strips some files into the game as the mod `m`, and gives their new text."""

    def strip(files):
        for name, text in files.items():
            play.write(f".work/m/{name}", text)
        target = play.root / "mods/m.zip"
        result = CliRunner().invoke(app, ["pack", str(play.root / ".work/m"), "--strip", "-o", str(target)])
        assert result.exit_code == 0, result.output
        with zipfile.ZipFile(target) as archive:
            return {name: archive.read(name).decode() for name in files}

    return strip


class Program:
    """Random Lua in which few names shadow one another in every way, and which logs what it sees."""

    def __init__(self, seed):
        self.pick = random.Random(seed).choice

    def value(self):
        name, other = self.pick(NAMES), self.pick(NAMES)
        return self.pick(
            [
                name,
                f"{name} - --[[ {other} ]] -{other}",
                f"{name} + {self.pick(range(99))}",
                f"({{ {name} = {other} }}).{name}",
                f"({{ [{name}] = {other} }})[{name}]",
                f"#'--[[  {name}' + #[==[ ]] \n  {other}]==]",
                f"(function({name}, ...) return {name} + {other} end)({other})",
            ]
        )

    def block(self, depth):
        return "".join(self.statement(depth) + self.pick([" ", "\n  ", " -- it's\n"]) for _ in range(3))

    def statement(self, depth):
        x, y, v, w = self.pick(NAMES), self.pick(NAMES), self.value(), self.value()
        if depth == 0 or self.pick([True, False]):
            return self.pick([f"local {x} = {v}", f"local {x}, {y} = {v}, {w}", f"{x} = {v}", f"log({v});"])
        body = self.block(depth - 1)
        return self.pick(
            [
                f"do {body} log({x}) end",
                f"for {x} = {y} - {y}, 1 do log({x}) {body} end log({x})",
                f"for {x}, {y} in ipairs({{ {x}, {v} }}) do log({y}) {body} end",
                f"repeat {body} local {x} = {v} until log({x})",
                f"if {v} > 50 then local {x} = 1 elseif log({x}) then {body} else end",
                f"do local function helper({x}) {body} return {y} end log(helper({v})) end",
                f"do local t = {{ {x} = 3 }} function t:{y}_() self = self.{x} {body} end t:{y}_() end",
                f"do goto {x} ::{x}:: local {y}; {y} = 2 {body} end",
                f"log(select(2, pcall(function() {body} error('line') end)):match(':(%d+):'));",
            ]
        )

    def text(self):
        start = f"{', '.join(NAMES)} = {', '.join(map(str, range(len(NAMES))))}\n"
        return f"return function(log)\n{start}{self.block(3)}{self.block(3)}\nlog({' + '.join(NAMES)}) end"


def test_stripped_programs_behave_the_same(play, ship):
    files = {f"scripts/p{seed}.lua": Program(seed).text() for seed in range(60)}
    stripped = ship(files)
    game = play(files)
    for seed in range(60):
        run = f"local t = {{}} require('p{seed}')(function(v) t[#t + 1] = v return true end) return t"
        assert game.eval(run, pack="m") == game.eval(run), seed
    assert [text.count("\n") for text in stripped.values()] == [text.count("\n") for text in files.values()]


def test_comments_and_long_locals_go_and_what_matters_stays(play, ship):
    source = """\
        #!/usr/bin/env lua
        -- secret
        ---@side both
        ---@start_on_first_join
        local require = require
        local settings_table = require "settings" --[[ secret
        ]] local function describe_it(first_argument)
          return first_argument .. "  -- kept" .. settings_table.field_name
        end
        result = describe_it("it")
        function fail() error("here") end
        """
    text = ship({MAIN: source, "scripts/settings.lua": "return { field_name = 1 }"})[MAIN]
    assert not any(word in text for word in ("secret", "settings_table", "describe_it", "first_argument"))
    assert "---@start_on_first_join" in text
    client = play({}).join("ann")
    assert client.eval("result", pack="m") == "it  -- kept1"
    assert client.eval("select(2, pcall(fail))", pack="m").endswith(":11: here")


def test_a_stripped_update_keeps_each_locals_own_value(play, ship):
    ship({MAIN: "local kills_made, gold_found = 0, 0 function play() kills_made, gold_found = 17, 5 end"})
    game = play({})
    game.eval("play()", pack="m")
    update = "local added_later, gold_found, kills_made = 0, 0, 0\n"
    ship({MAIN: update + "function show() return added_later, kills_made, gold_found end"})
    game.reload()
    assert game.eval("show()", pack="m") == (0, 17, 5)


def test_a_chain_thousands_long_is_stripped(play, ship):
    ship({MAIN: "local number = 1 total = number" + " + number" * 3000})
    assert play({}).eval("total", pack="m") == 3001
