"""`moonhost run`."""

import contextlib
import time
from pathlib import Path
from typing import Annotated

import typer

from moonhost import Client, Runtime, ScriptError
from moonhost.cli.output import show_logs
from moonhost.embed.runtime import TICKS_PER_SECOND

PLAYER = "player"
MAX_CATCH_UP_SECONDS = 0.1
"""After a longer stall the game falls behind, rather than stall again to catch up."""


def run(
    game: Annotated[Path, typer.Argument(help="The game's folder.", exists=True, file_okay=False)] = Path(),
    headless: Annotated[bool, typer.Option("--headless", help="Play without a window.")] = False,
    ticks: Annotated[
        int | None, typer.Option(min=0, metavar="N", help="Stop after N ticks; flat out if headless.")
    ] = None,
    seed: Annotated[int | None, typer.Option(metavar="N", help="Fix the random numbers.")] = None,
    screenshot: Annotated[
        Path | None, typer.Option(metavar="PNG", dir_okay=False, help="Save a picture of the last frame.")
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
    with Runtime(game, seed=seed, watch=not (headless and ticks is not None)) as runtime:
        try:
            runtime.start()
        except ScriptError as error:
            typer.echo(error, err=True)
            raise typer.Exit(1) from None
        client = runtime.join(PLAYER)
        with contextlib.suppress(KeyboardInterrupt):
            (_play_headless if headless else _play_in_window)(runtime, client, ticks, screenshot)
    if headless and runtime.errors:
        raise typer.Exit(1)


def _check_paths(game: Path, screenshot: Path | None) -> None:
    from moonhost.packs.discovery import PARTS

    if not any(entry.name.lower() in (PARTS | {"mods"}) - {"tests"} for entry in game.iterdir()):
        message = f"{game.resolve()} has no pack.toml, scripts/ or mods/; make a game with: moonhost new DIR"
        raise typer.BadParameter(message, param_hint="GAME")
    if screenshot and not screenshot.resolve().parent.is_dir():
        raise typer.BadParameter(f"there is no folder {screenshot.parent}", param_hint="--screenshot")


def _play_in_window(runtime: Runtime, client: Client, ticks: int | None, screenshot: Path | None) -> None:
    from moonhost.view.window import play

    def advance(seconds: float) -> float:
        runtime.advance(min(seconds, MAX_CATCH_UP_SECONDS))
        return runtime._blend()

    play(client._viewed(), advance, ticks=ticks, screenshot=screenshot)


def _play_headless(runtime: Runtime, client: Client, ticks: int | None, screenshot: Path | None) -> None:
    try:
        if ticks is None:
            _keep_time(runtime)
        else:
            runtime.tick(ticks)
    finally:
        if screenshot:
            from moonhost.view import window

            window.screenshot(client._viewed(), screenshot)


def _keep_time(runtime: Runtime) -> None:
    last = time.monotonic()
    while True:
        time.sleep(max(last + 1 / TICKS_PER_SECOND - time.monotonic(), 0))
        now = time.monotonic()
        runtime.advance(min(now - last, MAX_CATCH_UP_SECONDS))
        last = now
