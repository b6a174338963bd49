"""The decorator for numba kernels. Importing it loads numba, so kernels are imported when first needed."""

import logging
from collections.abc import Callable
from functools import cache
from typing import TypeVar, cast

import numba
from numba.core import event

_Function = TypeVar("_Function", bound=Callable[..., object])


def kernel(function: _Function) -> _Function:
    """Compile a function of arrays on first call, and keep the machine code on disk where possible."""
    try:
        return cast(_Function, numba.njit(cache=True, nogil=True)(function))
    except RuntimeError:  # Neither the install nor the user's cache folder is writable.
        return cast(_Function, numba.njit(nogil=True)(function))


@cache
def _announce_once() -> None:
    # On a logger of its own, this is shown at once, even while a batch holds back its lines' notices.
    logging.getLogger("paralign.kernels").info("Compiling kernels for this machine; later runs skip this.")


class _Announcer(event.Listener):  # type: ignore[misc]
    def on_start(self, compilation: event.Event) -> None:
        if compilation.data["dispatcher"].py_func.__module__.startswith("paralign."):
            _announce_once()

    def on_end(self, compilation: event.Event) -> None:
        """Nothing is said when compiling ends."""


event.register("numba:compile", _Announcer())
