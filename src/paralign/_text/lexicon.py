"""Documents as arrays of term numbers, over one shared vocabulary."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, count

import numpy as np

from paralign._arrays import Flags, Ints
from paralign._text.document import Document
from paralign._text.terms import Term, term_of, words


@dataclass(frozen=True)
class Tokens:
    """Runs of term numbers: run ``n``, usually a sentence, is ``ids[offsets[n]:offsets[n + 1]]``."""

    ids: Ints
    offsets: Ints

    def __len__(self) -> int:
        return len(self.offsets) - 1

    @cached_property
    def owners(self) -> Ints:
        """The run that holds each token."""
        return np.repeat(np.arange(len(self)), np.diff(self.offsets))

    def where(self, keep: Flags) -> "Tokens":
        """The same runs with only the flagged tokens."""
        return Tokens(self.ids[keep], np.concatenate(([0], np.cumsum(keep)))[self.offsets])

    def ngrams(self, length: int, n_terms: int) -> "Tokens":
        """The same runs, with a number for each ``length`` tokens in a row."""
        keys = self.ids
        for shift in range(1, length):
            keys = keys * n_terms + np.roll(self.ids, -shift)
        fits = np.arange(len(keys)) + length <= self.offsets[1:][self.owners]
        return Tokens(keys, self.offsets).where(fits)

    def grouped(self, edges: Ints) -> "Tokens":
        """One run for each range of runs between neighbouring ``edges``."""
        offsets = self.offsets[edges]
        return Tokens(self.ids[offsets[0] : offsets[-1]], offsets - offsets[0])


@dataclass(frozen=True)
class Lexicon:
    """The tokens of some documents, and for each term number its commonest spelling and stop flag."""

    parts: list[Tokens]
    spellings: list[str]
    is_stop: Flags

    def __len__(self) -> int:
        return len(self.spellings)

    def content(self, part: int) -> Tokens:
        """A part's tokens without the stop words."""
        tokens = self.parts[part]
        return tokens.where(~self.is_stop[tokens.ids])


def build_lexicon(documents: Sequence[Document], term_of: Callable[[str, str], Term] = term_of) -> Lexicon:
    """Number the terms of the documents in order of first use."""
    numbers: dict[Term, int] = {}
    commonest: dict[int, tuple[int, str]] = {}
    parts = []
    for document in documents:
        sentences = [words(text) for text in document.sentence_texts]
        forms: dict[str, int] = defaultdict(count().__next__)
        written = np.fromiter(map(forms.__getitem__, chain.from_iterable(sentences)), np.int64)
        terms = [numbers.setdefault(term_of(word, document.lang), len(numbers)) for word in forms]
        for word, number, uses in zip(forms, terms, np.bincount(written).tolist(), strict=True):
            if number not in commonest or uses > commonest[number][0]:
                commonest[number] = uses, word
        parts.append(Tokens(np.array(terms, np.int64)[written], np.cumsum([0, *map(len, sentences)])))
    is_stop = np.array([term.is_stop for term in numbers], dtype=bool)
    return Lexicon(parts, [word for _, word in commonest.values()], is_stop)
