"""Pieces of speech, joined into runs that sentences can be found in."""

from collections.abc import Iterator, Sequence

from paralign._readers.draft import Draft
from paralign._readers.extracts import NEW_PASSAGE, NEW_RUN, Extract, assemble, space_between
from paralign._text.wrapping import count_stops, ends_sentence, width

STAMP = r"(?:\d{1,3}:)?\d{1,3}:[0-5]\d(?:[.,]\d{1,6})?"

# A run ends at a pause of this many seconds, or at the end of a cue once it has this many columns without a
# full stop. Where speech is not punctuated, each run is a sentence.
_PUNCTUATED, _UNPUNCTUATED = (5.0, 400), (0.8, 80)
_COLUMNS_PER_STOP = 400


def seconds(stamp: str) -> float:
    """The time that a stamp such as ``1:02:03,500`` or ``12:34`` names."""
    fields = reversed(stamp.replace(",", ".").split(":"))
    return round(sum(float(field) * unit for field, unit in zip(fields, (1, 60, 3600), strict=False)), 3)


def share_time(lines: list[Extract], start: float, end: float) -> Iterator[Extract]:
    """The lines, each with a share of the time by its length."""
    pace = (end - start) / max(sum(len(line.text) for line in lines), 1)
    for line in lines:
        until = start + pace * len(line.text)
        yield line._replace(seconds=(start, until))
        start = until


def join_cues(cues: Sequence[Extract]) -> Draft:
    """The draft of some cues. Those that follow a space may be parted instead; a new speaker always is."""
    return assemble(_joined([cue for cue in cues if cue.text]))


def _joined(cues: list[Extract]) -> Iterator[Extract]:
    text = " ".join(cue.text for cue in cues)
    punctuated = width(text) < _COLUMNS_PER_STOP * count_stops(text)
    longest_pause, longest_run = _PUNCTUATED if punctuated else _UNPUNCTUATED
    before, run = None, 0
    for cue in cues:
        after = cue.after
        if before is None or cue.speaker != before.speaker or (cue.seconds and not before.seconds):
            after = NEW_PASSAGE
        elif after == " ":
            pause = cue.seconds[0] - before.seconds[1] if cue.seconds and before.seconds else 0
            if pause >= longest_pause or run >= longest_run:
                after = NEW_RUN
            elif punctuated:
                after = space_between(before.text, cue.text)
        run = width(cue.text) + (0 if "\n" in after else run)
        if punctuated and (ends_sentence(cue.text) or count_stops(cue.text)):
            run = 0
        yield cue._replace(after=after)
        before = cue
