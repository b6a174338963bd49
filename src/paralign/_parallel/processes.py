"""Workers on this machine. loky starts them without running the caller's script again."""

import logging
import os
import pickle
import signal
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future
from contextlib import contextmanager
from dataclasses import dataclass
from multiprocessing import resource_tracker
from typing import Any

import cloudpickle
import loky

from paralign._errors import ParalignError
from paralign._parallel.remote import AHEAD_PER_WORKER, Reply, call, look_ahead
from paralign._parallel.threads import ONE_BLAS_THREAD

_function: Callable[[Any], Any]  # Set in each worker as it starts.


@dataclass
class _Ticket:
    item: Any
    reply: Future[Reply]


class _Pool:
    """Workers that all run one function, and that can be started afresh when one of them dies."""

    def __init__(self, function: Callable[[Any], Any], jobs: int) -> None:
        # As bytes, it is handed over at once, and the workers then import what it needs side by side.
        self._function, self._jobs = cloudpickle.dumps(function), jobs
        # The first worker that has to compile says so itself, as its reply would come too late.
        audible = logging.getLogger("paralign.kernels").isEnabledFor(logging.INFO)
        self._right_to_speak = loky.backend.get_context().Semaphore(int(audible))
        self._start()

    def _start(self) -> None:
        threads = {**ONE_BLAS_THREAD, "OMP_NUM_THREADS": str(max(1, loky.cpu_count() // self._jobs))}
        arguments = (self._function, os.getpid(), self._right_to_speak)
        self._executor = loky.ProcessPoolExecutor(
            self._jobs, initializer=_prepare_worker, initargs=arguments, env=threads
        )

    def submit(self, item: Any) -> Future[Reply]:
        try:
            with _ctrl_c_held():  # Submitting is what starts the workers.
                reply: Future[Reply] = self._executor.submit(_work, item)
        except BrokenExecutor as error:
            reply = Future()
            reply.set_exception(error)
        return reply

    def recover(self, first: _Ticket, waiting: Iterable[_Ticket]) -> None:
        """Redo the lost items. The first runs alone, so that a second death is known to be its doing."""
        logging.getLogger("paralign").warning("A worker process died; doing its work again.")
        self.stop()
        self._start()
        first.reply = self.submit(first.item)
        if _is_lost(first):
            raise ParalignError(
                "A worker process died twice on the same work, most likely for lack of memory. "
                "Free some memory, or split the input."
            )
        for ticket in filter(_is_lost, waiting):
            ticket.reply = self.submit(ticket.item)

    def stop(self) -> None:
        self._executor.shutdown(kill_workers=True)


def map_in_processes(
    function: Callable[[Any], Any], items: Iterable[Any], jobs: int
) -> Generator[Any, None, None]:
    """The ordered map on ``jobs`` new processes."""
    pool = _Pool(function, jobs)
    waiting: deque[_Ticket] = deque()
    tickets = (_Ticket(item, pool.submit(item)) for item in items)
    try:
        for ticket in look_ahead(tickets, waiting, lambda: jobs * AHEAD_PER_WORKER):
            if _is_lost(ticket):
                pool.recover(ticket, waiting)
            yield ticket.reply.result().open()
    finally:
        pool.stop()


@contextmanager
def _ctrl_c_held() -> Iterator[None]:
    """Hold Ctrl-C back. A process started meanwhile stays deaf to it, even while Python is loading."""
    if sys.platform == "win32":
        yield
        return
    resource_tracker.ensure_running()  # Starting it later would let the signal through again.
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _is_lost(ticket: _Ticket) -> bool:
    return isinstance(ticket.reply.exception(), BrokenExecutor)


def _prepare_worker(function: bytes, parent: int, right_to_speak: Any) -> None:
    global _function
    kernels = logging.getLogger("paralign.kernels")
    kernels.addFilter(lambda record: right_to_speak.acquire(False))
    kernels.addHandler(logging.StreamHandler())
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent answers Ctrl-C for all.
    threading.Thread(target=_exit_when_orphaned, args=(parent,), daemon=True).start()
    _function = pickle.loads(function)


def _exit_when_orphaned(parent: int) -> None:
    while os.getppid() == parent:
        time.sleep(0.2)
    os._exit(1)


def _work(item: Any) -> Reply:
    return call(_function, item)
