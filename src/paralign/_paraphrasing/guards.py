"""What no rewrite may do, whatever the evidence says."""

from collections.abc import Sequence
from difflib import SequenceMatcher
from functools import lru_cache

import regex

from paralign._induction.masking import MASKS
from paralign._induction.tokens import is_word
from paralign._text.terms import term_of

_NEGATIONS = {
    "en": r"no|not|never|none|nor|neither|nobody|nothing|nowhere|without|cannot|hardly|unable|non(-.*)?|not-.*"
    r"|.*n't|(is|are|was|were|do|does|did|has|have|ca|wo|could|would)nt",
    "de": r"nicht|nichts|nie|niemals|niemand|ohne|weder|kein\w*",
    "es": r"no|nunca|jamás|nada|nadie|ni|sin|tampoco|ning[uú]n\w*",
    "fr": r"ne|n'.*|pas|non|jamais|rien|ni|sans|aucune?",
    "it": r"non|no|mai|niente|nulla|né|senza|nessun\w*",
    "nl": r"niet|niets|geen|nooit|niemand|zonder",
    "pt": r"não|nunca|jamais|nada|ninguém|nem|sem|nenhum\w*",
    "ru": r"не|нет|ни|без|никогда|ничего|никто",
    "zh": r"[不没沒无無未非别別]",
}
_NEGATION = {lang: regex.compile(pattern) for lang, pattern in _NEGATIONS.items()}
_BRACKETS = regex.compile(r"[\p{Ps}\p{Pe}\p{Pi}\p{Pf}\"']")
_RESPELLED = 0.8
_ARTICLES = frozenset({"a", "the"})


def is_fair_exchange(source: Sequence[str], target: Sequence[str], lang: str) -> bool:
    """Whether two paths have as many negations, keep brackets in pairs, and truly differ."""
    return (
        negations(source, lang) == negations(target, lang)
        and list(filter(_BRACKETS.fullmatch, source)) == list(filter(_BRACKETS.fullmatch, target))
        and _is_reworded(_stems(source, lang), _stems(target, lang))
    )


def negations(keys: Sequence[str], lang: str) -> int:
    """How many of the words negate; none in a language whose negations are not listed."""
    return sum(1 for key in keys if lang in _NEGATION and _NEGATION[lang].fullmatch(key))


def _is_reworded(one: Sequence[str], other: Sequence[str]) -> bool:
    """Whether it takes more than adding words, or respelling them, to get from the shorter to the longer."""
    shorter, longer = sorted((one, other), key=len)
    remaining = iter(longer)
    return not all(any(_are_one_word(word, later) for later in remaining) for word in shorter)


@lru_cache(maxsize=1 << 16)
def _are_one_word(one: str, other: str) -> bool:
    if one == other or not (one.isalpha() and other.isalpha() and one[0] == other[0]):
        return one == other
    return min(len(one), len(other)) > 2 and SequenceMatcher(None, one, other).ratio() >= _RESPELLED


def _stems(keys: Sequence[str], lang: str) -> list[str]:
    """Another ending, article or comma is no paraphrase, and often changes the number or the tense."""
    return [
        term_of(part, lang).stem
        for key in keys
        if (is_word(key) or key in MASKS or key.startswith("<") or key == "'s") and key not in _ARTICLES
        for part in key.split("-")
    ]
