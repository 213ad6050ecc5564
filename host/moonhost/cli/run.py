"""`moonhost run`."""

import contextlib
import os
import time
from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer

from moonhost import Client, Runtime, SaveError, ScriptError
from moonhost.cli.output import show_logs
from moonhost.cli.stopping import Stopping
from moonhost.embed.runtime import TICKS_PER_SECOND
from moonhost.packs.languages import language_code

PLAYER = "player"
DEFAULT_SAVE = "saves/default"
MAX_CATCH_UP_SECONDS = 0.1
"""After a longer stall the game falls behind, rather than stall again to catch up."""

Loop = Callable[[Runtime, Client, Callable[[], None], int | None, Path | None], None]


def _language(name: str) -> str:
    try:
        return language_code(name)
    except ValueError as error:
        raise typer.BadParameter(str(error)) from None


def run(
    game: Annotated[Path, typer.Argument(help="The game's folder.", exists=True, file_okay=False)] = Path(),
    headless: Annotated[bool, typer.Option("--headless", help="Play without a window.")] = False,
    ticks: Annotated[
        int | None, typer.Option(min=0, metavar="N", help="Stop after N ticks; flat out if headless.")
    ] = None,
    seed: Annotated[int | None, typer.Option(metavar="N", help="Fix the random numbers.")] = None,
    save: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            dir_okay=False,
            help=f"Continue FILE if it exists, and save to it. A window uses {DEFAULT_SAVE} by default.",
        ),
    ] = None,
    new: Annotated[
        bool, typer.Option("--new", help="Start afresh, and keep the old save beside the new.")
    ] = False,
    screenshot: Annotated[
        Path | None, typer.Option(metavar="PNG", dir_okay=False, help="Save a picture of the last frame.")
    ] = None,
    language: Annotated[
        str | None,
        typer.Option(metavar="CODE", parser=_language, help="Such as en or pt-BR; the system's by default."),
    ] = None,
) -> None:
    """Play a game. Edits take effect as you save them."""
    _check_paths(game, screenshot)
    show_logs()
    if not headless:
        from moonhost.view.window import has_display

        headless = not has_display()
        if headless:
            typer.echo("There is no display, so the game plays headless. Ctrl-C stops it.", err=True)
    path = save or (None if headless else game / DEFAULT_SAVE)
    with Runtime(game, seed=seed, watch=not (headless and ticks is not None)) as runtime:
        _start(runtime, path, new, chosen=save is not None)
        if path and not save and not _can_write(path):
            typer.echo(f"{path.parent} is read-only, so this game is not saved; use --save FILE.", err=True)
            path = None
        loop = _play_headless if headless else _play_in_window
        saved = _play(runtime, loop, path, ticks, screenshot, language)
    if not saved or (headless and runtime.errors):
        raise typer.Exit(1)


def _start(runtime: Runtime, path: Path | None, new: bool, chosen: bool) -> None:
    try:
        old = path if path and path.exists() else None
        runtime.start(None if new else old)
        if old and new and (chosen or _can_write(old)):
            _keep(old, chosen)
    except (ScriptError, OSError) as error:
        typer.echo(f"{error.filename}: {error.strerror}" if isinstance(error, OSError) else error, err=True)
        if isinstance(error, SaveError) and path and not new:
            _advise(path, chosen)
        raise typer.Exit(1) from None


def _keep(old: Path, chosen: bool) -> None:
    from moonhost.saves import files

    if chosen and not files.was_a_save(old):
        raise SaveError("this is not a moonhost save, so it is left alone; name another file", file=str(old))
    typer.echo(f"The old save is kept as {files.set_aside(old)}.", err=True)


def _advise(path: Path, chosen: bool) -> None:
    from moonhost.saves import files

    if files.was_a_save(previous := files.previous_of(path.resolve())):
        typer.echo(f"The save before it is {previous}; put it in this one's place to go on.", err=True)
    if not chosen or files.was_a_save(path):
        typer.echo("--new starts afresh, and keeps this file.", err=True)


def _can_write(path: Path) -> bool:
    return os.access(next(folder for folder in path.resolve().parents if folder.exists()), os.W_OK)


def _play(
    runtime: Runtime,
    loop: Loop,
    path: Path | None,
    ticks: int | None,
    screenshot: Path | None,
    language: str | None,
) -> bool:
    """Gives whether the game was saved, if it was to be."""
    autosave = None
    if path:
        from moonhost.saves.autosave import Autosave

        autosave = Autosave(runtime, path)
    with Stopping() as stopping:

        def between_ticks() -> None:
            stopping.check()
            if autosave:
                autosave.poll()

        client = runtime.join(PLAYER, language=language)
        try:
            with contextlib.suppress(KeyboardInterrupt):
                loop(runtime, client, between_ticks, ticks, screenshot)
        finally:  # also if the window has failed
            saved = autosave is None or autosave.finish()
    return saved


def _check_paths(game: Path, screenshot: Path | None) -> None:
    from moonhost.packs.layout import NO_GAME, is_game

    if not is_game(game):
        raise typer.BadParameter(f"{game.resolve()} {NO_GAME}", param_hint="GAME")
    if screenshot and not screenshot.resolve().parent.is_dir():
        raise typer.BadParameter(f"there is no folder {screenshot.parent}", param_hint="--screenshot")


def _play_in_window(
    runtime: Runtime,
    client: Client,
    between_ticks: Callable[[], None],
    ticks: int | None,
    screenshot: Path | None,
) -> None:
    from moonhost.view.window import play

    def advance(seconds: float) -> float:
        between_ticks()
        runtime.advance(min(seconds, MAX_CATCH_UP_SECONDS))
        return runtime._blend()

    play(client._viewed(), advance, ticks=ticks, screenshot=screenshot)


def _play_headless(
    runtime: Runtime,
    client: Client,
    between_ticks: Callable[[], None],
    ticks: int | None,
    screenshot: Path | None,
) -> None:
    try:
        if ticks is None:
            _keep_time(runtime, between_ticks)
        for _ in range(ticks or 0):
            between_ticks()
            runtime.tick()
    finally:
        if screenshot:
            from moonhost.view import window

            window.screenshot(client._viewed(), screenshot)


def _keep_time(runtime: Runtime, between_ticks: Callable[[], None]) -> None:
    last = time.monotonic()
    while True:
        time.sleep(max(last + 1 / TICKS_PER_SECOND - time.monotonic(), 0))
        between_ticks()
        now = time.monotonic()
        runtime.advance(min(now - last, MAX_CATCH_UP_SECONDS))
        last = now
