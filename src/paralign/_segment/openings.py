"""Closed classes of words that tie a sentence to the one before it, or announce a change of subject.

They are listed from grammar, and from no corpus.
"""

import re
from functools import cache

import numpy as np

from paralign._arrays import Flags
from paralign._text.lang import any_of, language

CLASSES = ("anaphor", "connective", "transition")

_LETTERS = "a-zà-ÿ"
_EARLY_CHARS, _LONGEST_PHRASE = 32, 20
_LEADERS = " \t\n\"'`“‘„«¿¡([*_#>-–—"


@cache
def _patterns(lang: str) -> list[re.Pattern[str]]:
    """For each class, what matches the character before one of its words."""
    known = language(lang)
    classes = known.anaphors, known.connectives, known.transitions
    choices = (any_of(words).replace("'", " ?['’]") for words in classes)
    return [re.compile(f"[^{_LETTERS}](?={choice}(?![{_LETTERS}]))") for choice in choices]


def opening_words(sentences: list[str], lang: str) -> dict[str, Flags]:
    """Whether each sentence has a word of each class first, and soon after. Never, in other languages."""
    openings = [text.lstrip(_LEADERS)[: _EARLY_CHARS + _LONGEST_PHRASE].lower() for text in sentences]
    joined, starts = "\n".join(["", *openings]), np.cumsum([0, *(len(each) + 1 for each in openings)])
    found = {}
    for name, pattern in zip(CLASSES, _patterns(lang), strict=True):
        matches = np.array([match.start() for match in pattern.finditer(joined)], np.int64)
        rows = np.searchsorted(starts, matches, "right") - 1
        places = matches - starts[rows]
        for where, kept in ("first", places == 0), ("early", (places > 0) & (places < _EARLY_CHARS)):
            found[f"{name} {where}"] = np.bincount(rows[kept], minlength=len(sentences)) > 0
    return found
