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
    language: str | None = None
    """In the first: the player's, if they have one."""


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


class Submit(msgspec.Struct, tag=True):
    """To the server: a line from the console."""

    line: str


class Complete(msgspec.Struct, tag=True):
    """To the server: the console's line, up to the cursor."""

    line: str


class AskMixins(msgspec.Struct, tag=True):
    """To the server: asks for `Mixins`, after switching one if a name and a state are given."""

    switch: tuple[str, bool] | None = None


class Prompt(msgspec.Struct, tag=True):
    """To a client: whether its player is the owner, and where their Lua runs."""

    owner: bool
    pack: str
    side: str


class Reply(msgspec.Struct, tag=True):
    """To a client: the answer to a `Submit`."""

    ok: bool
    text: str


class ClientLua(msgspec.Struct, tag=True):
    """To the owner: the answer to a `Submit` that is Lua for their own client."""

    pack: str
    code: str


class Completions(msgspec.Struct, tag=True):
    """To a client: the words that could replace `stem`, which is the end of `line`."""

    line: str
    stem: str
    words: list[str]
    usage: str
    client_pack: str | None
    """The pack whose globals on the owner's client count too."""


class Mixin(msgspec.Struct):
    name: str
    enabled: bool
    side: str
    targets: list[str]


class Mixins(msgspec.Struct, tag=True):
    """To the owner: the answer to `AskMixins`."""

    mixins: list[Mixin]


class Printed(msgspec.Struct, tag=True):
    """To the owner: what the server's scripts have printed, each line after its pack's name."""

    lines: list[tuple[str, str]]


ToDesk = Submit | Complete | AskMixins
ToConsole = Prompt | Reply | ClientLua | Completions | Mixins | Printed
ToClient = Install | Update | Asset | ToConsole
ToServer = Commands | Fetch | Leave | ToDesk
