"""The units of indexing: an occasion's files, or one JSON object. A worker does each."""

import datetime
import hashlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

import msgspec

from paralign._archive.entries import Entry, Texts, entries_of
from paralign._batch.line import LineRunner, explain
from paralign._batch.source import RawLine
from paralign._errors import MissingModelError, ParalignError
from paralign._indexing.dates import date_in_names, date_in_opening
from paralign._indexing.folders import File, Occasion
from paralign._indexing.texts import results_of
from paralign._limits import parse_json
from paralign._notices import collected_notices
from paralign._readers.api import read
from paralign._readers.files import label
from paralign._render.media import is_web_address
from paralign._results.saved import from_json, kind_of
from paralign._text.document import Document

_FOLDERS = 3  # A date may be spread over so many, as in 2024/03/04.


@dataclass(frozen=True)
class Options:
    """What the user said of all sources."""

    lang: str | None = None
    encoding: str | None = None
    speaker_notes: bool = False
    date: datetime.date | None = None
    media: str | None = None

    @property
    def digest(self) -> str:
        """Empty if nothing was said."""
        return "" if self == Options() else hashlib.sha256(msgspec.json.encode(self)).hexdigest()


@dataclass(frozen=True)
class Origin:
    """What makes a later source the same document: the id that it was given, or else its file and line."""

    path: Path | None = None
    line: int | None = None
    id: str | None = None


@dataclass(frozen=True)
class Made:
    """The entries of one result. They replace what came from any of ``origins``, and have the first."""

    origins: list[Origin]
    entries: list[Entry]


@dataclass(frozen=True)
class Outcome:
    """``errors`` has the name of each source that failed, and why. Recordings' paths are still as found."""

    place: str
    digest: str
    made: list[Made] = field(default_factory=list)
    errors: list[tuple[str, str]] = field(default_factory=list)
    notices: list[tuple[int, str]] = field(default_factory=list)


class _Header(msgspec.Struct):
    """What an object says of itself, be it a line of a batch or a result."""

    id: str | int | None = None
    date: str | None = None
    media: str | None = None
    format: object = None
    error: object = None
    parts: msgspec.Raw = msgspec.Raw()


@dataclass(frozen=True)
class FilesJob:
    occasion: Occasion
    options: Options

    @property
    def place(self) -> str:
        return label(self.occasion.files[0].path)

    @property
    def origins(self) -> list[Origin]:
        return [Origin(file.path) for file in self.occasion.files]

    def digest(self) -> str:
        recording = self.occasion.recording
        digest = hashlib.sha256(ascii(recording and recording.name).encode())
        for file in sorted(self.occasion.files, key=lambda file: file.path.name):
            digest.update(ascii(file.path.name).encode())
            with suppress(OSError), file.path.open("rb") as stream:  # Reading it reports any fault.
                digest.update(hashlib.file_digest(stream, "sha256").digest())
        return digest.hexdigest()

    def make(self, errors: list[tuple[str, str]]) -> Iterator[Made]:
        files, documents = [], []
        for file in self.occasion.files:
            try:
                documents.append(self._read(file))
                files.append(file)
            except ParalignError as error:
                errors.append((file.name, str(error)))
        recording = str(self.occasion.recording) if self.occasion.recording else None
        for result, used in results_of(documents):
            own = [files[n] for n in used]
            date = self.options.date or _date_of(result, [file.path for file in own])
            yield Made([Origin(file.path) for file in own], _described(result, own[0].name, date, recording))
            recording = None  # It is that of the first, which has the best claim to be a transcript.

    def _read(self, file: File) -> Document:
        given = self.options
        return read(file.path, lang=given.lang, encoding=given.encoding, speaker_notes=given.speaker_notes)


@dataclass(frozen=True)
class ObjectJob:
    """A line of a batch, or a saved result. Line 0 is a whole file."""

    file: File
    raw: RawLine
    options: Options
    runner: LineRunner
    is_piped: bool

    @property
    def place(self) -> str:
        return label(self.file.path) + (f", line {self.raw.number}" if self.raw.number else "")

    @property
    def origins(self) -> list[Origin]:
        with suppress(ParalignError):  # Making it reports any fault.
            if (id := self._header().id) is not None:
                return [Origin(self._path, id=str(id))]
        if self._path is None:  # What comes through a pipe has nothing but its content to go by.
            return [Origin(id=hashlib.sha256(self.raw.data).hexdigest()[:12])]
        return [Origin(self._path, self.raw.number or None)]

    @property
    def _path(self) -> Path | None:
        return None if self.is_piped else self.file.path

    def _header(self) -> _Header:
        header: _Header = parse_json(self.raw.data, "This", _Header)
        return header

    def digest(self) -> str:
        return self.runner.digest(replace(self.raw, number=0))

    def make(self, errors: list[tuple[str, str]]) -> Iterator[Made]:
        header, [origin] = self._header(), self.origins
        if header.format is None and (header.parts or header.error is None):
            result = self.runner.solve(self.raw)
        else:
            result = from_json(self.raw.data.decode(errors="replace"), "This")
        if not isinstance(result, Texts):
            raise ParalignError(
                f"This is of the kind {kind_of(type(result))}. Give results of segment, align or cite."
            )
        date = given_date("date", header.date) or self.options.date or date_in_names([origin.id or ""])
        date = date or _date_of(result, [] if self.raw.number else [self.file.path])
        media = header.media
        if media and not is_web_address(media):
            media = str(self.runner.locate(media))
        name = self.file.name + (f":{origin.line}" if origin.line else "")
        yield Made([origin], _described(result, name if origin.id is None else origin.id, date, media))


Job = FilesJob | ObjectJob


def run_job(hashed: tuple[Job, str]) -> Outcome:
    """Even a fault of ours should cost only this job."""
    job, digest = hashed
    errors: list[tuple[str, str]] = []
    made: list[Made] = []
    with collected_notices() as notices:
        try:
            made += job.make(errors)
        except MissingModelError:
            raise
        except Exception as failure:
            errors.append((job.origins[0].id or job.place, f"{job.place}: {explain(failure)}"))
    return Outcome(job.place, "" if errors else digest, made, errors, notices)


def given_date(name: str, value: object) -> datetime.date | None:
    """A day, from a date or from its ISO spelling, which may go on to a time."""
    if value is None:
        return None
    try:
        return datetime.datetime.fromisoformat(str(value)).date()
    except ValueError:
        raise ParalignError(
            f"{name} is {value!r}; give a day as year-month-day, such as 2024-03-01."
        ) from None


def _date_of(result: Texts, paths: list[Path]) -> datetime.date | None:
    """The most particular source comes first: a folder may be named for the day of its export."""
    named = date_in_names([*(path.name for path in paths), *(part.name for part in result.parts)])
    opened = next(filter(None, map(date_in_opening, result.parts)), None)
    folders = ("/".join(path.absolute().parts[-1 - n : -1]) for n in (1, _FOLDERS) for path in paths)
    return named or opened or date_in_names(folders)


def _described(result: Texts, id: str, date: datetime.date | None, recording: str | None) -> list[Entry]:
    entries = entries_of(result, id)
    timed = next((entry for entry in entries if entry.document.seconds), entries[0])
    return [entry.described(date=date, recording=recording if entry is timed else None) for entry in entries]
