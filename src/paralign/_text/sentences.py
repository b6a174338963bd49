"""Sentences as ranges of the untouched text."""

import re
from collections.abc import Iterator

import sentencex

from paralign._text.wrapping import line_spans, runs_on, width

Span = tuple[int, int]

# In columns. A sentence longer than the first is searched for stops that a quote hid. One longer than the
# second is cut into pieces of about the third.
_SUSPECT, _LONGEST, _PIECE = 300, 600, 160
_WINDOW = 20_000

_SPACE = re.compile(r"[^\S ]")
_QUOTE_OR_BRACKET = re.compile(r"""["'`“”„‘’‚«»‹›「」『』《》()（）\[\]]""")
_CLOSERS = re.compile(r"""["'”’»›」』》)）\]*_]+(?!\w)|[”」』》）]+""")
_ALPHANUMERIC = re.compile(r"[^\W_]")
_CUTS = [re.compile(pattern) for pattern in (r"[.!?;:]\s|[；：]", r"[,—–]\s|[，、،]", r"\s", r"\w(?=\w)")]


def sentence_spans(text: str, lang: str) -> list[Span]:
    """The half-open range of each sentence. A line end closes a sentence unless the text is wrapped there."""
    lines = line_spans(text)
    spans, first = [], 0
    for number, wrapped in enumerate(runs_on([text[start:end] for start, end in lines])):
        if not wrapped:
            spans += split_run(text, lines[first][0], lines[number][1], lang)
            first = number + 1
    return spans


def split_run(text: str, start: int, end: int, lang: str) -> list[Span]:
    """The sentences of ``text[start:end]``, in which a line end is only a space."""
    run = _SPACE.sub(" ", text[start:end])
    spans: list[Span] = []
    begin = 0
    for stop in _sentence_ends(run, lang):
        piece = run[begin:stop]
        first, last = start + stop - len(piece.lstrip()), start + begin + len(piece.rstrip())
        if _ALPHANUMERIC.search(piece):
            spans.append((first, last))
        elif spans and first < last and last - spans[-1][0] <= _LONGEST:
            spans[-1] = spans[-1][0], last
        elif not spans and len(piece) < _PIECE:
            continue  # Leading punctuation stays with what follows.
        begin = stop
    return spans


def _sentence_ends(run: str, lang: str) -> Iterator[int]:
    for start, end in _at_stops(run, lang):
        if width(run[start:end]) <= _SUSPECT:
            yield end
            continue
        # sentencex never splits inside quotes or brackets, so a stray one swallows all up to the next.
        for inner_start, inner_end in _at_stops(run[start:end], lang, through_quotes=True):
            yield from _cuts(run, start + inner_start, start + inner_end)


def _at_stops(run: str, lang: str, *, through_quotes: bool = False) -> Iterator[Span]:
    """Ranges that tile the run and end at its full stops. A long run is taken a window at a time."""
    seen = _QUOTE_OR_BRACKET.sub(" ", run) if through_quotes else run
    start = 0
    while start < len(run):
        origin = start
        found = sentencex.get_sentence_boundaries(lang, seen[origin : origin + _WINDOW])
        ends = [origin + boundary["end_index"] for boundary in found[:-1]]
        if origin + _WINDOW >= len(run):
            ends.append(len(run))
        for end in ends or [run.rfind(" ", origin + 1, origin + _WINDOW) + 1 or origin + _WINDOW]:
            if through_quotes and end < len(run):
                end = start + len(seen[start:end].rstrip())
                end = closers.end() if (closers := _CLOSERS.match(run, end)) else end
            if end > start:
                yield start, end
                start = end
        if start == origin:
            start = min(origin + _WINDOW, len(run))
            yield origin, start


def _cuts(run: str, start: int, end: int) -> Iterator[int]:
    """The ends of the pieces of a sentence: itself, or if it is too long, clauses or runs of words."""
    columns = width(run[start:end])
    if columns > _LONGEST:
        piece = _PIECE * (end - start) // columns
        while end - start > 3 * piece // 2:
            start = _best_cut(run, start + piece // 2, start + 3 * piece // 2)
            yield start
    yield end


def _best_cut(run: str, low: int, high: int) -> int:
    """The place nearest the middle of a range among those with the strongest punctuation."""
    for pattern in _CUTS:
        if places := [match.end() for match in pattern.finditer(run, low, high)]:
            return min(places, key=lambda place: abs(2 * place - low - high))
    return high
