"""The budgets that scripts run under."""

from typing import Annotated

import msgspec

Positive = Annotated[float, msgspec.Meta(gt=0)]


class Limits(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The [limits] table of a game's pack.toml. Times are CPU time."""

    call_seconds: Positive = 0.25
    """For one call of a handler, timer, task or method."""
    load_seconds: Positive = 10
    """For one file's top level, and for one `start` or `new_game` handler."""
    tick_seconds: Positive = 2
    """For all the calls of one pack in one tick."""
    memory_mb: Positive = 512
    """For all the Lua memory of one side."""
    string_mb: Positive = 16
    """For one string."""
