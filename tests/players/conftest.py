import textwrap

import msgspec
import pytest

from moonhost.net.messages import ToClient, ToServer
from moonhost.runtime.local import LocalLink

PRELUDE = """
log = {}
function note(entry) log[#log + 1] = entry end
function noting(entry) return function() note(entry) end end
"""


@pytest.fixture(autouse=True)
def wire(monkeypatch):
    """Sends every message between the sides through msgpack, as a network would, and lists the bytes."""
    carried = []

    def through_msgpack(method, message_type):
        deliver = getattr(LocalLink, method)

        def carry(link, message):
            carried.append(msgspec.msgpack.encode(message))
            deliver(link, msgspec.msgpack.decode(carried[-1], type=message_type))

        monkeypatch.setattr(LocalLink, method, carry)

    through_msgpack("_to_client", ToClient)
    through_msgpack("_to_server", ToServer)
    return carried


@pytest.fixture
def start(play):
    """Starts a game of one server script and one client script. Each side has `log`, `note` and `noting`."""

    def start(server="", client="", files=None, **options):
        scripts = {
            "scripts/a.main.lua": f"---@side both\n{PRELUDE}",
            "scripts/client.main.lua": f"---@side client\n{textwrap.dedent(client)}",
            "scripts/server.main.lua": server,
        }
        return play(scripts | (files or {}), **options)

    return start
