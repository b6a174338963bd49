"""Telling a speaker's name from other words before a colon."""

import re
from collections import Counter
from collections.abc import Iterable

NAME = r"[^\W\d_][\w.'’\u0300-\u036f-]{0,24}(?:,? [\w.'’()/#\u0300-\u036f-]{1,24}){0,4}"
COLON = r"(?::(?=[\s*_]|$)|：)"

# The fields of notes and letters recur as speakers do.
_FIELDS = """
    action actions agenda answer attendees background comment conclusion context date deadline decided
    decision decisions definition discussion due duration example goal issue item location note notes
    outcome owner participants present problem question result risk solution source status step subject
    summary task time tip title todo topic update warning
"""
_IS_FIELD = frozenset(_FIELDS.split())
_PARTICLES = frozenset(["al", "bin", "da", "de", "del", "der", "di", "la", "le", "van", "von"])


def speakers_among(labels: Iterable[str]) -> Counter[str]:
    """The labels that could be names, with how often each occurs."""
    counts = Counter(labels)
    return Counter({label: count for label, count in counts.items() if _is_name(label, count)})


def _is_name(label: str, count: int) -> bool:
    words = re.sub(r"\(.*", "", label).split()
    if words[0].lower() in _IS_FIELD:
        return False
    if not any(word[0].islower() and word not in _PARTICLES for word in words):
        return count > 1 or label.lower() != label or len(label) <= 4
    return count > 2 and len(words) <= 2
