"""Workers on a Dask cluster. The scheduler redoes whatever a lost worker had."""

import logging
import pickle
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from typing import Any

import cloudpickle

from paralign._errors import ParalignError
from paralign._parallel.remote import AHEAD_PER_WORKER, Reply, call, look_ahead
from paralign._version import __version__

try:
    import distributed
except ImportError as error:
    raise ParalignError(
        "Running on a scheduler needs Dask. Use --jobs, or install it with: pip install 'paralign[cluster]'"
    ) from error

_CONNECT_SECONDS = 10


def map_on_cluster(
    function: Callable[[Any], Any], items: Iterable[Any], address: str
) -> Generator[Any, None, None]:
    """The ordered map on the workers of the scheduler at ``address``."""
    with _connect(address) as client, _losses_explained(client, address):
        _check_members(client, address)
        # A task, unlike scattered data, can be run again when the worker that holds it dies.
        shared = client.submit(pickle.loads, cloudpickle.dumps(function), pure=False)
        # Items go as bytes, because Dask would search lists and tuples for tasks and keys.
        futures = (client.submit(_work, shared, cloudpickle.dumps(item), pure=False) for item in items)
        for future in look_ahead(futures, deque(), lambda: max(1, len(client.nthreads())) * AHEAD_PER_WORKER):
            yield future.result().open()


def _connect(address: str) -> Any:
    try:
        distributed.comm.get_address_host_port(address)  # The client would hang on an unknown scheme.
        return distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise ParalignError(
            f"Cannot reach a Dask scheduler at {address}. Start one with 'dask scheduler', "
            "and give the address that it prints, such as tcp://127.0.0.1:8786."
        ) from error


def _check_members(client: Any, address: str) -> None:
    """Another version would write other bytes."""
    versions = client.get_versions(packages=["paralign"])
    members = {"scheduler": versions["scheduler"]}
    members |= {f"worker {name}": report for name, report in versions["workers"].items()}
    for member, report in members.items():
        if (found := report["packages"]["paralign"]) != __version__:
            has = f"paralign {found}" if found else "no paralign"
            raise ParalignError(f"The Dask {member} has {has}. Install paralign {__version__} there.")
    if not versions["workers"]:
        logging.getLogger("paralign").info("Waiting for a worker to join the scheduler at %s.", address)


@contextmanager
def _losses_explained(client: Any, address: str) -> Iterator[None]:
    try:
        yield
    except distributed.KilledWorker as error:
        raise ParalignError(
            f"Several workers at {address} died on the same work, most likely for lack of memory. "
            "Give them more, or split the input."
        ) from error
    except Exception as error:
        if isinstance(error, CancelledError | distributed.comm.CommClosedError) or client.status != "running":
            raise ParalignError(f"Lost the Dask scheduler at {address}. Start it again.") from error
        raise


def _work(function: Callable[[Any], Any], item: bytes) -> Reply:
    return call(function, pickle.loads(item))
