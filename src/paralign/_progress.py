"""Progress bars on standard error. The command line turns them on; the library is silent."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

bars_wanted = ContextVar("bars_wanted", default=False)


@contextmanager
def progress(label: str, total: int | None) -> Iterator[Callable[[int], None]]:
    """Yield a function that advances a bar by some steps. Only the outermost bar is drawn."""
    if not (bars_wanted.get() and sys.stderr.isatty()):
        yield lambda steps: None
        return

    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    token = bars_wanted.set(False)
    try:
        with Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
            task = bar.add_task(label, total=total)
            yield lambda steps: bar.advance(task, steps)
    finally:
        bars_wanted.reset(token)
