"""Transcripts whose lines open with ``Name:`` or ``[12:34]``, in text, Word, HTML or PDF files alike."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from paralign._readers.draft import Draft
from paralign._readers.extracts import NEW_PASSAGE, NEW_RUN, Extract, tidy
from paralign._readers.speech.cues import STAMP, join_cues, seconds, share_time
from paralign._readers.speech.speakers import COLON, NAME, speakers_among
from paralign._text.wrapping import ends_sentence, line_spans, width

_TIME = (
    rf"(?P<bracket>[\[(])?(?P<start>{STAMP})(?: ?(?:-->|[-–]) ?(?P<end>{STAMP}))?(?(bracket)[\])]|(?![\w:]))"
)
_NAME = rf"[*_]*\[?(?P<name>{NAME})\]?[*_]*"
_PREFIXES = [
    re.compile(pattern)
    for pattern in (
        rf"[*_]*{_TIME}[*_]*(?: [-–|])? ?{_NAME} ?{COLON}[*_]*",
        rf"{_NAME} ?{_TIME}[*_]* ?(?:{COLON}[*_]*|$)",
        rf"{_NAME} ?{COLON}[*_]*(?: ?(?=[\[(]){_TIME})?",
        rf"[*_]*{_TIME}[*_]*(?::| [-–|](?= ))?",
    )
]
_COLUMNS_PER_SECOND = 15
_LONGEST_PREAMBLE, _FEWEST_LABELS = 0.4, 0.2  # As shares of the text, and of its lines.
_PARAGRAPH_CHARS = 250


class _Prefix(NamedTuple):
    length: int
    name: str | None
    start: float | None
    end: float | None
    bracketed: bool


def as_transcript(draft: Draft) -> Draft:
    """The draft with its labels turned into times and speakers; or as it is, if it is no transcript."""
    if _FEWEST_LABELS * sum(len(passage.runs) for passage in draft.passages) > _count_colons(draft.prose):
        return draft
    lines = list(_lines(draft))
    found = [[] if line.kind == "item" else _prefixes(line.text) for line in lines]
    if not any(found):
        return draft
    names = speakers_among(prefixes[0].name for prefixes in found if prefixes and prefixes[0].name)
    timed = _are_times([prefixes[0] for prefixes in found if prefixes and prefixes[0].start is not None])
    if not _are_speakers(names, timed):
        names.clear()
    chosen = [_choose(prefixes, names, timed) for prefixes in found]
    if not _labels_most(lines, chosen):
        return draft
    return join_cues(list(_cues(lines, chosen)))


def _count_colons(text: str) -> int:
    return text.count(":") + text.count("：")


def _lines(draft: Draft) -> Iterator[Extract]:
    for runs, kind, level in draft.passages:
        after = NEW_PASSAGE
        for run in runs:
            for start, end in line_spans(draft.prose, *run):
                yield Extract(
                    tidy(draft.prose[start:end]), kind, level, after, page=draft.origin_at(start).page
                )
                after = " "
            after = NEW_RUN


def _prefixes(line: str) -> list[_Prefix]:
    """The ways to read the opening of a line, the fullest first."""
    if not _count_colons(line[:100]):
        return []
    matches = filter(None, (pattern.match(line) for pattern in _PREFIXES))
    return [
        _Prefix(
            match.end(),
            match.groupdict().get("name"),
            seconds(match["start"]) if match["start"] else None,
            seconds(match["end"]) if match["end"] else None,
            bool(match["bracket"]),
        )
        for match in matches
    ]


def _are_times(prefixes: list[_Prefix]) -> bool:
    """Bare numbers may be verses or the hours of an agenda, unless they count up from the start of a talk."""
    times = [prefix.start or 0 for prefix in prefixes]
    if len(times) < 2 or 10 * sum(later < time for time, later in pairwise(times)) > len(times):
        return False
    named = Counter(prefix.name for prefix in prefixes if prefix.name)
    return prefixes[-1].bracketed or times[0] < 60 or named.total() > len(named)


def _are_speakers(names: Counter[str], timed: bool) -> bool:
    """Speakers come back, where the topics of notes do not."""
    if timed and 1 < names.total() <= 4:  # Too few turns for anyone to come back.
        return True
    returning = sum(count for count in names.values() if count > 1)
    return names.total() > 2 and 2 * returning >= names.total()


def _choose(prefixes: list[_Prefix], names: Counter[str], timed: bool) -> _Prefix | None:
    usable = (p for p in prefixes if p.name in names or (p.name is None and timed))
    return next(usable, None)


def _labels_most(lines: list[Extract], prefixes: list[_Prefix | None]) -> bool:
    """Whether the labels run through the text, and are not a few lines of dialogue quoted in it."""
    labelled = [number for number, prefix in enumerate(prefixes) if prefix]
    if len(labelled) < 2:
        return False
    stretches = [sum(len(line.text) for line in lines[a:b]) for a, b in pairwise([0, *labelled, len(lines)])]
    opening = sum(line.after != " " for line in lines)
    early = stretches[0] <= max(_LONGEST_PREAMBLE * sum(stretches), _PARAGRAPH_CHARS)
    return early and len(labelled) >= _FEWEST_LABELS * opening


def _cues(lines: list[Extract], prefixes: list[_Prefix | None]) -> Iterator[Extract]:
    """The lines in stretches, each from one time stamp to the next."""
    stamps = {number: prefix for number, prefix in enumerate(prefixes) if prefix and prefix.start is not None}
    spoken = list(_spoken(lines, prefixes))
    yield from spoken[: min(stamps, default=len(lines))]
    for first, last in pairwise([*stamps, len(lines)]):
        yield from _timed(spoken[first:last], stamps[first], stamps[last].start if last in stamps else None)


def _spoken(lines: list[Extract], prefixes: list[_Prefix | None]) -> Iterator[Extract]:
    """Each line without its prefix, and with its speaker."""
    speaker, pending, closed = None, None, False
    for line, prefix in zip(lines, prefixes, strict=True):
        if prefix:
            # A sentence may go on past a time stamp, except below a heading or a whole paragraph.
            goes_on = prefix.start is not None and not closed
            speaker, pending = prefix.name or speaker, " " if goes_on else NEW_PASSAGE
            line = line._replace(text=line.text[prefix.length :].strip(), kind="paragraph", level=0)
        if line.text and pending:
            line, pending = line._replace(after=pending, kind="paragraph", level=0), None
        if line.text:
            closed = line.kind == "heading" or (
                len(line.text) > _PARAGRAPH_CHARS and ends_sentence(line.text)
            )
        yield line._replace(speaker=None if line.kind == "heading" else speaker)


def _timed(lines: list[Extract], stamp: _Prefix, following: float | None) -> Iterator[Extract]:
    """A stretch lasts until its own end, or the next stamp, or for the last one at a usual pace of speech."""
    start, columns = stamp.start or 0, sum(width(line.text) for line in lines)
    end = stamp.end or (start + columns / _COLUMNS_PER_SECOND if following is None else following)
    yield from share_time(lines, start, max(start, end))
