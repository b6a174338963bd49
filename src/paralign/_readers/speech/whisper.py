"""The JSON that Whisper and its ports write."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Annotated

from msgspec import Meta, Struct, field

from paralign._errors import ParalignError
from paralign._limits import parse_json
from paralign._readers.draft import Draft
from paralign._readers.extracts import Extract, tidy
from paralign._readers.speech.cues import join_cues
from paralign._text.wrapping import ends_sentence

_Time = Annotated[float, Meta(ge=0, le=1e12)]


class _Word(Struct):
    word: str = ""
    start: _Time | None = None
    end: _Time | None = None


class _Milliseconds(Struct):
    start: _Time = field(name="from")
    end: _Time = field(name="to")


class _Segment(Struct):
    """Times are ``start`` and ``end``; whisper.cpp has ``offsets``, and Transformers ``timestamp``."""

    text: str
    start: _Time | None = None
    end: _Time | None = None
    offsets: _Milliseconds | None = None
    timestamp: tuple[_Time | None, _Time | None] | None = None
    speaker: str | int | None = None
    words: list[_Word] | None = None


class _Transcript(Struct):
    segments: list[_Segment] | None = None
    transcription: list[_Segment] | None = None
    chunks: list[_Segment] | None = None
    text: str | None = None


def parse(text: str, where: str) -> Draft:
    """The speech in a transcript, timed by the word where the file has that."""
    found = parse_json(_without_nan(text), where, _Transcript | list[_Segment], strict=False)
    segments = found if isinstance(found, list) else found.segments or found.transcription or found.chunks
    if not segments and isinstance(found, _Transcript):
        if found.text is None:
            raise ParalignError(
                f'{where} is JSON, but has no "segments" with "start", "end" and "text". '
                "Give a transcript as Whisper writes it, or captions or text."
            )
        segments = [_Segment(found.text)]
    return join_cues([cue for segment in segments for cue in _cues(segment)])


def _without_nan(text: str) -> str:
    """Python writes NaN and Infinity for some scores, though JSON has neither."""
    return re.sub(r'(?<=[^\\]":) ?(?:NaN|-?Infinity)(?=\s*[,}])', "null", text)


def _cues(segment: _Segment) -> Iterator[Extract]:
    start, end = segment.timestamp or (segment.start, segment.end)
    if segment.offsets:
        start, end = segment.offsets.start / 1000, segment.offsets.end / 1000
    seconds = None if start is None else (start, max(start, end or start))
    speaker = None if segment.speaker is None else tidy(str(segment.speaker)) or None
    cue = Extract(tidy(segment.text), after=" ", seconds=seconds, speaker=speaker)
    yield from _by_sentence(cue, segment.words or [])


def _by_sentence(cue: Extract, words: list[_Word]) -> Iterator[Extract]:
    """A cue cut after each word that ends a sentence, where that word and the next have times."""
    position = 0
    for word, following in pairwise(words):
        spoken = tidy(word.word)
        found = cue.text.find(spoken, position)
        if found < 0:
            break
        position = found + len(spoken)
        timed = cue.seconds and word.end is not None and following.start is not None
        if cue.seconds and timed and ends_sentence(spoken) and cue.text[position : position + 1] == " ":
            start, end = cue.seconds
            until = min(max(word.end or 0, start), end)
            yield cue._replace(text=cue.text[:position], seconds=(start, until))
            since = min(max(following.start or 0, until), end)
            cue, position = cue._replace(text=cue.text[position + 1 :], seconds=(since, end)), 0
    yield cue
