"""A text as an archive holds it. Entries are made in the workers, so that the one writer only inserts."""

import datetime
import zlib
from dataclasses import dataclass, replace
from typing import TypeVar

import msgspec

from paralign._archive.keys import speaker_keys, text_keys
from paralign._render.claims import Checklist
from paralign._render.outline import Outline
from paralign._render.passages import Passage
from paralign._results.alignment import Alignment, Citations, Segmentation

Texts = Alignment | Citations | Segmentation
_Shape = TypeVar("_Shape")

BLOCK = 16  # Sentences that are stored together: enough to compress, and few to read for one hit.


class Line(msgspec.Struct, array_like=True, omit_defaults=True):
    """A sentence as it is shown. ``note`` has the notes that are about it, and any person's title."""

    text: str
    speaker: str | None = None
    seconds: tuple[float, float] | None = None
    chapter: str | None = None
    page: int | None = None
    note: str | None = None

    @property
    def searched(self) -> str:
        return f"{self.text} {self.note}" if self.note else self.text


class ArchivedDocument(msgspec.Struct, frozen=True):
    """A text in an archive.

    ``source`` is the file that it came from, if any. That and ``recording``, unless it is a URL, are
    relative to the archive's folder. ``notes`` is the name of the notes that it was aligned with.
    """

    id: str
    lang: str
    sentences: int
    seconds: float | None = None
    speakers: tuple[str, ...] = ()
    date: datetime.date | None = None
    recording: str | None = None
    notes: str | None = None
    source: str | None = None


@dataclass(frozen=True)
class Entry:
    """``part`` is the text's index in ``result``. ``keys`` has a string for each sentence."""

    document: ArchivedDocument
    part: int
    result: bytes
    blocks: list[bytes]
    keys: list[str]

    def described(self, **fields: object) -> "Entry":
        """The same entry, with some of its document's fields changed."""
        return replace(self, document=msgspec.structs.replace(self.document, **fields))


def packed(value: object) -> bytes:
    return zlib.compress(msgspec.json.encode(value))


def unpacked(data: bytes, shape: type[_Shape]) -> _Shape:
    return msgspec.json.decode(zlib.decompress(data), type=shape)


def entries_of(result: Texts, id: str) -> list[Entry]:
    """An entry for each part that is no guide. Where there are several, their names follow the id."""
    outline = Outline(result)
    indices = range(len(result.parts))
    bodies = [n for n in indices if not outline.guides[n] or isinstance(result, Segmentation)]
    notes = next((outline.names[n] for n in indices if n not in bodies), None)
    are_distinct = len({outline.names[n] for n in bodies}) == len(bodies)
    saved, entries = packed(result), []
    for index in bodies:
        lines, lang = lines_of(outline, index), result.parts[index].lang
        document = ArchivedDocument(
            f"{id}/{outline.names[index] if are_distinct else index + 1}" if len(bodies) > 1 else id,
            lang,
            len(lines),
            max((line.seconds[1] for line in lines if line.seconds), default=None),
            tuple(dict.fromkeys(line.speaker for line in lines if line.speaker)),
            notes=notes,
        )
        blocks = [packed(lines[start : start + BLOCK]) for start in range(0, len(lines), BLOCK)]
        entries.append(Entry(document, index, saved, blocks, [_keys(line, lang) for line in lines]))
    return entries


def _keys(line: Line, lang: str) -> str:
    keys = [*text_keys(line.searched, lang), *(speaker_keys(line.speaker) if line.speaker else ())]
    return " ".join(dict.fromkeys(keys))


def lines_of(outline: Outline, part: int) -> list[Line]:
    """The sentences of one part."""
    notes, lines = _notes(outline, part), []
    for passage in outline.passages[part]:
        is_named = passage.topic or passage.own_title
        chapter = passage.title if is_named else None
        lines += [
            Line(
                quote.text,
                quote.speaker or None,
                quote.sentence.seconds,
                chapter,
                quote.sentence.page,
                " ".join(notes.get(quote.index, ())) or None,
            )
            for quote in passage.quotes
        ]
    return lines


def _notes(outline: Outline, part: int) -> dict[int, list[str]]:
    """The sentences of the notes, by the sentence of the part that each is about.

    A claim is about its best evidence. The rest of a piece is about what sums up the stretch linked to it.
    """
    notes: dict[int, list[str]] = {}
    placed = set()
    for check in Checklist(outline).checks:
        best = next((quote for quote in check.evidence if quote.part_index == part), None)
        if best and check.best:
            notes.setdefault(best.index, []).append(check.text)
            placed.update(check.quotes)
    for passage in outline.passages[part]:
        pieces = passage.topic.guide_passages if passage.topic and outline.is_alignment else []
        rest = [quote for piece in pieces for quote in outline.from_title(piece) if quote not in placed]
        placed.update(rest)
        titles = filter(None, (each.own_title for each in (passage, *passage.sections)))
        unsaid = [title for title in titles if _is_unsaid(title, passage)]
        if texts := [*dict.fromkeys([*unsaid, *(quote.text for quote in rest)])]:
            notes.setdefault(_summing_up(passage), []).extend(texts)
    return notes


def _is_unsaid(title: str, passage: Passage) -> bool:
    """The segmenter's titles are phrases of the text, and would count twice."""
    lang = passage.part.lang
    return not {*text_keys(title, lang)} <= {*text_keys(passage.text, lang)}


def _summing_up(passage: Passage) -> int:
    summary = passage.topic.summary if passage.topic else []
    return next((quote.index for quote in summary if quote in passage.quotes), passage.segment.start)
