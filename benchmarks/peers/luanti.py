"""Runs a workload in Luanti's server, on loopback. Debian calls the package minetest-server."""

import os
import re
import shutil
import socket
import subprocess
from pathlib import Path

from benchmarks.timing import game_folder

WORKLOADS = ("swarm", "flock", "timers")


def find_server() -> str | None:
    path = os.pathsep.join([os.environ["PATH"], "/usr/games"])
    return shutil.which("luantiserver", path=path) or shutil.which("minetestserver", path=path)


def milliseconds(server: str, workload: str, count: int) -> float:
    with socket.socket(type=socket.SOCK_DGRAM) as unused:
        unused.bind(("127.0.0.1", 0))
        port = unused.getsockname()[1]
    settings = {
        "bind_address": "127.0.0.1",
        "port": port,
        "ipv6_server": "false",
        "server_announce": "false",
        "mg_name": "singlenode",
        "max_forceloaded_blocks": 100,
        "dedicated_server_step": 0.0166,
        "active_block_mgmt_interval": 0.2,
        "workload": workload,
        "workload_size": count,
    }
    files = {
        "server.conf": "".join(f"{key} = {value}\n" for key, value in settings.items()),
        "world.mt": "gameid = workload\nbackend = dummy\n",
        "game/game.conf": "title = workload\n",
        "game/mods/workload/mod.conf": "name = workload\n",
        "game/mods/workload/init.lua": Path(__file__).with_suffix(".lua").read_text(),
    }
    with game_folder(files) as world:
        command = [server, "--world", str(world), "--config", str(world / "server.conf"), "--logfile", ""]
        home = {"HOME": str(world.parent)}
        done = subprocess.run(command, capture_output=True, text=True, timeout=300, env=os.environ | home)
    result = re.search(r"MEASURED\s+(\S+)\s+(\S+)", done.stdout)
    if not result or (workload != "timers" and float(result[2]) < count * 0.99):
        raise RuntimeError(f"Luanti did not run the whole workload:\n{done.stdout}{done.stderr[-2000:]}")
    return float(result[1])
