"""The day of a meeting or an episode, where its name or its opening gives it beyond doubt.

A file's own time stamp is never used: it says when the file was last copied.
"""

import datetime
import re
from collections.abc import Iterable
from contextlib import suppress

from paralign._claims.values import values_in
from paralign._results.alignment import Part

_IN_A_NAME = re.compile(r"(?<!\d)((?:19|20)\d\d)([-_. /]?)(\d\d)\2(\d\d)(?!\d)")
_OPENING = 5  # Sentences, of which a heading or a field such as "Date:" may give the day.
_LONGEST_LINE = 200
_LABEL = re.compile(r"[\W_]*(?:dat(?:e|um|a|o)|fecha|дата|日期|日時)?[\W_]*", re.IGNORECASE)
_LONGEST_GAP = 4  # Characters between a day and its year, as in "4 de marzo de 2024".


def date_in_names(names: Iterable[str]) -> datetime.date | None:
    """The first date with its year first, as in ``2024-03-04`` and ``GMT20240304``."""
    for found in (found for name in names for found in _IN_A_NAME.finditer(name)):
        with suppress(ValueError):
            return datetime.date(int(found[1]), int(found[3]), int(found[4]))
    return None


def date_in_opening(part: Part) -> datetime.date | None:
    """The date in a first heading, or on a line of its own. Any other may be a deadline."""
    for number, sentence in enumerate(part.sentences[:_OPENING]):
        text = part.text[sentence.start : sentence.end]
        if sentence.speaker or sentence.seconds or len(text) > _LONGEST_LINE:
            break
        if found := _spelt_out(text, part.lang):
            date, rest = found
            if (sentence.heading and not number) or _LABEL.fullmatch(rest):
                return date
    return None


def _spelt_out(text: str, lang: str) -> tuple[datetime.date, str] | None:
    """A text's one whole date that can be read in one way, and what is neither that nor a time."""
    values = values_in(text, lang)
    days = [value for value in values if value.sort == "day"]
    if len(days) != 1 or sum(isinstance(key, tuple) and key[0] == "day" for key in days[0].keys) > 1:
        return None
    [day] = days
    for year in values:
        start, end = min(day.start, year.start), max(day.end, year.end)
        is_beside = max(day.start, year.start) - min(day.end, year.end) <= _LONGEST_GAP
        if year.sort == "year" and is_beside and isinstance(year.key, float) and isinstance(day.key, tuple):
            with suppress(ValueError, TypeError):
                taken = [range(start, end), *(range(x.start, x.end) for x in values if x.kind == "date")]
                rest = "".join(sign for at, sign in enumerate(text) if not any(at in span for span in taken))
                return datetime.date(int(year.key), *day.key[1:]), rest
    return None
