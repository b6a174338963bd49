"""SRT and WebVTT. One lenient parser reads both, since real files mix their habits."""

import html
import logging
import re
from collections.abc import Iterator
from itertools import pairwise

from paralign._errors import ParalignError
from paralign._readers.draft import Draft
from paralign._readers.extracts import tidy
from paralign._readers.speech.cues import join_cues, seconds
from paralign._readers.speech.rolling import Caption, without_repeats
from paralign._readers.speech.turns import cues_of

_log = logging.getLogger("paralign")

_OVERLAP_SECONDS = 30  # Where people talk at once, meeting tools list their cues a little out of order.
_STAMP = r"(?:\d{1,3}:)?\d{1,3}:\d\d?(?:[.,]\d{1,6})?"
_TIMING = re.compile(rf"\s*({_STAMP})\s*--?>\s*({_STAMP})(?:\s.*)?")
_BROKEN_TIMING = re.compile(r"-?\d+:\S* ?-->|\S* ?--> ?\d+:\d|\d+:\d\d:\d\d[,.]\d{3} ")
_NOT_A_CUE = re.compile(r"(?:NOTE|STYLE|REGION|WEBVTT)(?:\s|$)")
_VOICE = re.compile(r"<v(?:\.[^\s<>]*)?\s([^<>]*)>")
_TAG = re.compile(
    r"<rt>[^<>]*</rt>|</?(?:[biucv]|font|lang|ruby|rt|span|em|strong)(?:[\s.][^<>]*)?>|<\d[\d:.]*>|\{\\[^{}]*\}",
    re.IGNORECASE,
)
_BREAK = re.compile(r"<br\s*/?>|\\N", re.IGNORECASE)
_ENTITY = re.compile(r"&#?\w{1,8};")
_SOUND = re.compile(r"\[[^\[\]]*\]|\([A-Z ]*\)|[♪♫ ]*")


def parse(text: str, where: str) -> Draft:
    """The speech in a caption file."""
    captions = list(_captions(re.split(r"\r{0,2}\n|\r", text), where))
    if not captions:
        raise ParalignError(
            f"{where} has no captions: no line gives times like 00:00:01,000 --> 00:00:04,000. "
            "If it is plain text, rename it to .txt."
        )
    steps_back = [n for n, (a, b) in enumerate(pairwise(captions), 2) if b.start < a.start - _OVERLAP_SECONDS]
    if steps_back:
        _log.warning(
            "%s goes back in time at cue %d; reading its cues in order of time.", where, steps_back[0]
        )
    captions.sort(key=lambda caption: caption.start)
    return join_cues(list(cues_of(without_repeats(captions))))


def _captions(lines: list[str], where: str) -> Iterator[Caption]:
    timings = []
    for number, line in enumerate(lines):
        if timing := _TIMING.fullmatch(line):
            start, end = seconds(timing[1]), seconds(timing[2])
            if end < start:
                raise ParalignError(
                    f"{where}, line {number + 1}: the cue ends before it starts. Mend its times."
                )
            timings.append((number, start, end))
        elif _BROKEN_TIMING.match(" ".join(line[:100].split())):
            raise ParalignError(
                f"{where}, line {number + 1}: cannot read the times in {line.strip()[:60]!r}. "
                "Write them like 00:00:01,000 --> 00:00:04,000."
            )
    if not timings:
        return
    numbered = "".join(lines[: timings[0][0]]).strip().isdigit()
    for (number, start, end), (following, _, _) in pairwise([*timings, (len(lines), 0, 0)]):
        below = lines[number + 1 : following]
        if following < len(lines):
            below = _without_identifier(below, numbered)
        if numbered:
            _check_no_lost_timing(below, number + 2, where)
        yield Caption(start, end, list(_spoken_lines(below)))


def _check_no_lost_timing(lines: list[str], first: int, where: str) -> None:
    for number, (before, line, after) in enumerate(zip(lines[1:], lines[2:], lines[3:], strict=False)):
        if not before.strip() and line.strip().isdigit() and after.strip():
            raise ParalignError(
                f"{where}, line {first + number + 2}: cue {line.strip()[:9]} has no times. "
                "Add a line like 00:00:01,000 --> 00:00:04,000 under its number."
            )


def _without_identifier(lines: list[str], numbered: bool) -> list[str]:
    """The lines between two timings, less the number or name of the second cue."""
    filled = [number for number, line in enumerate(lines) if line.strip()]
    if not filled:
        return []
    last = filled[-1]
    is_number = numbered and lines[last].strip("\ufeff \t").isdigit()
    is_name = last == len(lines) - 1 and last > 0 and not lines[last - 1].strip()
    return lines[:last] if is_number or is_name else lines


def _spoken_lines(lines: list[str]) -> Iterator[tuple[str | None, str]]:
    """Each line without its markup, after the voice that it opens with, if any."""
    in_comment, after_blank = False, False
    for line in lines:
        in_comment = bool(line.strip()) and (in_comment or (after_blank and bool(_NOT_A_CUE.match(line))))
        after_blank = not line.strip()
        if in_comment:
            continue
        for piece in _BREAK.split(line):
            parts = _VOICE.split(piece)
            for voice, words in zip([None, *parts[1::2]], parts[::2], strict=True):
                words = _plain(_TAG.sub("", words))
                if voice or not _SOUND.fullmatch(words):
                    yield _plain(voice or "") or None, "" if _SOUND.fullmatch(words) else words


def _plain(text: str) -> str:
    return tidy(_ENTITY.sub(lambda entity: html.unescape(entity[0]), text)).strip("\u200e\u200f")
