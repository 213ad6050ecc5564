"""Python functions that scripts' mixins can hook."""

import functools
import inspect
import time
from collections.abc import Callable
from typing import Any

from moonhost.errors import ScriptError
from moonhost.runtime.handles import single
from moonhost.runtime.kernel import text
from moonhost.runtime.side import Side


class Hookables:
    def __init__(self) -> None:
        self._side: Side | None = None
        self._functions: dict[str, tuple[Callable[..., Any], functools.partial[Any]]] = {}
        self._signature = functools.cache(lambda name: inspect.signature(self._functions[name][0]))
        self._raised: Exception | None = None

    def add(self, name: str, function: Callable[..., Any]) -> Callable[..., Any]:
        """Gives a `partial`, which can be pointed elsewhere later and costs less than any Python wrapper."""
        if name in self._functions or (self._side and not self._side.kernel.call("hookable", name)):
            raise ValueError(f"there is already a hookable function called {name!r}")
        face = functools.partial(function)
        functools.update_wrapper(face, function)
        self._functions[name] = function, face
        return face

    def attach(self, side: Side | None) -> None:
        """Offers the functions to a side's mixins, or with None to nobody."""
        self._side = side
        for name in self._functions:
            self._point(name, hooked=False)
        if side:
            side.kernel.provide("hooked", lambda name, hooked: self._point(text(name), hooked=hooked))
            side.kernel.provide("call_hookable", functools.partial(self._call_target, side))
            for name in self._functions:
                if not side.kernel.call("hookable", name):
                    raise ValueError(
                        f"{name!r} is one of the runtime's own hookable functions; pick another name"
                    )

    def _point(self, name: str, *, hooked: bool) -> None:
        function, face = self._functions[name]
        if hooked and self._side:
            function = functools.partial(self._call_hooked, self._side, name, self._signature(name))
        face.__setstate__((function, (), {}, face.__dict__))  # type: ignore[attr-defined]

    def _call_hooked(
        self, side: Side, name: str, signature: inspect.Signature, /, *args: object, **kwargs: object
    ) -> Any:
        """Mixins see every parameter in order, defaults included."""
        bound = signature.bind(*args, **kwargs)
        bound.apply_defaults()
        self._raised = None
        try:
            return single(side.bridge.use("call_hooked", name, *bound.arguments.values()))
        except ScriptError as error:
            raise self._raised or error from None

    def _call_target(self, side: Side, name: bytes, arguments: Any) -> tuple[Any, float]:
        """Gives the result, and the time that was not a script's."""
        function, began = self._functions[text(name)][0], time.thread_time()
        signature = self._signature(text(name))
        values = dict(zip(signature.parameters, side.bridge.to_python(arguments), strict=False))
        for parameter in signature.parameters.values():
            if parameter.kind is parameter.VAR_KEYWORD:
                values[parameter.name] = values.get(parameter.name) or {}
        bound = inspect.BoundArguments(signature, values)
        try:
            result = function(*bound.args, **bound.kwargs)
        except Exception as error:
            self._raised = error
            raise
        results = result if type(result) is tuple and len(result) > 1 else (result,)
        return side.bridge.to_lua(*results), time.thread_time() - began
