import textwrap

import pytest

PRELUDE = """
log = {}
function note(entry) log[#log + 1] = entry end
function noting(entry) return function() note(entry) end end
"""


@pytest.fixture
def start(play):
    """Starts a game whose script has `log`, `note(entry)` and `noting(entry)`."""

    def start(code="", files=None, **options):
        main = {"scripts/a.main.lua": PRELUDE, "scripts/game.main.lua": textwrap.dedent(code)}
        return play(main | (files or {}), **options)

    return start
