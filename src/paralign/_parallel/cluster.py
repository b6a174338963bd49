"""Workers on a Dask cluster. The scheduler redoes whatever a lost worker had."""

import logging
import pickle
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import CancelledError
from typing import Any

from paralign._errors import ParalignError
from paralign._parallel.remote import AHEAD_PER_WORKER, Reply, call, look_ahead
from paralign._version import __version__

try:
    import cloudpickle
    import distributed
except ImportError as error:
    raise ParalignError(
        "Running on a scheduler needs Dask. Install paralign with its 'cluster' extra, or use --jobs."
    ) from error

_CONNECT_SECONDS = 10


def map_on_cluster(
    function: Callable[[Any], Any], items: Iterable[Any], address: str
) -> Generator[Any, None, None]:
    """The ordered map on the workers of the scheduler at ``address``."""
    with _connect(address) as client:
        if not client.nthreads():
            logging.getLogger("paralign").info("Waiting for a worker to join the scheduler at %s.", address)
        # A task, unlike scattered data, can be run again when the worker that holds it dies.
        shared = client.submit(_unpack, cloudpickle.dumps(function), __version__, pure=False)
        # Items go as bytes, because Dask would search lists and tuples for tasks and keys.
        futures = (client.submit(_work, shared, cloudpickle.dumps(item), pure=False) for item in items)
        for future in look_ahead(futures, deque(), lambda: max(1, len(client.nthreads())) * AHEAD_PER_WORKER):
            yield _wait_for(future, address).open()


def _connect(address: str) -> Any:
    try:
        return distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise ParalignError(
            f"Cannot reach a Dask scheduler at {address}. Start one with 'dask scheduler', "
            "and give the address that it prints, such as tcp://127.0.0.1:8786."
        ) from error


def _wait_for(future: Any, address: str) -> Reply:
    try:
        reply: Reply = future.result()
    except distributed.KilledWorker as error:
        raise ParalignError(
            f"Several workers at {address} died on the same work, most likely for lack of memory. "
            "Give them more, or split the input."
        ) from error
    except CancelledError as error:
        raise ParalignError(f"Lost the Dask scheduler at {address}. Start it again.") from error
    return reply


def _unpack(function: bytes, version: str) -> Any:
    if version != __version__:
        raise ParalignError(f"A Dask worker has paralign {__version__}; install {version} there too.")
    return pickle.loads(function)


def _work(function: Callable[[Any], Any], item: bytes) -> Reply:
    return call(function, pickle.loads(item))
