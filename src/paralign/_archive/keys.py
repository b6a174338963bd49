"""The keys under which the index lists a sentence: its terms, its numbers and its speaker.

Archives hold them, so a change to their spelling needs a new version of the format.
"""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache

import regex

from paralign._claims.forms import base_term
from paralign._claims.values import values_in
from paralign._text.terms import UNSPACED, words

_ACCENTS = re.compile("[\u0300-\u036f]")
_SEPARATORS = re.compile("[^0-9a-z\x80-\U0010ffff]")  # SQLite's ascii tokenizer would cut a key at these.
_UNSPACED_LETTER = regex.compile(rf"(?V1)[[{UNSPACED}]&&\p{{L}}]\p{{M}}*")
_LONGEST = 60  # Characters. Anything longer is a code, which its start identifies.


def folded(word: str) -> str:
    """A word without its case and its accents, as one token."""
    plain = _ACCENTS.sub("", unicodedata.normalize("NFKD", word).lower())
    return _SEPARATORS.sub("_", plain)[:_LONGEST]


@lru_cache(maxsize=1 << 16)
def key_of(word: str, lang: str) -> str | None:
    """A stop word has none."""
    term = base_term(word, lang)
    return None if term.is_stop else f"{folded(lang)}_{folded(term.stem)}"


def _keys(text: str, lang: str) -> Iterator[tuple[str, str]]:
    yield from ((key, word) for word in words(text) if (key := key_of(word, lang)))
    for value in values_in(text, lang):
        is_whole = isinstance(value.key, float) and value.key.is_integer()
        if is_whole and (key := key_of(f"{value.key:.0f}", lang)):
            yield key, text[value.start : value.end]


def query_keys(text: str, lang: str) -> dict[str, str]:
    """The keys of a text's words, and of its whole numbers in figures, each as it was first written."""
    keys: dict[str, str] = {}
    for key, written in _keys(text, lang):
        keys.setdefault(key, written)
    return keys


def written_keys(text: str, lang: str) -> Iterator[tuple[str, str]]:
    """Each key that finds a text, with its words. In an unspaced script, a query may be one character."""
    yield from _keys(text, lang)
    letters = [] if text.isascii() else _UNSPACED_LETTER.findall(text)
    yield from ((key, letter) for letter in letters if (key := key_of(letter, lang)))


def text_keys(text: str, lang: str) -> list[str]:
    return [key for key, _ in written_keys(text, lang)]


def speaker_keys(name: str) -> list[str]:
    """A key for each word of a name, so that part of a name finds its bearer."""
    return [f"_{folded(word)}" for word in words(name) or [name]]
