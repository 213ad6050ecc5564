"""File system events for a game's folders, through watchdog."""

import logging
import os
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Self

from watchdog import events
from watchdog.observers import Observer
from watchdog.observers.api import ObservedWatch

log = logging.getLogger("moonhost")

# Reading a file raises events too, and a look reads files.
_CHANGES: list[type[events.FileSystemEvent]] = [
    events.FileCreatedEvent,
    events.FileModifiedEvent,
    events.FileAttribEvent,
    events.FileMovedEvent,
    events.FileDeletedEvent,
    events.DirCreatedEvent,
    events.DirMovedEvent,
    events.DirDeletedEvent,
    events.EventsLostEvent,
]


class FolderEvents(events.FileSystemEventHandler):
    """Calls `on_change`, from a thread of its own, with each path that may have changed (None: any)."""

    def __init__(self, on_change: Callable[[str | None], None]) -> None:
        self._on_change = on_change
        self._observer = Observer()
        self._watches: dict[tuple[Path, int], ObservedWatch | None] = {}

    def __enter__(self) -> Self:
        self._observer.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._observer.stop()
        self._observer.join()

    def on_any_event(self, event: events.FileSystemEvent) -> None:
        if isinstance(event, events.EventsLostEvent):
            return self._on_change(None)
        for path in map(os.fsdecode, (event.src_path, event.dest_path)):
            if path and not Path(path).name.startswith("."):
                self._on_change(path)

    def follow(self, root: Path, folders: Iterable[str]) -> None:
        """Watches the root's own entries, and everything under `folders`.

        Not all of the root: it may hold a Python environment, with thousands of folders.
        """
        wanted = set()
        for folder in (str(root), *folders):
            try:
                # By inode too, as a watch does not outlive its folder's being replaced.
                wanted.add((Path(folder).resolve(), Path(folder).stat().st_ino))
            except OSError:
                continue
        for key in self._watches.keys() - wanted:
            if watch := self._watches.pop(key):
                self._observer.unschedule(watch)
        for key in wanted - self._watches.keys():
            try:
                self._watches[key] = self._observer.schedule(
                    self, key[0], recursive=key[0] != root, event_filter=_CHANGES
                )
            except OSError as error:
                self._watches[key] = None
                log.debug("no events for %s, which is polled instead: %s", key[0], error)
