"""The peers that run on lupa in this process."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from lupa.luajit21 import LuaRuntime

STEER = """function(agent)
    local dx, dy = agent.home_x - agent.x, agent.home_y - agent.y
    local distance = math.sqrt(dx * dx + dy * dy) + 1e-9
    agent.vx = (dx * (distance - 1) - dy * 2) / distance
    agent.vy = (dy * (distance - 1) + dx * 2) / distance
end"""


def limit(workload: str, count: int) -> Callable[[], object]:
    source = (Path(__file__).parent / "limit.lua").read_text()
    tick: Callable[[], object] = LuaRuntime().execute(source, workload, count)
    return tick


@dataclass
class Agent:
    x: float
    y: float
    home_x: float
    home_y: float
    vx: float = 0
    vy: float = 0


def plain_swarm(count: int) -> Callable[[], None]:
    """Lua embedded the usual way: the entities are Python objects, and Lua is called for each."""
    spots = [(4 + n * 0.7548776662 % 1 * 120, 4 + n * 0.5698402910 % 1 * 120) for n in range(1, count + 1)]
    agents = [Agent(x, y, x + 1, y) for x, y in spots]
    steer = LuaRuntime().eval(STEER)

    def tick() -> None:
        for agent in agents:
            steer(agent)
            agent.x, agent.y = agent.x + agent.vx / 60, agent.y + agent.vy / 60

    return tick
