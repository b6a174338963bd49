"""From the texts of one occasion to results: notes are aligned with their text, and the rest is segmented."""

import logging
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from paralign._align.api import align
from paralign._readers.api import read_notes_and_transcript
from paralign._readers.speech.both import notes_and_transcript
from paralign._readers.together import in_language_of
from paralign._results.alignment import Alignment, Pin, Segmentation
from paralign._segment.api import segment
from paralign._text.document import Document
from paralign._text.terms import words

_COPY = 0.9  # A copy has no word of its own, and at least this share of the length.

_log = logging.getLogger("paralign")


def results_of(documents: Sequence[Document]) -> Iterator[tuple[Alignment | Segmentation, list[int]]]:
    """Each result, with the indices of the documents that it stands for: its own, then notes and copies."""
    left = sorted(range(len(documents)), key=lambda n: _precedence(documents[n]), reverse=True)
    while left:
        body = documents[first := left.pop(0)]
        copies = [n for n in left if _is_copy(documents[n], body)]
        for n in copies:
            _log.info("%s is the same text as %s, and is left out.", documents[n].name, body.name)
        result, notes = _with_notes(body, {n: documents[n] for n in left if n not in copies})
        left = [n for n in left if n not in (*notes, *copies)]
        yield result, [first, *notes, *copies]


def _with_notes(body: Document, others: dict[int, Document]) -> tuple[Alignment | Segmentation, list[int]]:
    """Notes that nothing links to the text are not its notes, and become a document of their own."""
    if notes_and_transcript(body):
        return align(*read_notes_and_transcript(body), guide=0), []
    for n, notes in others.items():
        is_short = len(notes.text) < len(body.text) / 2
        if not _is_timed(notes) and (is_short or (_is_speech(body) and not _is_speech(notes))):
            alignment = align(in_language_of(body, notes), body, guide=0)
            if alignment.links or any(claim.verdict == "supported" for claim in alignment.claims or []):
                return alignment, [n]
    return segment(body), []


def _is_timed(document: Document) -> bool:
    """Whether it is timed throughout. Show notes may give some times too."""
    return 2 * sum(bool(sentence.seconds) for sentence in document.sentences) > len(document)


def _has_speakers(document: Document) -> bool:
    return any(sentence.speaker for sentence in document.sentences)


def _is_speech(document: Document) -> bool:
    return _is_timed(document) or _has_speakers(document)


def _precedence(document: Document) -> tuple[bool, bool, int]:
    return _is_timed(document), _has_speakers(document), len(document.text)


def _is_copy(document: Document, body: Document) -> bool:
    """Transcribers write one text in several formats at once. A draft with other words is no copy."""
    own, theirs = (words(" ".join(one.sentence_texts).lower()) for one in (document, body))
    return {*own} <= {*theirs} and len(own) >= _COPY * len(theirs)


@dataclass(frozen=True)
class LineTask:
    """What becomes of the parts of one line of a batch."""

    pins: Sequence[Pin] = ()

    def with_pins(self, pins: Sequence[Pin]) -> "LineTask":
        return LineTask(pins)

    def __call__(self, documents: list[Document]) -> Alignment | Segmentation:
        return segment(documents[0]) if len(documents) == 1 else align(*documents, pins=self.pins or None)
