"""The loop over a batch."""

import hashlib
import io
import logging
import os
import pickle
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from paralign._batch.journal import open_journal
from paralign._batch.line import Answer, LineRunner, Task
from paralign._batch.source import RawLine, count_lines, read_lines
from paralign._errors import ParalignError
from paralign._files import check_writable, guarded, is_stream, write_errors, write_stdout
from paralign._parallel import ordered_map
from paralign._progress import progress
from paralign._readers.encodings import check_encoding
from paralign._readers.files import label
from paralign._stopping import exit_if_stopped
from paralign._text.language import language_code
from paralign._version import __version__

_log = logging.getLogger("paralign")


@guarded()
def run_task(
    task: Task,
    source: Path,
    output: Path | None,
    *,
    lang: str | None = None,
    encoding: str | None = None,
    jobs: int = 1,
    scheduler: str | None = None,
    resume: bool = False,
) -> int:
    """Run a picklable task on each line, and return how many failed. No ``output`` is standard output."""
    if output is not None:
        check_writable(output)
    if encoding:
        check_encoding(encoding)
    folders = source.parent.absolute(), Path.cwd()
    runner = LineRunner(task, lang and ",".join(map(language_code, lang.split(","))), encoding, folders)
    lines, total = read_lines(source, folders), count_lines(source, folders)
    batch = _Batch(runner, label(source), lines, total, jobs, scheduler)
    if output is not None and not is_stream(output):
        return batch.write_file(output, resume)
    if resume:
        raise ParalignError("Only a batch that goes to a file can be resumed. Add -o OUT.jsonl.")
    if output is None:
        return batch.run(lambda answer: write_stdout(answer.data + b"\n"))
    with write_errors(output), output.open("wb") as stream:
        return batch.run(lambda answer: stream.write(answer.data + b"\n"))


@dataclass(frozen=True)
class _Batch:
    runner: LineRunner
    name: str
    lines: Iterator[RawLine]
    total: int | None
    jobs: int
    scheduler: str | None

    def write_file(self, output: Path, resume: bool) -> int:
        with open_journal(output) as journal:
            if resume:
                journal.resume(
                    self._options_digest(), lambda: next(map(self.runner.digest, self.lines), None)
                )
                _log.info("Resuming %s with document %d.", output, journal.done + 1)
            else:
                journal.start(self._options_digest())
            try:
                self.run(journal.add, journal.done)
            except BaseException:
                if journal.done:
                    _log.info("Stopped after document %d; add --resume to go on from there.", journal.done)
                raise
        return journal.failed

    def run(self, write: Callable[[Answer], object], done: int = 0) -> int:
        """Answer the remaining lines, and return how many of them failed."""
        failed = 0
        answers = ordered_map(self.runner, self.lines, jobs=self.jobs, scheduler=self.scheduler)
        with closing(answers), progress("Documents", self.total) as advance:
            advance(done)
            for answer in answers:
                exit_if_stopped()
                write(answer)
                self._report(answer)
                failed += answer.error is not None
                advance(1)
        return failed

    def _report(self, answer: Answer) -> None:
        """Pass on warnings. Mere notices would flood the screen, and the signature records the choices."""
        warnings = [message for level, message in answer.notices if level >= logging.WARNING]
        for message in filter(None, [*warnings, answer.error]):
            _log.warning("%s, line %d: %s", self.name, answer.number, message)

    def _options_digest(self) -> str:
        pickler = pickle.Pickler(buffer := io.BytesIO())
        pickler.fast = True  # Equal values give equal bytes, whether or not they are the same object.
        weights = os.environ.get("PARALIGN_WEIGHTS")
        pickler.dump((__version__, weights, self.runner.task, self.runner.lang, self.runner.encoding))
        return hashlib.sha256(buffer.getvalue()).hexdigest()
