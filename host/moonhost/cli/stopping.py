"""Turns Ctrl-C and SIGTERM into a request to stop, so that the running tick ends before the game is saved."""

import signal
import time
from typing import Any, Self

PATIENCE_SECONDS = 2
"""A second Ctrl-C stops at once, after this long: a terminal and a wrapper may each send the first."""

_SIGNALS = [
    getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK") if hasattr(signal, name)
]


class Stopping:
    def __init__(self) -> None:
        self._asked_at: float | None = None
        self._before: dict[int, Any] = {}

    def __enter__(self) -> Self:
        for number in _SIGNALS:
            if (
                number != getattr(signal, "SIGHUP", None) or signal.getsignal(number) != signal.SIG_IGN
            ):  # nohup
                self._before[number] = signal.signal(number, self._ask)
        return self

    def __exit__(self, *_: object) -> None:
        for number, handler in self._before.items():
            signal.signal(number, signal.SIG_DFL if handler is None else handler)

    def check(self) -> None:
        """Call it between ticks."""
        if self._asked_at is not None:
            raise KeyboardInterrupt

    def _ask(self, number: int, _frame: object) -> None:
        if self._asked_at is None:
            self._asked_at = time.monotonic()
        elif number == signal.SIGINT and time.monotonic() > self._asked_at + PATIENCE_SECONDS:
            raise KeyboardInterrupt
