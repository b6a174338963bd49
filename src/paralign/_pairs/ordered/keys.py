"""What two texts can be seen to share with no dictionary: numbers, like spellings, marks and phrases."""

import re
import unicodedata
from collections.abc import Callable
from functools import lru_cache

import numpy as np
import regex
from anyascii import anyascii
from scipy.sparse import csr_array

from paralign._pairs.ordered.sides import Side, holdings
from paralign._text.lang import language
from paralign._text.lexicon import Tokens
from paralign._text.terms import UNSPACED, term_of

Held = tuple[csr_array, csr_array]
"""Which sentences of a, and which of b, hold each key."""

_DIGITS = re.compile(r"\d+")
_UNSPACED = regex.compile(rf"[{UNSPACED}]")
_SPELLINGS = {"ph": "f", "th": "t", "ck": "c", "k": "c", "z": "c", "q": "c", "y": "i", "j": "i", "w": "v"}
_SPELLING = re.compile("|".join(_SPELLINGS))
_DOUBLED = re.compile(r"(.)\1+")
_OPENING = 4  # Related words of two languages mostly differ in their endings.
_MARKS = ("?？؟", "!！", ":：", ";；؛", "(（[", '"“”„«»「」『』‘', "%％", "…", "—–")
_MARK_KEYS = {mark: key for key, marks in enumerate(_MARKS) for mark in marks}
_MARK = re.compile(f"[{re.escape(''.join(_MARK_KEYS))}]")
_PLAIN_QUOTE = re.compile(r"(?<!\w)'|'(?=[\s,.;]*$)")


def shared_keys(a: Side, b: Side) -> dict[str, Held]:
    """The keys of each kind that both texts use."""
    kinds = {
        "numbers": _by_word(a, b, _number),
        "words": _by_word(a, b, _stem if a.lang == b.lang else _sound),
        "openings": _by_word(a, b, _opening),
        "phrases": _phrases(a, b),
        "marks": (_marks(a), _marks(b)),
    }
    for kind, (x, y) in kinds.items():
        shared = np.flatnonzero(x.sum(axis=0) * y.sum(axis=0))
        kinds[kind] = x[:, shared], y[:, shared]
    return kinds


def terms(side: Side) -> csr_array:
    """The stems that each sentence holds, numbered for this side alone."""
    numbers: dict[str, int] = {}
    return holdings(_keyed(side, _stem, numbers), len(numbers))


def _keyed(side: Side, key_of: Callable[[str, str], str], numbers: dict[str, int]) -> Tokens:
    written, tokens = side.words
    keys = (key_of(word, side.lang) for word in written)
    ids = np.array([numbers.setdefault(key, len(numbers)) if key else -1 for key in keys], np.int64)
    return Tokens(ids[tokens.ids], tokens.offsets)


def _by_word(a: Side, b: Side, key_of: Callable[[str, str], str]) -> Held:
    numbers: dict[str, int] = {}
    first, second = _keyed(a, key_of, numbers), _keyed(b, key_of, numbers)
    return holdings(first, len(numbers)), holdings(second, len(numbers))


def _phrases(a: Side, b: Side) -> Held:
    numbers: dict[str, int] = {}
    keyed = [_keyed(side, _stem, numbers) for side in (a, b)]
    first, second = (tokens.ngrams(2, len(numbers)) for tokens in keyed)
    distinct, ids = np.unique(np.concatenate((first.ids, second.ids)), return_inverse=True)
    return (
        holdings(Tokens(ids[: len(first.ids)], first.offsets), len(distinct)),
        holdings(Tokens(ids[len(first.ids) :], second.offsets), len(distinct)),
    )


def _marks(side: Side) -> csr_array:
    found = [_MARK.findall(_PLAIN_QUOTE.sub('"', text).replace("...", "…")) for text in side.texts]
    ids = np.array([_MARK_KEYS[mark] for marks in found for mark in marks], np.int64)
    return holdings(Tokens(ids, np.cumsum([0, *map(len, found)])), len(_MARKS))


def _stem(word: str, lang: str) -> str:
    return term_of(word, lang).stem


def _number(word: str, lang: str) -> str:
    if digits := _DIGITS.search(word):
        return "".join(str(unicodedata.digit(digit)) for digit in digits[0]).lstrip("0") or "0"
    value = language(lang).numbers.get(word.lower(), 0)
    return str(value) if value > 1 else ""  # The word for one is often an article.


@lru_cache(maxsize=1 << 17)
def _sound(word: str, lang: str) -> str:
    """A word in Latin letters, without the differences that languages make in spelling one sound."""
    if _DIGITS.search(word) or (term_of(word, lang).is_stop and not _UNSPACED.match(word)):
        return ""
    latin = "".join(filter(str.isalpha, anyascii(word).lower()))
    return _DOUBLED.sub(r"\1", _SPELLING.sub(lambda found: _SPELLINGS[found[0]], latin))


def _opening(word: str, lang: str) -> str:
    sound = _sound(word, lang)
    return sound[:_OPENING] if len(sound) >= _OPENING else ""
