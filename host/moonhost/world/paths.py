"""Searches one window of the world for a route. kernel/world/paths.lua picks the windows."""

import numpy as np
import tcod.path
from numpy.typing import NDArray

Cell = tuple[int, int]


def find_route(
    open_cells: NDArray[np.float64], size: Cell, start: Cell, goal: Cell
) -> NDArray[np.float64] | None:
    """The (x, y) cells from `start` to `goal` for a walker that covers `size` cells.

    `open_cells` is indexed [y, x]. Gives no cells if there is no route in any window, because one end is
    walled in, and None if a wider window might have one.
    """
    cost = _room_for(open_cells.astype(np.int8), size)
    ends = start[::-1], goal[::-1]
    for end in ends:
        cost[end] = 1
    # Straight steps only, which cut no corner; the kernel straightens the route afterwards.
    graph = tcod.path.SimpleGraph(cost=cost, cardinal=2, diagonal=0)
    for root, target in (ends[::-1], ends):
        search = tcod.path.Pathfinder(graph)
        search.add_root(root)
        route = search.path_from(target)
        if tuple(route[-1]) == root:
            return route[:, ::-1].astype(np.float64)
        if not _reaches_edge(search.distance < np.iinfo(search.distance.dtype).max):
            return np.empty((0, 2))
    return None


def _room_for(open_cells: NDArray[np.int8], size: Cell) -> NDArray[np.int8]:
    """Marks each cell that can be the top-left one of the walker."""
    for axis, cells in zip((1, 0), size, strict=True):
        if cells > 1:
            open_cells = np.lib.stride_tricks.sliding_window_view(open_cells, cells, axis).min(axis=-1)
    return np.ascontiguousarray(open_cells)


def _reaches_edge(visited: NDArray[np.bool_]) -> bool:
    return bool(visited[0].any() or visited[-1].any() or visited[:, 0].any() or visited[:, -1].any())
