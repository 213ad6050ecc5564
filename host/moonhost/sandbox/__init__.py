"""Runs untrusted Lua: the engines, their limits and the compiler that meters scripts."""

from moonhost.sandbox.engine import Engine
from moonhost.sandbox.limits import Limits

__all__ = ["Engine", "Limits"]
