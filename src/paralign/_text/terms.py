"""Words to terms: folded, stemmed, and marked where they are stop words.

Scripts written without spaces have no words to find, so their terms are overlapping pairs of characters.
"""

import re
import threading
import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

import regex
import Stemmer

from paralign._text.lang import language

UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}ー\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}"
_UNSPACED_LETTER = rf"[[{UNSPACED}]&&\p{{L}}]\p{{M}}*"
_SPACED_WORD = rf"[[\p{{L}}\p{{N}}]--[{UNSPACED}]][[\p{{L}}\p{{N}}\p{{M}}]--[{UNSPACED}]]*"
_RUN = regex.compile(rf"(?V1)(?:({_UNSPACED_LETTER}))+|{_SPACED_WORD}")
_LATIN_WORD = re.compile(r"[^\W_]+")
_ASCII_WORDS = bytes(code if chr(code).isalnum() else ord(" ") for code in range(256))
_LINK_TARGET = re.compile(r"\]\([^\s()]+\)")
_BEYOND_LATIN = re.compile(r"[^\x00-\u02af\u2000-\u206f]")
_stemming = threading.Lock()  # A stemmer keeps the word that it is working on.


class Term(NamedTuple):
    """What a word counts as."""

    stem: str
    is_stop: bool


def word_spans(text: str) -> Iterator[tuple[int, int]]:
    """The half-open range of each word, or of each pair of characters in an unspaced script."""
    for run in _RUN.finditer(_without_link_targets(text)):
        letters = run.spans(1)
        if len(letters) < 2:
            yield run.span()
        else:
            yield from ((letters[n][0], letters[n + 1][1]) for n in range(len(letters) - 1))


def words(text: str) -> list[str]:
    """The text at each of ``word_spans``."""
    if text.isascii() and "](" not in text:  # Three times as fast as the pattern.
        return text.encode().translate(_ASCII_WORDS).decode().split()
    if _BEYOND_LATIN.search(text):
        return [text[start:end] for start, end in word_spans(text)]
    return _LATIN_WORD.findall(_without_link_targets(text) if "](" in text else text)


def _without_link_targets(text: str) -> str:
    """Markdown's links stay in a sentence as written, but their addresses are not its words."""
    return _LINK_TARGET.sub(lambda target: " " * len(target[0]), text)


@cache
def _stemmer(lang: str) -> "Stemmer.Stemmer | None":
    try:
        return Stemmer.Stemmer(lang)
    except KeyError:
        return None


@lru_cache(maxsize=1 << 17)
def term_of(word: str, lang: str) -> Term:
    """The term that a word, as written, stands for."""
    folded = unicodedata.normalize("NFKC", word).lower().replace("i\u0307", "i")  # Turkish İ
    stemmer = _stemmer(lang)
    with _stemming:
        stem = stemmer.stemWord(folded) if stemmer else folded
    return Term(stem, folded in language(lang).stop_words)


def content_terms(text: str, lang: str) -> list[str]:
    """The stems of a text in order, without its stop words."""
    terms = (term_of(word, lang) for word in words(text))
    return [term.stem for term in terms if not term.is_stop]
