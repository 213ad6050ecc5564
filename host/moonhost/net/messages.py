"""The messages between the sides. Each is plain data that msgspec can encode, so any transport will do."""

import msgspec

from moonhost.packs.content import Content
from moonhost.sandbox.values import Flat


class Outcome(msgspec.Struct):
    """What a reload did."""

    reloaded: list[str] = []
    """The paths of the saved files whose edits took effect."""
    started: list[str] = []
    stopped: list[str] = []


class Install(msgspec.Struct, tag=True):
    """To a client, at first and after each reload: the files that it may have."""

    content: Content
    seed: str
    touched: list[str] = []
    """Files that were saved again unchanged, which gives a stopped callback another chance."""
    outcome: Outcome | None = None
    """On the server."""


class Update(msgspec.Struct, tag=True):
    """To a client: what has changed. The records are those of kernel/sync/describe.lua."""

    world: Flat | None
    motion: bytes
    personal: Flat | None
    ticked: bool


class Asset(msgspec.Struct, tag=True):
    """To a client: the answer to a `Fetch`."""

    path: str
    data: bytes
    problem: str | None = None


class Commands(msgspec.Struct, tag=True):
    """To the server: input and `net` messages, as the records of kernel/players/commands.lua."""

    records: Flat


class Fetch(msgspec.Struct, tag=True):
    """To the server: asks for one of the resources that `Install` listed."""

    path: str


class Leave(msgspec.Struct, tag=True):
    """To the server: the client has gone."""


ToClient = Install | Update | Asset
ToServer = Commands | Fetch | Leave
