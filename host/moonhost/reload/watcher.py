"""Tells the game when its folder is worth another look. Events are only hints: the look decides."""

import threading
import time
from pathlib import Path

from moonhost.packs.discovery import Found, discover

QUIET_SECONDS = 0.02
"""An editor may save in several steps."""
RESTLESS_SECONDS = 0.5
"""A folder that is never quiet is looked at this often all the same."""
POLL_SECONDS = 0.5
POLL_SHARE = 0.02
"""Of one core. Polling finds the edits on file systems that send no events, such as network shares."""


class Watcher:
    def __init__(self, root: Path, found: list[Found]) -> None:
        self.due: float | None = None
        """When to look, by `time.monotonic`; None while there is nothing to see."""
        self._root = root
        self._first_hint = 0.0
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._run, args=(found,), name="moonhost watcher", daemon=True)
        self._thread.start()

    def is_due(self) -> bool:
        """True once for each burst of changes."""
        if self.due is None or time.monotonic() < self.due:
            return False
        self.due = None
        return True

    def look_again(self, seconds: float = QUIET_SECONDS) -> None:
        now = time.monotonic()
        if self.due is None:
            self._first_hint = now
        self.due = min(now + seconds, self._first_hint + RESTLESS_SECONDS)

    def close(self) -> None:
        self._closing.set()
        if threading.current_thread() is not self._thread:
            self._thread.join()

    def _run(self, known: list[Found]) -> None:
        from moonhost.reload.events import FolderEvents  # off the start-up path: watchdog is slow to import

        with FolderEvents(self.look_again) as events:
            while True:
                events.follow(self._root, [folder for pack in known for folder in pack.folders])
                began = time.thread_time()
                if (found := discover(self._root)) != known:
                    known = found
                    self.look_again()
                if self._closing.wait(max(POLL_SECONDS, (time.thread_time() - began) / POLL_SHARE)):
                    return
