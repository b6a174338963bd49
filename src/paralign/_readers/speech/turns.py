"""Who says each line of a caption, and when."""

import re
from collections.abc import Iterator

from paralign._readers.extracts import NEW_PASSAGE, Extract
from paralign._readers.speech.cues import share_time
from paralign._readers.speech.rolling import Caption
from paralign._readers.speech.speakers import COLON, NAME, speakers_among

_TURN = re.compile(r">>+\s*|[-–—]\s*(?=[^\d\s-])")
_LABEL = re.compile(rf"\[?(?P<name>{NAME})\]?{COLON}\s*")


def cues_of(captions: list[Caption]) -> Iterator[Extract]:
    """One cue for each line, without its label, and sharing its caption's time by length."""
    names = _names(captions)
    speaker = None
    for caption, following in zip(captions, [*captions[1:], None], strict=False):
        lines = []
        for voice, line in caption.lines:
            turn = _TURN.match(line)
            line = line[turn.end() :] if turn else line
            label = None if voice else _LABEL.match(line)
            if label and label["name"] in names:
                voice, line = label["name"], line[label.end() :]
            speaker = voice or (None if turn else speaker)
            lines.append(Extract(line, after=NEW_PASSAGE if turn else " ", speaker=speaker))
        # Automatic captions stay on screen well into the next one.
        lingers = following and caption.start < following.start < caption.end and speaker is None
        yield from share_time(lines, caption.start, following.start if following and lingers else caption.end)


def _names(captions: list[Caption]) -> set[str]:
    """The labels that name speakers. A lone "Remember:" in a lecture does not."""
    lines = [line for caption in captions for line in caption.lines]
    if any(voice for voice, _ in lines):
        return set()
    labels = (_LABEL.match(line.lstrip(">-–— ")) for _, line in lines)
    counts = speakers_among(label["name"] for label in labels if label)
    if 3 * counts.total() >= len(captions) and counts.total() > 1:
        return set(counts)
    opening = _LABEL.match(lines[0][1]) if lines else None
    return {
        name
        for name, count in counts.items()
        if name.isupper() or count > 2 or (opening and opening["name"] in counts and len(counts) > 1)
    }
