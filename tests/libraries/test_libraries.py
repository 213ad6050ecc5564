"""Runs the *.test.lua files of this folder. harness.lua lists what they may call."""

import re
from pathlib import Path

import pytest

from moonhost import Runtime

HERE = Path(__file__).parent
MOST_REQUESTS = 20_000
TESTS = {
    file: re.findall(r'^\s*it\("(.*?)",', file.read_text(encoding="utf-8"), re.MULTILINE)
    for file in sorted(HERE.glob("*.test.lua"))
}


class Game:
    """The Lua tests' `game`."""

    def __init__(self, play, files):
        self._play, self.runtime, self._clients = play, play(files), {}
        self._errors_read = 0

    def wait(self, seconds):
        self.runtime.tick(round(seconds * 60))

    def tick(self, count=1):
        self.runtime.tick(count)

    def join(self, name, options=None):
        self._clients[name] = self.runtime.join(name, **(options or {}))
        return self.runtime.eval("world.players()")[-1]

    def leave(self, player):
        self._clients.pop(player.name).leave()

    def press(self, player, action):
        self._clients[player.name].press(action)
        self._clients[player.name].release(action)
        self.tick(3)

    def question(self, player):
        self.tick()
        shown = self._clients[player.name]._side.engine.require("sync.mirror")[b"question"]
        return (shown or None) and {
            "speaker": shown[b"speaker"],
            "text": shown[b"text"],
            "choices": [choice.decode() for choice in shown[b"choices"].values()],
        }

    def answer(self, player, choice):
        choices = self.question(player)["choices"]
        self._clients[player.name].answer(choices.index(choice) + 1 if isinstance(choice, str) else choice)
        self.tick(3)

    def client(self, player, code):
        return self._clients[player.name].eval(code)

    def write(self, path, text=None):
        if text is None:
            (self._play.root / path).unlink()
        else:
            self._play.write(path, text)

    def reload(self):
        self.runtime.reload()

    def edit(self, path, text=None):
        self.write(path, text)
        self.reload()

    def errors(self):
        """Those since the last call. Any that a test has not asked for fail it."""
        new, self._errors_read = self.runtime.errors[self._errors_read :], len(self.runtime.errors)
        return [str(error) for error in new]

    def save_and_load(self):
        """Nobody is online afterwards."""
        save = self.runtime.snapshot()
        assert self.errors() == []
        self.runtime.close()
        self.runtime, self._clients, self._errors_read = Runtime(self._play.root), {}, 0
        self._play.started.append(self.runtime)
        self.runtime.start(save)


@pytest.mark.parametrize(
    ("file", "number"),
    [
        pytest.param(file, number, id=f"{file.name.partition('.')[0]} {name}")
        for file, names in TESTS.items()
        for number, name in enumerate(names, 1)
    ],
)
def test_library(play, file, number):
    files = {"scripts/0.main.lua": HERE / "harness.lua", f"scripts/{file.stem}.main.lua": file}
    game, step = Game(play, {path: source.read_bytes() for path, source in files.items()}), 1
    assert game.errors() == []
    assert game.runtime.eval("harness.count()") == len(TESTS[file]), 'start each test\'s line with it("name",'
    game.runtime.eval(f"harness.start({number}, 1)")
    for _ in range(MOST_REQUESTS):
        call, *arguments = game.runtime.eval("harness.next()")
        if call == "finish":
            if problems := [*filter(None, arguments), *game.errors()]:
                pytest.fail("\n".join(problems), pytrace=False)
            return
        result = getattr(game, call)(*arguments)
        if call == "save_and_load":
            step += 1
            game.runtime.eval(f"harness.start({number}, {step})")
        else:
            game.runtime.emit("harness.reply", True, result)
    pytest.fail("the test never ended")
