"""The decorator for numba kernels. Importing it loads numba, so kernels are imported when first needed."""

import logging
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Any, TypeVar, cast

import numba
from numba.core import event
from numba.core.caching import FunctionCache

_Function = TypeVar("_Function", bound=Callable[..., object])


def kernel(function: _Function) -> _Function:
    """Compile a function of arrays on first call, and keep the machine code on disk where possible."""
    dispatcher = numba.njit(nogil=True)(function)
    with suppress(RuntimeError):  # Neither the install nor the user's cache folder is writable.
        dispatcher._cache = _ForgivingCache(function)
    return cast(_Function, dispatcher)


class _ForgivingCache(FunctionCache):  # type: ignore[misc]
    """What ``cache=True`` installs, except that a full disk or a damaged file costs only time."""

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            return super().load_overload(signature, context)
        except Exception:  # Unpickling a damaged file can raise anything.
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        with suppress(Exception):
            super().save_overload(signature, compiled)


@cache
def _announce_once(kept: bool) -> None:
    later = "later runs skip this" if kept else "set NUMBA_CACHE_DIR to a writable folder to keep them"
    # On a logger of its own, this is shown at once, even while a batch holds back its lines' notices.
    logging.getLogger("paralign.kernels").info("Compiling kernels for this machine; %s.", later)


class _Announcer(event.Listener):  # type: ignore[misc]
    def on_start(self, compilation: event.Event) -> None:
        dispatcher = compilation.data["dispatcher"]
        if dispatcher.py_func.__module__.startswith("paralign."):
            _announce_once(dispatcher.stats.cache_path is not None)

    def on_end(self, compilation: event.Event) -> None:
        """Nothing is said when compiling ends."""


event.register("numba:compile", _Announcer())
