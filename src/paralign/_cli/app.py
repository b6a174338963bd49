"""The ``paralign`` command: its subcommands, and how each kind of ending becomes an exit status."""

import gc
import logging
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Annotated, NoReturn

import typer

from paralign._cli import (
    align,
    augment,
    cite,
    evaluate,
    export,
    index,
    learn,
    pairs,
    paraphrase,
    read,
    search,
    segment,
    templates,
)
from paralign._cli.messages import show_messages
from paralign._errors import ParalignError
from paralign._files import guarded
from paralign._parallel.threads import ONE_BLAS_THREAD
from paralign._progress import bars_wanted
from paralign._stopping import exit_if_stopped, stop_on_signals
from paralign._version import __version__

_BAD_INPUT = 2
_PIPE_CLOSED = 141  # As if ended by SIGPIPE.


@contextmanager
def _quiet_when_unread() -> Iterator[None]:
    """Stop without a word when the reader of a pipe has had enough, as ``head`` does."""
    try:
        yield
        sys.stdout.flush()
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Python flushes again at exit.
        raise typer.Exit(_PIPE_CLOSED) from None


app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)


def register(name: str, command: Callable[..., None]) -> None:
    """Add a subcommand."""
    app.command(name)(guarded()(_quiet_when_unread()(command)))


for _module in (
    *(cite, align, segment, read, index, search),
    *(pairs, templates, learn, paraphrase, augment, evaluate, export),
):
    register(_module.__name__.rpartition(".")[2], _module.command)


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"paralign {__version__}")
        raise typer.Exit


@app.callback()
def _root(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Find what corresponds in related texts, without labels."""


def main() -> None:
    """Run the command line, and exit. typer itself answers bad usage with status 2."""
    for name, value in ONE_BLAS_THREAD.items():
        os.environ.setdefault(name, value)
    gc.set_threshold(50_000)  # Words and sentences are many, and form no cycles.
    _stand_in_for_closed_streams()
    stop_on_signals()
    show_messages()
    bars_wanted.set(True)
    try:
        app(prog_name="paralign")
    except ParalignError as error:
        _fail(str(error))
    except MemoryError:
        _fail("Out of memory. Free some, or split the input.")
    finally:
        exit_if_stopped()
        gc.freeze()  # Or the exit spends a third of a second on collecting the libraries' objects.


def _stand_in_for_closed_streams() -> None:
    """Python leaves a closed stream None, and ``print`` would then mix messages into the results."""
    for name, mode in ("stdin", "r"), ("stdout", "w"), ("stderr", "w"):
        if getattr(sys, name) is None:
            setattr(sys, name, os.fdopen(os.open(os.devnull, os.O_RDWR), mode))


def _fail(message: str) -> NoReturn:
    logging.getLogger("paralign").error("%s", message)
    sys.exit(_BAD_INPUT)
