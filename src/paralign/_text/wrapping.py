"""Which line ends mean something, and which only keep a paragraph within its margin."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import pairwise

_LINE_END = re.compile(r"\r\n|[\n\r\v\f\x85\u2028\u2029]")
_STOPS = ".!?…。！？؟۔।॥։።။។"
_STOP_MARKS = tuple(_STOPS)
_CLOSERS = "\"'”’»«“)]）」』*_ \t"
_STOP = re.compile(rf"[{_STOPS}](?![0-9A-Za-z])")
_WIDE = re.compile(r"[\u2e80-\u9fff\uac00-\ud7a3\uff00-\uff60]")
_NARROWEST, _WIDEST = 24, 200


def line_spans(text: str, start: int = 0, end: int | None = None) -> list[tuple[int, int]]:
    """The range of each line, without its line end."""
    end = len(text) if end is None else end
    spans = []
    for line_end in _LINE_END.finditer(text, start, end):
        spans.append((start, line_end.start()))
        start = line_end.end()
    return [*spans, (start, end)]


def ends_sentence(line: str) -> bool:
    """Whether a line ends in a full stop or its like, perhaps inside quotes."""
    return line.rstrip(_CLOSERS).endswith(_STOP_MARKS)


def count_stops(text: str) -> int:
    """The number of marks that could end a sentence."""
    return len(_STOP.findall(text))


def width(text: str) -> int:
    """The columns that a text takes, at two for a Chinese, Japanese or Korean character."""
    if text.isascii():
        return len(text)
    composed = unicodedata.normalize("NFC", text)
    return len(composed) + len(_WIDE.findall(composed))


def is_unspaced(character: str) -> bool:
    """Whether a character is of Chinese or Japanese, whose lines join without a space."""
    return "\u2e80" <= character <= "\u9fff" or "\uff00" <= character <= "\uff60"


def runs_on(lines: Sequence[str]) -> list[bool]:
    """For each line, whether it goes on in the next one. A blank line stands between paragraphs."""
    lines = [line.rstrip() for line in lines]
    pairs = [(line, following.lstrip()) for line, following in pairwise([*lines, ""])]
    # Where nothing is punctuated, line ends are the only sign of sentences.
    if 20 * sum(map(count_stops, lines)) < sum(map(bool, lines)):
        return [False] * len(lines)
    margin = _margin(pairs)
    return [bool(line and following) and _continues(line, following, margin) for line, following in pairs]


def _margin(pairs: list[tuple[str, str]]) -> int | None:
    """The column at which the text was wrapped, if it was."""
    unfinished = [pair for pair in pairs if all(pair) and not ends_sentence(pair[0])]
    if not unfinished:
        return None
    margin = sorted(width(line) for line, _ in unfinished)[len(unfinished) * 9 // 10]
    full = [following for line, following in unfinished if _is_full(line, following, margin)]
    mid_sentence = sum(not following[0].isupper() for following in full)
    wrapped = 2 * len(full) >= len(unfinished) and 3 * mid_sentence >= len(full)
    return margin if wrapped and _NARROWEST <= margin <= _WIDEST else None


def _is_full(line: str, following: str, margin: int) -> bool:
    """Whether the next word would hardly have fitted on the line."""
    next_word = min(len(following.split(maxsplit=1)[0]), margin // 4)
    return 0.85 * margin <= width(line) + 1 + next_word and width(line) <= 1.3 * margin


def _continues(line: str, following: str, margin: int | None) -> bool:
    if margin and _is_full(line, following, margin):
        return True
    if ends_sentence(line):
        return False
    return following[0].islower() and (len(line) >= _NARROWEST or line[-1] in ",;-" or line[0].islower())
