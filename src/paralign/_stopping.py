"""Ctrl-C and SIGTERM for the command line.

Both leave by way of an exception, so that workers stop and scratch files go. Compiled code may swallow
that exception, turn it into another, or run on for minutes before Python can raise it. So the signal is
also remembered, and a thread ends the process if nothing else has.
"""

import os
import signal
import socket
import sys
import threading
import time
from types import FrameType

_GRACE_SECONDS = 3
_SHOW_CURSOR = b"\x1b[?25h\n"

_received: list[int] = []


def stop_on_signals() -> None:
    """Take over both signals, unless the caller of the program had them ignored."""
    for number in (signal.SIGINT, signal.SIGTERM):
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, _stop)
    heard, told = socket.socketpair()
    told.setblocking(False)
    signal.set_wakeup_fd(told.detach())
    threading.Thread(target=_exit_after_grace, args=(heard,), daemon=True).start()


def exit_if_stopped() -> None:
    """Exit if a signal has come. What was computed or raised since then cannot be trusted."""
    if _received:
        sys.exit(128 + _received[0])


def _stop(number: int, frame: FrameType | None) -> None:
    sys.unraisablehook = lambda swallowed: None
    _received.append(number)
    exit_if_stopped()


def _exit_after_grace(heard: socket.socket) -> None:
    while (number := heard.recv(1)[0]) not in (signal.SIGINT, signal.SIGTERM):
        pass
    time.sleep(_GRACE_SECONDS)
    if os.isatty(2):
        os.write(2, _SHOW_CURSOR)  # A progress bar hides it.
    os._exit(128 + number)
