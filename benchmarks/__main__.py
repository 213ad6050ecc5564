"""Runs the benchmarks, or those named, and prints each figure beside its target. Exits 1 if one is missed."""

import os
import statistics
import sys
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from benchmarks import footprint, ticks


class Figure(NamedTuple):
    name: str
    value: float
    unit: str
    target: float
    detail: str = ""


def tick_figure(workload: str, target: float) -> Iterator[Figure]:
    times = ticks.run(workload)
    detail = ", ".join(f"{name} {milliseconds:.3f} ms" for name, milliseconds in times.items())
    name = f"{workload}, {ticks.COUNTS[workload]:,}"
    yield Figure(name, times["moonhost"] / times["limit"], "x the limit", target, detail)


def compute_figure() -> Iterator[Figure]:
    from benchmarks import compute

    ratios = {name: ours / bare for name, bare, ours in compute.run()}
    detail = ", ".join(f"{name} {ratio:.2f}" for name, ratio in ratios.items())
    yield Figure("metered compute", statistics.geometric_mean(ratios.values()), "x bare LuaJIT", 1.4, detail)


def sprites_figure() -> Iterator[Figure]:
    from benchmarks import sprites

    bare, whole = sprites.run()
    yield Figure("5,000 sprites", whole / bare, "x fblits", 3, f"frame {whole:.2f} ms, fblits {bare:.2f} ms")


def footprint_figures() -> Iterator[Figure]:
    yield Figure("a plain entity", footprint.bytes_for_an_entity(), "bytes", 1000)
    yield Figure("headless start of the demo", footprint.seconds_to_start(), "s", 0.5)


BENCHMARKS: dict[str, Callable[[], Iterator[Figure]]] = {
    "swarm": partial(tick_figure, "swarm", 4),
    "flock": partial(tick_figure, "flock", 2),
    "timers": partial(tick_figure, "timers", 3),
    "tasks": partial(tick_figure, "tasks", 3),
    "compute": compute_figure,
    "sprites": sprites_figure,
    "footprint": footprint_figures,
}


def main(names: list[str]) -> int:
    if unknown := set(names) - BENCHMARKS.keys():
        sys.exit(f"no benchmark {', '.join(unknown)}; choose from {', '.join(BENCHMARKS)}")
    targets_apply = os.environ.get("MOONHOST_ENGINE") != "lua52"
    missed = False
    for name in names or BENCHMARKS:
        for figure in BENCHMARKS[name]():
            met = figure.value <= figure.target
            verdict = f" (at most {figure.target:g}: {'met' if met else 'MISSED'})" if targets_apply else ""
            print(f"{figure.name}: {figure.value:.3g} {figure.unit}{verdict}", flush=True)
            if figure.detail:
                print(f"    {figure.detail}", flush=True)
            missed |= targets_apply and not met
    return int(missed)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
