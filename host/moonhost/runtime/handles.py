"""Script values in Python: copies of plain data, and handles to entities and the like."""

import weakref
from collections.abc import Callable
from typing import Any

from moonhost.runtime.kernel import Kernel, text
from moonhost.runtime.reports import Reports
from moonhost.sandbox.values import flatten, restore


class Handle:
    """An entity, team, task or timer of a script. Its fields and methods are the same as in Lua."""

    __slots__ = ("__weakref__", "_bridge", "_number", "_type")
    _bridge: "Bridge"
    _number: int
    _type: str

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__") or name in self.__slots__:
            raise AttributeError(name)
        is_method, *value = self._bridge.use("get", self, name)
        if is_method:
            return lambda *arguments: single(self._bridge.use("invoke", self, name, *arguments))
        return value[0]

    def __setattr__(self, name: str, value: object) -> None:
        self._bridge.use("set", self, name, value)

    def __repr__(self) -> str:
        return f"<moonhost {self._type}>"


def single(results: list[object]) -> Any:
    return tuple(results) if len(results) > 1 else results[0] if results else None


class Bridge:
    """Calls into one side with script values. Errors are raised as ScriptError."""

    def __init__(self, kernel: Kernel, reports: Reports, game: str, settle: Callable[[], None]) -> None:
        """`settle` runs after each call."""
        self._kernel = kernel
        self._reports = reports
        self._game = game
        self._settle = settle
        self._handles: weakref.WeakValueDictionary[int, Handle] = weakref.WeakValueDictionary()
        self._dropped: list[int] = []

    def eval(self, code: str, pack: str) -> Any:
        if not isinstance(code, str):
            raise TypeError(f"the code to evaluate must be a str, not {type(code).__name__}")
        return single(self._results(pack, "eval", code))

    def use(self, function: str, *values: object) -> list[object]:
        """Calls one of the functions of kernel/crossing.lua as the game."""
        if not self._kernel.functions:
            raise RuntimeError("this handle's runtime is closed, or its client has left")
        return self._results(self._game, function, self.to_lua(*values))

    def to_lua(self, *values: object) -> Any:
        return self._kernel.engine.lua.table_from(flatten(values, self._refer))

    def to_python(self, flat: Any) -> list[object]:
        return restore(list(flat.values()), self._resolve)

    def _results(self, pack: str, function: str, argument: object) -> list[object]:
        if self._dropped:
            dropped = [self._dropped.pop() for _ in range(len(self._dropped))]
            self._kernel.call("release", [number for number in dropped if number not in self._handles])
        result = self._kernel.call(function, pack, argument)
        self._settle()
        if isinstance(result, tuple):
            _, file, line, message, *traceback = result
            raise self._reports.error(pack, file, line, message, traceback[0] if traceback else None)
        try:
            return self.to_python(result)
        except ValueError as error:
            raise self._reports.error(pack, None, None, str(error).encode(), None) from None

    def _refer(self, value: object) -> int | None:
        return value._number if isinstance(value, Handle) and value._bridge is self else None

    def _resolve(self, reference: bytes) -> Handle:
        digits, _, kind = text(reference).partition(" ")
        number = int(digits)
        handle = self._handles.get(number)
        if handle is None:
            handle = self._handles[number] = Handle()
            for name, value in (("_bridge", self), ("_number", number), ("_type", kind)):
                object.__setattr__(handle, name, value)
            # Only noted here: a handle may be dropped on any thread.
            weakref.finalize(handle, self._dropped.append, number).atexit = False
        return handle
