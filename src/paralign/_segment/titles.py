"""A title for each segment: its heading, or the short phrase in it that best says what sets it apart."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache
from itertools import pairwise
from math import exp, log2
from typing import NamedTuple

import numpy as np
import stopwordsiso

from paralign._arrays import Ints
from paralign._features.keywords import keyness
from paralign._features.tfidf import count_matrix
from paralign._text.document import Document
from paralign._text.lang import language
from paralign._text.lexicon import Lexicon
from paralign._text.terms import word_spans

_OPENING, _RICHEST = 5, 6  # A title comes from so many first sentences, or so many with the most key words.
_PSEUDO_WORDS = 8
_MOST_WORDS, _MOST_PAIRS, _MOST_CHARS = 6, 16, 60
_INSIDE_A_NAME = ("-", "‑", "/", ".", "_", "'", "’")

# What a phrase gains or loses, where the segment's best key word is worth one.
_WORD, _VAGUE_WORD, _LONE_WORD = -0.12, -0.25, -0.5
_REPEATED = 0.2  # For each doubling of the uses of its rarest pair of neighbours.
_ANNOUNCED, _FADING = 1.2, 3  # A subject is named as it is taken up, within about this many sentences.
_CUT_SHORT = -0.6  # For a word that matters, left out just before the phrase or after it.


class _Word(NamedTuple):
    """A word, or a pair of unspaced letters, with the characters between it and the one before."""

    start: int
    end: int
    term: int
    lower: str
    gap: str


def titles(
    document: Document, lexicon: Lexicon, part: int, edges: Ints, wanted: Iterable[int]
) -> dict[int, str | None]:
    """The titles of the segments with these numbers. None is used twice, if there is another."""
    own = replace(lexicon, parts=[lexicon.parts[part]])
    key = keyness(own, count_matrix(own.parts[0].grouped(edges), len(own)))
    found: dict[int, str | None] = {}
    taken: set[str] = set()
    for number in wanted:
        start, end = edges[number : number + 2].tolist()
        if document.sentences[start].heading:
            ranked = [(0.0, document.sentence_texts[start].strip("# "))]
        else:
            row = slice(*key.indptr[number : number + 2])
            terms, scores = key.indices[row], key.data[row] * ~lexicon.is_stop[key.indices[row]]
            worths = dict(zip(terms.tolist(), (scores / scores.max(initial=1e-9)).tolist(), strict=True))
            ranked = list(_candidates(document, own, start, end, worths))
        _, title = max(ranked, key=lambda each: (each[1].lower() not in taken, each[0]), default=(0, ""))
        taken.add(title.lower())
        found[number] = " ".join(title.split()) or None
    return found


def _candidates(
    document: Document, lexicon: Lexicon, start: int, end: int, worths: dict[int, float]
) -> Iterator[tuple[float, str]]:
    """The phrases of a segment's first and richest sentences, each after its score."""
    own = lexicon.parts[0].grouped(np.arange(start, end + 1))
    ids = own.ids.tolist()
    judge = _Judge(worths, Counter(pairwise(ids)), document.lang)
    richness = np.bincount(own.owners, np.square([worths[term] for term in ids]), len(own))
    richest = np.argsort(-richness / np.sqrt(np.diff(own.offsets) + _PSEUDO_WORDS), kind="stable")
    for place in sorted({*range(min(_OPENING, len(own))), *richest[:_RICHEST].tolist()}):
        text, early = document.sentence_texts[start + place], _ANNOUNCED * exp(-place / _FADING)
        for clause in _clauses(text, ids[own.offsets[place] : own.offsets[place + 1]]):
            for score, first, last in judge.phrases(clause):
                if last.end - first.start <= _MOST_CHARS:
                    yield score + early, text[first.start : last.end]


def _clauses(text: str, terms: list[int]) -> list[list[_Word]]:
    """The runs of words that no punctuation parts."""
    clauses: list[list[_Word]] = []
    reached = 0
    for (start, end), term in zip(word_spans(text), terms, strict=True):
        gap, reached = text[reached:start], end
        if not clauses or (gap.strip() not in ("", "&") and gap not in _INSIDE_A_NAME):
            clauses.append([])
        clauses[-1].append(_Word(start, end, term, text[start:end].lower(), gap))
    return clauses


@dataclass(frozen=True)
class _Judge:
    """Scores phrases by a segment's key words, and by how often it has each pair of neighbours."""

    worths: dict[int, float]
    pairs: Counter[tuple[int, int]]
    lang: str

    def phrases(self, clause: list[_Word]) -> Iterator[tuple[float, _Word, _Word]]:
        """Runs from one word with a meaning to another. An unspaced script has only whole clauses."""
        if any(word.start < before.end for before, word in pairwise(clause)):
            worth = sum(self.worths[term] for term in {word.term for word in clause}) / len(clause) ** 0.5
            yield worth + _CUT_SHORT * max(0, len(clause) - _MOST_PAIRS), clause[0], clause[-1]
            return
        barred, vague = _word_classes(self.lang)
        if " ".join(word.lower for word in clause) in barred:
            return
        for first, opener in enumerate(clause):
            if not self.worths[opener.term] or (first and opener.gap in _INSIDE_A_NAME):
                continue
            score, seen, uses = _CUT_SHORT * (first > 0 and self._matters(clause[first - 1])), set(), np.inf
            for last, word in enumerate(clause[first : first + _MOST_WORDS], first):
                if word.lower in barred or (word.term in seen and self.worths[word.term]):
                    break
                seen.add(word.term)
                score += self.worths[word.term] + _WORD
                score += _VAGUE_WORD * (word.lower in vague and self.worths[word.term] > 0)
                if last > first:
                    uses = min(uses, self.pairs[clause[last - 1].term, word.term])
                following = clause[last + 1] if last + 1 < len(clause) else None
                if self.worths[word.term] and not (following and following.gap in _INSIDE_A_NAME[:-2]):
                    whole = _REPEATED * log2(uses) if last > first else _LONE_WORD
                    yield score + whole + _CUT_SHORT * self._matters(following), opener, word

    def _matters(self, word: _Word | None) -> bool:
        return bool(word and self.worths[word.term] and word.lower not in _word_classes(self.lang)[1])


@cache
def _word_classes(lang: str) -> tuple[frozenset[str], frozenset[str]]:
    """The words that make a phrase a clause or a hesitation, and those that any subject has."""
    known = language(lang)
    barred = known.first_person | known.second_person | known.anaphors | known.auxiliaries | known.fillers
    barred |= known.assents | known.transitions | (known.clause_words - known.number_joiners)
    return frozenset(barred), frozenset(stopwordsiso.stopwords(lang))
