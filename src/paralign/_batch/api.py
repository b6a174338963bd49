"""The ``run_batch`` function: what ``--batch`` does, for a Python program."""

from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from paralign._batch.run import run_task
from paralign._errors import ParalignError
from paralign._files import guarded

_TASKS = {
    "cite": "_claims",
    "align": "_align",
    "segment": "_segment",
    "pairs": "_pairs",
}  # The packages with a batch_task.


@guarded()
def run_batch(
    command: str,
    source: str | Path,
    output: str | Path,
    *,
    lang: str | None = None,
    encoding: str | None = None,
    jobs: int = 1,
    scheduler: str | None = None,
    resume: bool = False,
    **options: Any,
) -> int:
    """Run a command on each line of a JSON Lines file, and return the number of lines that failed.

    Args:
        command: The name of a command that takes ``--batch``, such as ``"align"``.
        source: The batch: a document on each line.
        output: The file to write, with a result or an error on each line. ``load_batch`` reads it.
        lang: A language tag for the lines that have none, or one for each part, as in ``de,fr``.
        encoding: The encoding of the text files that the lines name.
        jobs: The number of processes.
        scheduler: The address of a Dask scheduler, whose workers are used instead.
        resume: Go on from where an earlier run was interrupted.
        options: The other keyword arguments of the command's function, such as ``granularity``.

    Raises:
        ParalignError: The batch cannot start or go on. A bad line only becomes a ``Failure``.
    """
    if command not in _TASKS:
        raise ParalignError(f"There is no batch of {command!r}; choose one of {', '.join(sorted(_TASKS))}.")
    source, output = Path(source), Path(output)
    task = resolve_name(f"paralign.{_TASKS[command]}.api:batch_task")(**options)
    return run_task(
        task, source, output, lang=lang, encoding=encoding, jobs=jobs, scheduler=scheduler, resume=resume
    )
