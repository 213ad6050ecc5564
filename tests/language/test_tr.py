import subprocess
import sys

import pytest

from moonhost import Runtime, ScriptError

MAIN, EN, RU = "scripts/game.main.lua", "resources/lang/en.toml", "resources/lang/ru.json"
FILES = {
    EN: """
        hello = "Hello, {1}!"
        only = "English only"
        wolf = "wolf"
        gift = "{name} gives {item} {{wrapped}}"
        pair = "{} and {}"
        [quest]
        wolves = { zero = "no wolves", one = "{count} wolf", other = "{count} wolves" }
    """,
    RU: """{"hello": "Привет, {1}!", "wolf": "волк",
        "quest": {"wolves": {"one": "{count} волк", "few": "{count} волка", "many": "{count} волков"}}}""",
    MAIN: 'world.define("npc", {}) npc = world.get_or_spawn("npc", "npc", 1, 0)',
}


def shown(client):
    """What the window would draw: the NPC's speech, and the question."""
    engine = client._side.engine
    cues = engine.require("world.presence")[b"by_id"][1][b"cues"]
    question = engine.require("sync.mirror")[b"question"]
    texts = [cues[b"say"][b"text"]] if cues else []
    texts += [question[b"text"], *question[b"choices"].values()] if question else []
    return [text.decode() for text in texts]


def test_arguments_go_by_position_or_by_name(play):
    game = play(FILES)
    code = "tr('hello', npc), tr('gift', {name = '100%', item = '{1}'}), tr('pair', 1.5, true)"
    assert game.eval(code) == ("Hello, npc!", "100% gives {1} {wrapped}", "1.5 and true")
    assert game.errors == []


def test_a_count_picks_the_plural_form_by_the_language_s_rules(play):
    game = play(FILES)
    russian = game.join("ivan", language="ru_RU")
    assert [game.eval(f"tr('quest.wolves', {n})") for n in (0, 1, 21)] == ["no wolves", "1 wolf", "21 wolves"]
    texts = [russian.eval(f"tr('quest.wolves', {{count = {n}}})") for n in (0, 1, 3, 11, 21, 112)]
    assert texts == ["0 волков", "1 волк", "3 волка", "11 волков", "21 волк", "112 волков"]


def test_a_missing_text_comes_in_the_pack_s_default_language(play):
    mod = {
        "mods/m/pack.toml": 'language = "fr"',
        "mods/m/resources/lang/de.toml": 'wolf = "Wolf"',
        "mods/m/resources/lang/fr/animals.toml": 'wolf = "loup"',
    }
    client = play(FILES | mod).join("ivan", language="ru")
    assert client.eval("tr('only'), tr('wolf')") == ("English only", "волк")
    assert client.eval("tr('wolf'), tr('game:wolf'), tr('hello', 1)", "m") == ("loup", "волк", "Привет, 1!")


def test_a_mod_can_translate_the_game(play):
    game = play(FILES | {"mods/de/resources/lang/de.toml": '"game:wolf" = "Wolf"'})
    assert game.join("udo", language="de").eval("tr('wolf')") == "Wolf"


def test_the_server_speaks_the_language_of_the_player_for_whom_code_runs(play):
    game = play(FILES)
    game.eval(
        "events.on('player_join', function(p) task.spawn(function() task.wait() p.word = tr('wolf') end) end)"
    )
    game.join("ivan", language="ru")
    game.join("ann", language="en")
    game.tick(2)
    game.eval("ivan, ann = unpack(world.players())")
    code = "ivan.word, ann.word, tr('wolf'), tr.to(ivan, 'wolf'), tr.language(ivan)"
    assert game.eval(code) == ("волк", "wolf", "wolf", "волк", "ru")


def test_each_player_reads_speech_and_questions_in_their_own_language(play):
    game = play(FILES)
    ann = game.join("ann", language="en")
    game.eval("npc:async(function() npc:say(tr('hello', tr('wolf'))) end)")
    ivan = game.join("ivan", language="ru")
    game.eval(
        "npc:async(function() npc:ask(world.players()[2], tr('wolf'), {tr('quest.wolves', 2), 'ok'}) end)"
    )
    game.tick(2)
    assert shown(ann) == ["Hello, wolf!"]
    assert shown(ivan) == ["Привет, волк!", "волк", "2 волка", "ok"]


def test_a_message_can_be_saved_and_broadcast(play):
    listener = "---@side client\nnet.on('news', function(id, message) heard = id .. ' ' .. tr(message) end)"
    first = play(FILES | {"scripts/hud.main.lua": listener})
    first.eval("state.news = tr.later('quest.wolves', 5)")
    with Runtime(play.root) as game:
        game.start(first.snapshot())
        clients = [game.join(language, language=language) for language in ("en", "ru")]
        game.eval("net.broadcast('news', tr('wolf'), state.news)")
        game.tick(2)
        assert [client.eval("heard") for client in clients] == ["wolf 5 wolves", "wolf 5 волков"]


def test_an_edit_reaches_both_sides_and_top_levels_and_a_broken_file_changes_nothing(play):
    game = play(FILES | {"scripts/top.main.lua": "---@side both\nword = tr('wolf')"})
    client = game.join("ann", language="en")
    play.edit(EN, 'wolf = "grey wolf"')
    assert game.eval("word, tr('wolf')") == client.eval("word, tr('wolf')") == ("grey wolf", "grey wolf")
    play.edit(EN, 'wolf = "x"\n[quest]\nreward = 5')
    assert game.eval("tr('wolf')") == "grey wolf"
    assert [str(error) for error in game.errors] == [
        f'{EN}:3: quest.reward: expected text in "quotes", or a table of texts'
    ]


@pytest.mark.parametrize(
    ("call", "text", "complaint"),
    [
        ("tr('helo')", "helo", "no text 'helo' in resources/lang; did you mean 'hello'?"),
        ("tr('zzz')", "zzz", f"; add it to {EN}"),
        ("tr('hello')", "Hello, {1}!", f"'hello' in {EN} has {{1}}, which this call does not give"),
        ("tr('gift', {nam = 1, item = 2})", "{name} gives 2 {wrapped}", "did you mean 'nam'?"),
        ("tr.to(world.players()[1], 'quest.wolves', 1.5)", "1.5 волков", f"in {RU} has no form 'other'"),
    ],
)
def test_a_slip_is_reported_once_and_play_goes_on(play, call, text, complaint):
    game = play(FILES | {"scripts/slip.main.lua": f"\nfunction slip() return ({call}) end"})
    game.join("ivan", language="ru")
    assert game.eval("slip(), slip()") == (text, text)
    (error,) = game.errors
    assert (error.file, error.line) == ("scripts/slip.main.lua", 2)
    assert complaint in error.message


@pytest.mark.parametrize(
    ("code", "complaint"),
    [
        ("tr()", "the key must be a string"),
        ("tr('hello', print)", "argument 1 must be"),
        ("tr('hello', ('x'):rep(2e6))", "bytes long"),
        ("local m = tr.later('hello', 1) m.arguments[1] = m return tr(m)", "nested"),
    ],
)
def test_a_wrong_call_is_refused(play, code, complaint):
    with pytest.raises(ScriptError, match=complaint):
        play(FILES).eval(code)


def test_a_file_is_named_after_its_language(play):
    (error,) = play({"resources/lang/english.toml": ""}).errors
    assert "a language's code" in error.message


def test_the_language_comes_from_the_system_unless_it_is_given(play, monkeypatch):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("LANG", "ru_RU.UTF-8")
    game = play(FILES | {"scripts/say.main.lua": "---@side client\nprint(tr('wolf'))"})
    assert game.join("ivan").eval("tr.language()") == "ru-ru"
    with pytest.raises(ValueError, match="language's code"):
        game.join("ann", language="English")
    run = [
        sys.executable,
        "-m",
        "moonhost",
        "run",
        str(play.root),
        "--headless",
        "--ticks",
        "1",
        "--language",
    ]
    assert subprocess.run([*run, "en"], capture_output=True).stdout == b"wolf\n"
    assert subprocess.run([*run, "English"], capture_output=True).returncode == 2


def test_a_mod_with_texts_of_its_own_reloads_none_of_the_games_files(play):
    main = "greeting = tr('hi') events.on('reload', function() state.reloaded = true end)"
    game = play({"resources/lang/en.toml": 'hi = "Hello"', "scripts/a.main.lua": main})
    play.write("mods/m/scripts/m.main.lua", "")
    play.edit("mods/m/resources/lang/en.toml", 'hi = "Yo"')
    assert game.eval("greeting, state.reloaded") == ("Hello", None)
    play.edit("mods/m/resources/lang/en.toml", '"game:hi" = "Yo"')
    assert game.eval("greeting") == "Yo"
