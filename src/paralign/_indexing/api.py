"""The ``index`` function: bring an archive up to date with some sources."""

import datetime
import logging
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from functools import partial
from pathlib import Path

import msgspec

from paralign._archive.database import connected, is_archive_name
from paralign._archive.store import Store
from paralign._batch.line import LineRunner
from paralign._batch.source import RawLine, count_lines, read_lines
from paralign._checks import flag, whole_number
from paralign._errors import ParalignError
from paralign._files import guarded
from paralign._indexing.folders import File, files_of, holds_lines, is_saved_result, occasions
from paralign._indexing.jobs import FilesJob, Job, ObjectJob, Options, Outcome, given_date, run_job
from paralign._indexing.texts import LineTask
from paralign._indexing.writer import Writer
from paralign._parallel import ordered_map
from paralign._progress import progress
from paralign._readers.encodings import check_encoding
from paralign._readers.files import label, read_bytes
from paralign._results.base import Failure
from paralign._stopping import exit_if_stopped
from paralign._text.language import language_code

_log = logging.getLogger("paralign")


class Indexed(msgspec.Struct):
    """What a run of ``index`` did: the ids of documents, and each source that could not be read."""

    added: list[str] = msgspec.field(default_factory=list)
    replaced: list[str] = msgspec.field(default_factory=list)
    skipped: list[str] = msgspec.field(default_factory=list)
    failed: list[Failure] = msgspec.field(default_factory=list)

    def __str__(self) -> str:
        return ", ".join(f"{len(getattr(self, name)):,} {name}" for name in self.__struct_fields__)


@guarded()
def index(
    sources: str | Path | Iterable[str | Path],
    output: str | Path,
    *,
    batch: str | Path | None = None,
    date: datetime.date | str | None = None,
    media: str | None = None,
    lang: str | None = None,
    encoding: str | None = None,
    speaker_notes: bool = False,
    jobs: int = 1,
    scheduler: str | None = None,
) -> Indexed:
    """Add what is new to an archive, replace what has changed, and skip the rest.

    Args:
        sources: Paths of texts, folders, saved results and batches.
        output: The archive, which is made if there is none.
        batch: A further batch, whatever its name.
        date: The day of these texts. By default, one in a file's name, its folder's or its heading.
        media: Their recording, as a path or a URL, in which ``{id}`` and ``{stem}`` stand for a document's
            id with and without its ending. By default, a recording with the name of the text.
        lang: A language tag for all texts. Detected for each if not given.
        encoding: The encoding of text files. Detected if not given.
        speaker_notes: Read the speaker notes of slides too.
        jobs: The number of processes.
        scheduler: The address of a Dask scheduler, whose workers are used instead.

    Raises:
        ParalignError: The archive cannot be used, or there is nothing to index. A source that cannot be read
            only becomes a ``Failure``.
    """
    jobs, speaker_notes = whole_number("jobs", jobs), flag("speaker_notes", speaker_notes)
    if encoding:
        check_encoding(encoding)
    options = Options(lang and language_code(lang), encoding, speaker_notes, given_date("date", date), media)
    paths = [Path(sources)] if isinstance(sources, str | Path) else list(map(Path, sources))
    if scheduler is not None:  # Its workers have another working folder.
        paths = [path.absolute() for path in paths]
    plan, report = _Plan(paths, Path(batch) if batch else None, options), Indexed()
    with connected(Path(output), create=True) as connection, progress("Indexing", plan.total()) as advance:
        writer = Writer(Store(connection), Path(output), options)
        wanted = _wanted(plan.jobs(report), writer, report, advance)
        with closing(ordered_map(run_job, wanted, jobs=jobs, scheduler=scheduler)) as outcomes:
            for outcome in outcomes:
                exit_if_stopped()
                _record(outcome, writer, report)
                advance(1)
    return report


class _Plan:
    """The sources, sorted by how they are read. Lines are streamed, so a batch may be of any size."""

    def __init__(self, paths: list[Path], batch: Path | None, options: Options) -> None:
        for path in paths:
            if str(path) == "-" or is_archive_name(path):
                raise ParalignError(
                    f"Cannot index {label(path)}. Name texts or folders, a batch after --batch, "
                    "and the archive after -o."
                )
        files, self.options = files_of(paths), options
        self.lines = [file for file in files if holds_lines(file.path)]
        self.saved = [file for file in files if is_saved_result(file.path) and not holds_lines(file.path)]
        objects = {*self.lines, *self.saved}
        self.occasions = list(occasions([file for file in files if file not in objects]))
        self.lines += [File(batch, label(Path(batch.name)))] if batch else []
        if not any(file.path.exists() or str(file.path) == "-" for file in [*files, *self.lines]):
            names = ", ".join(label(path) for path in [*paths, batch] if path) or "nothing"
            raise ParalignError(f"Found no text to index in {names}. Name texts, folders or a batch.")

    def total(self) -> int | None:
        try:
            counts = [count_lines(file.path, ()) for file in self.lines]
        except ParalignError:  # Reading the file reports it.
            return None
        return None if None in counts else len(self.occasions) + len(self.saved) + sum(filter(None, counts))

    def jobs(self, report: Indexed) -> Iterator[Job]:
        yield from (FilesJob(occasion, self.options) for occasion in self.occasions)
        for files, objects_in in (self.saved, _whole), (self.lines, partial(read_lines, folders=())):
            for file in files:
                folders = file.path.parent.absolute(), Path.cwd()
                runner = LineRunner(LineTask(), self.options.lang, self.options.encoding, folders)
                try:
                    for raw in objects_in(file.path):
                        yield ObjectJob(file, raw, self.options, runner, is_piped=not file.path.is_file())
                except ParalignError as error:
                    _fail(report, file.name, str(error))


def _whole(path: Path) -> Iterator[RawLine]:
    yield RawLine(0, read_bytes(path))


def _wanted(
    jobs: Iterator[Job], writer: Writer, report: Indexed, advance: Callable[[int], None]
) -> Iterator[tuple[Job, str]]:
    """The jobs whose documents are new or have changed, each with its digest."""
    places: dict[str, str] = {}
    for job in jobs:
        origins, digest = job.origins, job.digest()
        if (id := origins[0].id) is not None and places.setdefault(id, job.place) != job.place:
            _fail(report, id, f"{job.place}: the id {id!r} is also that of {places[id]}. Give each its own.")
        elif unchanged := writer.unchanged(origins, digest):
            report.skipped += unchanged
        else:
            yield job, digest
            continue
        advance(1)


def _record(outcome: Outcome, writer: Writer, report: Indexed) -> None:
    for level, message in outcome.notices:
        if level >= logging.WARNING:  # Mere notices would flood the screen.
            _log.warning("%s: %s", outcome.place, message)
    for name, error in outcome.errors:
        _fail(report, name, error)
    for ids, replaced in writer.put(outcome):
        (report.replaced if replaced else report.added).extend(ids)


def _fail(report: Indexed, name: str, error: str) -> None:
    _log.warning("%s", error)
    report.failed.append(Failure(name, error))
