"""Words that fill the same place and say different things: "man" and "woman", "leg" and "arm".

Reports of like events share a frame, so rivals turn up in edits just as synonyms do. But a writer picks a
synonym freely, while the event decides between rivals, and one report may need both.
"""

import math
from array import array
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import product

import numpy as np
from scipy import sparse

from paralign._arrays import Ints
from paralign._paraphrase.rules.evidence import Evidence, Rule
from paralign._paraphrase.templates.masking import Keys, is_content, is_minor
from paralign._paraphrase.templates.tokens import is_word
from paralign._text.lang import language
from paralign._text.terms import term_of

_DECIDED = 12  # An odds ratio. Writers who copy one another bring synonyms up to about this.
_DECIDED_STOP = 50  # A stop word has many uses, and a partner keeps it in all but one.
_FREE, _FREE_SWITCHES = 5, 10  # Below this odds ratio, so many switches show a free choice.
_CROSSED = 6  # If writers chose freely, they would hardly disagree this often and never agree.
_LISTED = 0.1  # Lists of both, for each switch.
_TOGETHER, _LEAST_TOGETHER = 0.4, 3  # The share and the number of the rarer word's articles that have both.
_ALWAYS_TOGETHER = 0.8  # The same for a free choice, since a writer also varies words for style.
_LONGEST_ARTICLE = 150  # Sentences. Anything longer is a collection, which may have any two words.


class Rivals:
    """How matching sentences, lists and articles treat any two words."""

    def __init__(self, evidence: Evidence) -> None:
        self._lang = evidence.lang
        keys = {key for sentence in evidence.sentences for key in sentence.keys if is_word(key)}
        self._numbers = {key: n for n, key in enumerate(sorted(keys))}
        rows = ({self._numbers[key] for key in x.keys if key in keys} for x in evidence.sentences)
        words = incidence(rows, len(self._numbers))
        first, second = (words[side] for side in evidence.matches)
        both = first.multiply(second)
        self._kept = both.sum(axis=0)
        self._alone = (first + second).sum(axis=0) - 2 * self._kept
        self._switched = sparse.csr_array((first - both).T @ (second - both)).sorted_indices()
        articles = (set(article) for article in evidence.articles if len(article) <= _LONGEST_ARTICLE)
        self._articles = sparse.csr_array((incidence(articles, len(evidence.sentences)) @ words).T)
        self._listed = Counter(pair for x in evidence.sentences for pair in _coordinated(x.keys, self._lang))
        self._switches = lru_cache(1 << 14)(self._count_switches)
        self._are_rivals = lru_cache(1 << 14)(self._judge)

    def without(self, rules: list[Rule]) -> list[Rule]:
        """The rules that exchange no rivals."""
        return [rule for rule in rules if not self._are_exchanged(*rule.sides())]

    def _are_exchanged(self, source: Keys, target: Keys) -> bool:
        """Whether any lost word is a rival of its counterpart: the gained word that most replaces it."""
        lost, gained = self._changed(source, target)
        for x, y in sorted(product(sorted(lost), sorted(gained)), key=self._affinity, reverse=True):
            if x in lost and y in gained:
                if self._are_rivals(x, y):
                    return True
                lost, gained = lost - {x}, gained - {y}
        return False

    def agreement(self, source: Keys, target: Keys) -> float:
        """The least log odds ratio of a lost word and a gained one: 0 if writers choose freely."""
        ratios = (self._odds(x, y) for x, y in product(*self._changed(source, target)))
        return math.log1p(min(ratios, default=0))

    def _changed(self, source: Keys, target: Keys) -> tuple[set[str], set[str]]:
        """The content words that go and that come in any form; or else the stop words."""
        for is_kind in is_content, is_minor:
            ours, theirs = (
                {
                    term_of(x, self._lang).stem: x
                    for x in keys
                    if x in self._numbers and is_kind(x, self._lang)
                }
                for keys in (source, target)
            )
            if ours.keys() != theirs.keys():
                break
        return {ours[stem] for stem in ours.keys() - theirs}, {theirs[stem] for stem in theirs.keys() - ours}

    def _count_switches(self, x: str, y: str) -> int:
        """The matches in which only the first corpus has one word, and only the second has another."""
        others, counts = _row(self._switched, self._numbers[x])
        place = others.searchsorted(self._numbers[y])
        return int(counts[place]) if place < len(others) and others[place] == self._numbers[y] else 0

    def _affinity(self, words: tuple[str, str]) -> float:
        x, y = words
        alone = int(self._alone[self._numbers[x]]) * int(self._alone[self._numbers[y]])
        return (self._switches(x, y) + self._switches(y, x)) / math.sqrt(alone + 1)

    def _odds(self, x: str, y: str) -> float:
        """Agreement against disagreement. Both directions are pooled, or a house style would count."""
        switches = self._switches(x, y) + self._switches(y, x)
        return (
            int(self._kept[self._numbers[x]]) * int(self._kept[self._numbers[y]]) / (switches / 2 + 0.5) ** 2
        )

    def _judge(self, x: str, y: str) -> bool:
        there, back = self._switches(x, y), self._switches(y, x)
        kept, odds = self._kept[[self._numbers[x], self._numbers[y]]], self._odds(x, y)
        if odds > (_DECIDED_STOP if is_minor(x, self._lang) else _DECIDED) and kept.min() > 1:
            return True
        if not kept.any() and min(there, back) > 1 and there + back >= _CROSSED:
            return True
        if self._listed[x, y] + self._listed[y, x] > _LISTED * (there + back):
            return True
        if is_minor(x, self._lang):
            return False
        ours, theirs = (_row(self._articles, self._numbers[word])[0] for word in (x, y))
        together = len(np.intersect1d(ours, theirs, assume_unique=True))
        share = _ALWAYS_TOGETHER if odds < _FREE and there + back >= _FREE_SWITCHES else _TOGETHER
        return together >= max(_LEAST_TOGETHER, share * min(len(ours), len(theirs)))


def _coordinated(keys: Keys, lang: str) -> Iterator[tuple[str, str]]:
    """The content words on each side of "and", with stop words skipped after it: "arm and her leg"."""
    joiners = language(lang).number_joiners
    for n, key in enumerate(keys):
        if key in joiners and is_content(keys[n - 1], lang):
            following = next((x for x in keys[n + 1 : n + 3] if not is_minor(x, lang)), key)
            if is_content(following, lang):
                yield keys[n - 1], following


def incidence(rows: Iterable[set[int]], width: int) -> sparse.csr_array:
    """A matrix with ones in the columns that each row names."""
    columns, ends = array("i"), array("i", [0])
    for row in rows:
        columns.extend(row)
        ends.append(len(columns))
    return sparse.csr_array((np.ones(len(columns), np.int32), columns, ends), (len(ends) - 1, width))


def _row(matrix: sparse.csr_array, number: int) -> tuple[Ints, Ints]:
    cells = slice(*matrix.indptr[number : number + 2])
    return matrix.indices[cells], matrix.data[cells]
