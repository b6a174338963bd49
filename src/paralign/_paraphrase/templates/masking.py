"""Replace names, numbers, dates and quotations by masks, using only the corpus's own capitals."""

import sys
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import regex

from paralign._paraphrase.templates.tokens import TOKEN, capitalised, is_word
from paralign._text.lang import language, pattern
from paralign._text.numbers import spelled_numbers

NAME, NUMBER, MONEY, DATE, TIME = "<name>", "<number>", "<money>", "<date>", "<time>"
MASKS = frozenset({NAME, NUMBER, MONEY, DATE, TIME})
START, END, QUESTION = "<start>", "<end>", "<question>"
EDGES = frozenset({START, END, QUESTION})

SPEECH_ENDS = (',"', ",”")
"""How a quotation ends when its speaker follows."""

Keys = tuple[str, ...]
Span = tuple[int, int]

_QUOTATION = regex.compile(
    r"""“[^”]*”?|„[^“”]*[“”]?|«[^»]*»?|「[^」]*」?|"[^"]*"?|(?<!\S)['‘]\w.*?\S['’](?!\w)"""
)
_TIME_OR_DATE = r"""(?x) \m(?<!-)(?<!\d[.,:]) (?:
    (?P<time>$time_pattern | \d\d?:\d\d)
    | (?P<date>$date_pattern | \d{4}-\d\d-\d\d | \d\d?[./]\d\d?[./]\d{2,4})
) (?![\w-]|[.,:]\d)"""
_DIGIT = regex.compile(r"\d")
_CURRENCY = regex.compile(r"\p{Sc}")
_STOPS = frozenset(".!?。！？")
_OPENERS = _STOPS | {":"}  # A capital after one of these says nothing.


@dataclass(frozen=True, order=True, slots=True)
class Masked:
    """A sentence as tokens. A key is a mask or a word in lower case; a span is its place in ``text``.

    The first key is ``START``. The last is ``END`` or ``QUESTION``, and spans the final punctuation.
    ``values`` are the keys with each argument's text added, to tell one name from another.
    """

    text: str
    keys: Keys = field(compare=False)
    values: Keys = field(compare=False)
    spans: tuple[Span, ...] = field(compare=False)
    headline: bool = field(compare=False)

    def written(self, start: int, end: int) -> str:
        """A half-open range of tokens, as it was written."""
        return self.text[self.spans[start][0] : self.spans[end - 1][1]] if start < end else ""


@lru_cache(maxsize=1 << 17)
def is_minor(key: str, lang: str) -> bool:
    """Whether a key is punctuation or a stop word."""
    if key in MASKS or key in EDGES:
        return False
    return not is_word(key) or key.lower().partition("'")[0] in language(lang).stop_words


def is_content(key: str, lang: str) -> bool:
    """Whether a key is a word, and no stop word."""
    return is_word(key) and not is_minor(key, lang)


class _Token(NamedTuple):
    key: str
    start: int
    end: int


class Masker:
    """Tells names from ordinary words.

    A capital marks a name, except at the start of a sentence and in a headline. There a word is ordinary
    if it is in ``common``, unless it is part of a pair of words in ``names``, such as ``new york``.
    Where all nouns have capitals, those that follow an article are in ``common`` with theirs.
    """

    def __init__(self, lang: str, common: Iterable[str], names: Iterable[str]) -> None:
        self.lang = lang
        self.common = frozenset(common)
        self.names = frozenset(names)
        self._language = language(lang)
        self._stop_words = self._language.stop_words
        self._particles = self._language.name_particles | language("mul").name_particles | {"."}

    @classmethod
    def from_sentences(cls, sentences: Iterable[str], lang: str) -> "Masker":
        """Learn from how words are written away from the start of a sentence."""
        known, openings = language(lang), []
        inner: Counter[str] = Counter()
        pairs: Counter[tuple[str, str]] = Counter()
        for sentence, count in Counter(sentences).items():
            tokens = TOKEN.findall(sentence)
            opening = tokens[:1] + [token for token in tokens[1:5] if not token.isdecimal()][:2]
            openings += [opening] * min(count, 2)
            if any(token.islower() and token not in known.stop_words for token in tokens):
                inner.update(tokens[1:])
                pairs.update(pair for pair in pairwise(tokens[1:]) if pair[1][0].isupper())
        common = {word for word in inner if word.islower() and 2 * inner[word] > inner[capitalised(word)]}
        common |= {right for left, right in pairs if left in known.noun_markers and right.istitle()}
        ordinary = common | known.stop_words
        common |= _opening_words(
            [x for x in openings if len(x) > 1 and not inner[x[0]] and x[0].lower() not in ordinary]
        )
        ordinary |= common
        names = {
            f"{left} {right}".lower()
            for (left, right), count in pairs.items()
            if left[0].isupper()
            and count > max(1, pairs[left.lower(), right])
            and not ordinary.isdisjoint((left.lower(), right.lower()))
        }
        return cls(lang, common, names)

    def mask(self, text: str, start: int = 0) -> Masked:
        """Tokenise a sentence. Each argument becomes one token, however many words it has.

        What lies before the character ``start`` is no part of the sentence, and goes with ``START``.
        """
        tokens = [_Token(match[0], *match.span()) for match in TOKEN.finditer(text, start)]
        words = [token.key for token in tokens]
        headline = self._is_headline(words)
        numbers = spelled_numbers(words, self.lang)
        keys = [NUMBER if n in numbers else self._key(words, n, headline) for n in range(len(words))]
        tokens = [_Token(key, token.start, token.end) for key, token in zip(keys, tokens, strict=True)]
        for match in pattern(_TIME_OR_DATE, self.lang).finditer(text):
            tokens = _covered(tokens, f"<{match.lastgroup}>", *match.span())
        for match in _QUOTATION.finditer(text):
            tokens = _covered(tokens, NAME, *match.span())
        tokens = _with_edges(_merged(tokens, text, self._particles), text)
        return Masked(
            text,
            tuple(sys.intern(token.key) for token in tokens),
            tuple(sys.intern(_value(token, text)) for token in tokens),
            tuple(token[1:] for token in tokens),
            headline,
        )

    def _is_headline(self, words: list[str]) -> bool:
        """Whether Every Word That Matters Has A Capital."""
        if not words or words[-1] == ".":
            return False
        ordinary = [word for word in words if word.lower() in self.common and word not in self._stop_words]
        return len(ordinary) > 2 and all(word[0].isupper() for word in ordinary)

    def _key(self, words: list[str], n: int, headline: bool) -> str:
        word = words[n]
        if word in self._language.before_vowel:
            return self._language.before_vowel[word]
        pronouns = self._language.capital_pronouns
        if word.isalpha() and (word in self.common or word.islower()) and word not in pronouns:
            return word
        if _DIGIT.search(word) and not word[0].isalpha():
            return MONEY if _CURRENCY.search(word) else NUMBER
        folded = word.lower().replace("’", "'")
        if folded.partition("'")[0] in pronouns:
            return capitalised(folded)
        if word == word.lower():
            return NAME if _DIGIT.search(word) else folded
        if not (headline or n == 0 or words[n - 1] in _OPENERS) or (len(word) > 1 and word.isupper()):
            return NAME
        near = words[max(0, n - 1) : n + 2]
        if any(
            f"{x} {y}".lower() in self.names and x[0].isupper() and y[0].isupper() for x, y in pairwise(near)
        ):
            return NAME
        if folded in self.common or folded.partition("'")[0] in self._stop_words:
            return self._key([folded], 0, headline)
        return NAME


def _opening_words(openings: list[list[str]]) -> set[str]:
    """Of the words that only ever open sentences, those that recur and seem to be no names.

    A name comes before more capitals, or takes turns with others before the same two words.
    """
    rivals = Counter(opening[1:] for opening in set(map(tuple, openings)))
    votes: Counter[str] = Counter()
    for first, *rest in openings:
        votes[first] += -1 if rest[0].istitle() or rivals[tuple(rest)] > 1 else 1
    return {word.lower() for word, count in votes.items() if count > 1}


def _value(token: _Token, text: str) -> str:
    """A name goes by its last word, so that "President Lincoln" is "Abraham Lincoln"."""
    if token.key not in MASKS:
        return token.key
    written = text[token.start : token.end].lower()
    return token.key + (written.split()[-1].strip('"“”.') if token.key == NAME else "_".join(written.split()))


def _covered(tokens: list[_Token], key: str, start: int, end: int) -> list[_Token]:
    """The tokens, with one mask in place of all that a range of characters touches."""
    inside = [n for n, token in enumerate(tokens) if token.start < end and start < token.end]
    if not inside:
        return tokens
    first, last = inside[0], inside[-1]
    return [*tokens[:first], _Token(key, tokens[first].start, tokens[last].end), *tokens[last + 1 :]]


def _with_edges(tokens: list[_Token], text: str) -> list[_Token]:
    n = len(tokens)
    while n and tokens[n - 1].key in _STOPS:
        n -= 1
    start, end = (tokens[0].start, tokens[n - 1].end) if n else (0, 0)
    last = QUESTION if any(token.key in "?？" for token in tokens[n:]) else END
    return [_Token(START, 0, start), *tokens[:n], _Token(last, end, len(text))]


def _merged(tokens: list[_Token], text: str, particles: frozenset[str]) -> list[_Token]:
    """The tokens, with one mask for each argument of several words, such as ``Sen. Ann de Vries``."""
    merged: list[_Token] = []
    last = None  # Where the latest mask is in ``merged``.
    for token in tokens:
        if token.key in MASKS:
            if last is not None and _belong_together(merged[last], token, text, particles):
                key = NAME if token.key == NAME else merged[last].key
                token = _Token(key, merged[last].start, token.end)
                del merged[last:]
            last = len(merged)
        merged.append(token)
    return merged


def _belong_together(left: _Token, right: _Token, text: str, particles: frozenset[str]) -> bool:
    between = text[left.end : right.start].strip()
    if text.endswith(SPEECH_ENDS, 0, left.end):
        return False
    if not between:
        return left.key == right.key or {left.key, right.key} <= {NAME, NUMBER, MONEY}
    return left.key == right.key == NAME and between in particles
