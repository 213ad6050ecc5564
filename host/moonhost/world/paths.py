"""Floods one window of the world from a goal. kernel/world/floods.lua keeps the results."""

import numpy as np
import tcod.path
from numpy.typing import NDArray

Cell = tuple[int, int]

UNREACHED = np.iinfo(np.int32).max


def flood(open_cells: NDArray[np.float64], size: Cell, goal: Cell) -> tuple[NDArray[np.float64], bool]:
    """The steps to `goal` for a walker that covers `size` cells and is known by the top-left one.

    `open_cells` and the result are indexed [y, x]. The goal counts as 1, and 0 is out of reach.
    Also says whether the flood reached the window's edge, beyond which it might go on.
    """
    cost = _room_for(open_cells.astype(np.int8), size)
    cost[goal[::-1]] = 1
    steps = np.full(cost.shape, UNREACHED, np.int32)
    steps[goal[::-1]] = 1
    # Straight steps only, which cut no corner; the kernel straightens the route afterwards.
    tcod.path.dijkstra2d(steps, cost, cardinal=1, diagonal=None, out=steps)
    steps[steps == UNREACHED] = 0
    result = np.zeros(open_cells.shape)
    result[: len(steps), : len(steps[0])] = steps
    return result, bool(steps[0].any() or steps[-1].any() or steps[:, 0].any() or steps[:, -1].any())


def _room_for(open_cells: NDArray[np.int8], size: Cell) -> NDArray[np.int8]:
    """Marks each cell that can be the top-left one of the walker."""
    for cells in size:
        open_cells = open_cells.T
        covered = 1
        while covered < cells:
            shift = min(covered, cells - covered)
            open_cells = open_cells[:-shift] & open_cells[shift:]
            covered += shift
    return np.ascontiguousarray(open_cells)
