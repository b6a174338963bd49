"""One line of a batch: from its bytes to the bytes of its result, or of its error."""

import hashlib
import traceback
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol, runtime_checkable

import msgspec

from paralign._batch.source import RawLine
from paralign._errors import MissingModelError, ParalignError
from paralign._limits import check_part_count, parse_json
from paralign._notices import collected_notices
from paralign._readers.api import Source, read, read_text_part
from paralign._results.alignment import Pin
from paralign._results.base import Result
from paralign._results.saved import to_json
from paralign._text.document import Document

Task = Callable[[list[Document]], Result]


@runtime_checkable
class _TakesPins(Protocol):
    def with_pins(self, pins: Sequence[Pin]) -> Task: ...


class _Range(msgspec.Struct):
    start: int
    end: int


class _Part(msgspec.Struct):
    name: str | None = None
    lang: str | None = None
    sentences: list[str] | None = None
    text: str | None = None
    path: str | None = None
    segments: list[_Range] | None = None
    n_segments: int | None = None
    speakers: list[str | None] | None = None
    seconds: list[float | None] | None = None


class _Identified(msgspec.Struct, kw_only=True):
    id: str | int | None = None


class _Line(_Identified):
    parts: list[_Part]
    lang: str | None = None
    langs: list[str | None] | None = None
    pins: list[Pin] | None = None


@dataclass(frozen=True)
class Answer:
    """The output line for an input line, without its newline, and what the user should hear about it."""

    number: int
    digest: str
    data: bytes
    error: str | None
    notices: list[tuple[int, str]]


@dataclass(frozen=True)
class LineRunner:
    """A task with the options for reading. ``folders`` are where a relative path is looked for, in turn."""

    task: Task
    lang: str | None
    encoding: str | None
    folders: tuple[Path, ...]

    def __call__(self, raw: RawLine) -> Answer:
        digest, error = self.digest(raw), None
        with collected_notices() as notices:
            try:
                data = to_json(self.solve(raw))
            except MissingModelError:
                raise
            except Exception as failure:  # Even a fault of ours should cost only this line.
                error = explain(failure)
                data = msgspec.json.encode({"id": _salvage_id(raw), "error": f"Line {raw.number}: {error}"})
        return Answer(raw.number, digest, data, error, notices)

    def digest(self, raw: RawLine) -> str:
        """A hash of all that the line's answer depends on: its number, its bytes and the files it names."""
        digest = hashlib.sha256(b"%d %b" % (raw.number, raw.data))
        with suppress(ValueError, OSError):
            for path in (self.locate(part.path) for part in _parse(raw).parts if part.path):
                if path.is_file():
                    with path.open("rb") as file:
                        digest.update(hashlib.file_digest(file, "sha256").digest())
        return digest.hexdigest()

    def solve(self, raw: RawLine) -> Result:
        """The line's result, or an error."""
        line = _parse(raw)
        parts = zip(line.parts, _langs(line, self.lang), strict=True)
        documents = [self._read(part, number, lang) for number, (part, lang) in enumerate(parts, 1)]
        task = self.task.with_pins(line.pins or ()) if isinstance(self.task, _TakesPins) else self.task
        return msgspec.structs.replace(task(documents), id=line.id)

    def _read(self, part: _Part, number: int, lang: str | None) -> Document:
        path = None if part.path is None else self.locate(part.path)
        sources: list[Source] = [source for source in (part.sentences, part.text, path) if source is not None]
        if len(sources) != 1:
            raise ParalignError(f'Part {number} needs exactly one of "sentences", "text" and "path".')
        name, lang = part.name or (None if path else f"part{number}"), part.lang or lang
        return read(
            sources[0] if part.text is None else read_text_part(part.text, str(name), lang),
            name=name,
            lang=lang,
            encoding=self.encoding,
            segments=None if part.segments is None else [(given.start, given.end) for given in part.segments],
            n_segments=part.n_segments,
            speakers=part.speakers,
            seconds=part.seconds,
        )

    def locate(self, name: str) -> Path:
        """The file that a line means by a path."""
        candidates = [folder / name for folder in self.folders]
        return next(filter(Path.exists, candidates), candidates[0])


def _parse(raw: RawLine) -> _Line:
    line: _Line = parse_json(raw.data, "This line", _Line, strict=False)  # Data frames write 3 as 3.0.
    if not line.parts:
        raise ParalignError('"parts" is empty. Give each text as a part, such as {"text": "…"}.')
    check_part_count(len(line.parts))
    return line


def _langs(line: _Line, default: str | None) -> list[str | None]:
    """The language of each part that names none itself. ``de,fr`` gives one for each."""
    tags: list[str | None] = line.langs or [*(line.lang or default or "").split(",")]
    if len(tags) not in (1, len(line.parts)):
        raise ParalignError(
            f"There are {len(tags)} languages for {len(line.parts)} parts. Give one, or one for each part."
        )
    return [tag or None for tag in tags] * (len(line.parts) // len(tags))


def _salvage_id(raw: RawLine) -> str | int | None:
    try:
        line: _Identified = parse_json(raw.data, "This line", _Identified)
    except ParalignError:
        return None
    return line.id


def explain(failure: Exception) -> str:
    """Why a document has no result, for the user."""
    if isinstance(failure, ParalignError):
        return str(failure)
    if isinstance(failure, MemoryError):
        return "Out of memory. Free some, or split the document."
    origin = traceback.extract_tb(failure.__traceback__)[-1]
    place = f"{Path(origin.filename).name}:{origin.lineno}"
    return f"A fault in paralign stopped this document: {failure!r} at {place}. Please report it."
