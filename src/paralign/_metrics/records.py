"""Gold and results, read into one lenient form so that other programs' output can be scored too."""

import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec

from paralign._errors import ParalignError
from paralign._limits import check_json_depth, parse_json
from paralign._results.base import FORMAT_VERSION, Result
from paralign._results.claims import Probability, Verdict
from paralign._results.saved import saved_objects

Records = str | Path | Result | Mapping[str, Any] | Iterable[Result | Mapping[str, Any]]

_Index = Annotated[int, msgspec.Meta(ge=0)]
_SHAPE = 'Gold and results have "parts", each with "segments", or "pairs", "groups" or "claims".'
_SENTENCE_SECONDS = 6  # About what a spoken sentence lasts.


class Segment(msgspec.Struct):
    start: _Index
    end: _Index
    topic: int | str | None = None
    confidence: Probability | None = None


class _Sentence(msgspec.Struct):
    seconds: tuple[float, float] | None = None


class Part(msgspec.Struct):
    segments: Annotated[list[Segment], msgspec.Meta(min_length=1)]
    sentences: list[_Sentence | str | list[Any] | float | None] | None = None
    given: bool = False
    seconds: list[float | None] | None = None

    @property
    def ends(self) -> list[int]:
        """Where each segment ends; the last is the number of sentences."""
        return [segment.end for segment in self.segments]

    def clock(self) -> list[float]:
        """When each sentence starts. One without a time starts with the last that has one."""
        spans = (
            sentence.seconds if isinstance(sentence, _Sentence) else None for sentence in self.sentences or []
        )
        starts = self.seconds or [span[0] if span else None for span in spans]
        if all(start is None for start in starts):
            return [_SENTENCE_SECONDS * n for n in range(self.ends[-1])]
        return list(accumulate(starts, lambda last, start: last if start is None else start, initial=0.0))[1:]


class _Evidence(msgspec.Struct):
    sentence: _Index
    part: _Index = 1


class Claim(msgspec.Struct):
    support: Probability
    verdict: Verdict
    evidence: list[_Evidence]
    start: _Index | None = None
    review: Literal["accepted", "rejected"] | None = None


class _Pair(msgspec.Struct):
    a: _Index
    b: _Index


class _Group(msgspec.Struct):
    a: list[_Index]
    b: list[_Index]


class Record(msgspec.Struct):
    """One document: its parts, pairs or claims, or the error that it ended in."""

    id: str | int | None = None
    format: str | None = None
    version: int = FORMAT_VERSION
    parts: list[Part] = []
    pairs: list[tuple[_Index, _Index] | _Pair] | None = None
    partial: list[tuple[_Index, _Index]] = []
    groups: list[_Group] | None = None
    beads: list[tuple[list[_Index], list[_Index]]] | None = None
    a: Any = None
    b: Any = None
    sentences: Any = None
    claims: list[Claim | str] | None = None
    source: list[str] | None = None
    evidence: list[list[_Index]] = []
    label: list[Literal["supported", "partial", "doubtful", "unsupported", "unknown"]] | None = None
    error: str | None = None

    @property
    def has_segments(self) -> bool:
        """Is it an alignment or a segmentation? The parts of citations are one segment each, by no choice."""
        return bool(self.parts) and self.format != "paralign.citations"

    @property
    def guide(self) -> int:
        """The part that its claims are in."""
        return next((n for n, part in enumerate(self.parts) if part.given and self.has_segments), 0)

    @property
    def is_ours(self) -> bool:
        """Did paralign write it?"""
        return (self.format or "").startswith("paralign.")

    @property
    def has_pairs(self) -> bool:
        """Does it have pairs, or groups that imply them?"""
        return self.pairs is not None or self.index_groups() is not None

    def index_groups(self) -> list[tuple[list[int], list[int]]] | None:
        """The sentences on each side of its beads or groups, if it has either."""
        if self.beads is not None or self.groups is None:
            return self.beads
        return [(group.a, group.b) for group in self.groups]

    def index_pairs(self) -> set[tuple[int, int]]:
        """Full and partial pairs together."""
        if self.pairs is None:
            return {(i, j) for a, b in self.index_groups() or [] for i in a for j in b}
        listed = [*self.pairs, *self.partial]
        return {(pair.a, pair.b) if isinstance(pair, _Pair) else pair for pair in listed}


@dataclass(frozen=True)
class Placed:
    """A record, and what messages call it."""

    place: str
    record: Record


def read_records(source: Records, role: str) -> list[Placed]:
    """The checked records of a file or of objects. ``role`` names the latter in messages."""
    records = [Placed(place, _decode(text, place)) for place, text in _json_texts(source, role)]
    if not records:
        raise ParalignError(f"There are no documents in {role}. Give at least one.")
    return records


def _json_texts(source: Records, role: str) -> Iterator[tuple[str, str | bytes]]:
    if isinstance(source, str | os.PathLike):
        for place, text in saved_objects(Path(source)):
            if text.lstrip().startswith("["):
                yield from _json_texts(parse_json(text, place), place)
            else:
                yield place, text
    elif isinstance(source, Result | Mapping):
        yield role, _encode(source, role)
    elif isinstance(source, Iterable):
        for number, item in enumerate(source, 1):
            yield f"{role}, item {number}", _encode(item, role)
    else:
        raise ParalignError(f"Cannot read {role}: give a path, a result, a dictionary or a list of these.")


def _encode(item: object, role: str) -> bytes:
    try:
        return msgspec.json.encode(dict(item) if isinstance(item, Mapping) else item)
    except TypeError as error:
        raise ParalignError(f"Cannot read {role}: {error}. Use plain numbers, strings and lists.") from error


def _decode(text: str | bytes, place: str) -> Record:
    check_json_depth(text, place)
    try:
        record = msgspec.json.decode(text, type=Record, strict=False)  # Data frames write 3 as 3.0.
    except msgspec.DecodeError as error:
        raise ParalignError(f"Cannot score {place}: {error}. {_SHAPE}") from error
    if record.is_ours and record.version > FORMAT_VERSION:
        raise ParalignError(f"{place} was written by a newer release. Upgrade paralign.")
    if not record.parts and not record.has_pairs and record.claims is None and record.error is None:
        raise ParalignError(f"Cannot score {place}. {_SHAPE}")
    for number, part in enumerate(record.parts, 1):
        _check_tiling(part, f"part {number} of {place}")
    if any(isinstance(claim, str) for claim in record.claims or []):
        _check_evidence(record, place)
    return record


def _check_evidence(record: Record, place: str) -> None:
    size = len(record.claims or [])
    if len(record.evidence) != size or len(record.label or record.evidence) != size:
        raise ParalignError(
            f'{place} has {size} claims, so "evidence" needs {size} lists of sentences, '
            f'and "label", if it is there, {size} labels.'
        )
    last = max((sentence for sentences in record.evidence for sentence in sentences), default=-1)
    if record.source is not None and last >= len(record.source):
        raise ParalignError(
            f"{place} cites sentence {last} of a source that has {len(record.source)}. Count from 0."
        )


def _check_tiling(part: Part, place: str) -> None:
    rule = "Segments must cover the sentences in order, as half-open ranges that count from 0."
    reached = 0
    for segment in part.segments:
        if segment.start != reached or segment.end <= segment.start:
            raise ParalignError(
                f"In {place}, the segment [{segment.start}, {segment.end}) should start at {reached} "
                f"and end later. {rule}"
            )
        reached = segment.end
    if part.seconds is not None and reached != len(part.seconds):
        raise ParalignError(
            f'In {place}, "seconds" has {len(part.seconds)} times for {reached} sentences. Give one for each.'
        )
    if part.sentences is not None and reached != len(part.sentences):
        raise ParalignError(
            f"In {place}, the segments end at {reached} but there are {len(part.sentences)} sentences. {rule}"
        )
