"""Where a query's words stand in the whole archive, and the sentences that this alone makes likely."""

from collections.abc import Sequence
from functools import cache, cached_property

import numpy as np

from paralign._archive.keys import key_of, query_keys
from paralign._archive.store import SHIFT, Store
from paralign._arrays import Floats, Ints
from paralign._claims.rarity import general_rarity
from paralign._text.lang import language

_MOST_POSTINGS = 250_000  # Beyond this many, a query's commonest words are left to the evidence model.
_MOST_KEYS = 100
_REPORTING_WEIGHT = 0.3
_PLAIN_WEIGHT = 0.5  # Added to a word's rarity in the language, which runs from 0 to 1.
_WINDOWS = {1: 1.5, 8: 1.0, 32: 0.7, 128: 0.5}  # Sentences, and the weight of the words in so many.


class Postings:
    """A query in one language. Arrays by key have the rarest first. ``sizes`` are those of the documents."""

    def __init__(self, store: Store, query: str, lang: str, sizes: dict[int, int]) -> None:
        self.query, self.lang, self.sizes = query, lang, sizes
        self.written = query_keys(query, lang)
        counts = self._counts = {key: store.count(key) for key in self.written}
        self.absent = [self.written[key] for key, count in counts.items() if not count]
        found = sorted((key for key in counts if counts[key]), key=counts.__getitem__)[:_MOST_KEYS]
        total = np.cumsum([counts[key] for key in found])
        self.keys = found[: max(int((total <= _MOST_POSTINGS).sum()), 1)]
        self.places = [store.places([key]) for key in self.keys]
        self.total = sum(sizes.values())
        self.rarity = self.rarity_of(self.keys)

    def rarity_of(self, keys: Sequence[str | None]) -> Floats:
        """The inverse frequency of some of the query's keys among the archive's sentences."""
        counts = np.array([self._counts.get(key or "", 0) for key in keys])
        return np.asarray(np.log((self.total + 1) / (counts + 0.5)))

    def only_reports(self, word: str) -> bool:
        """Whether a word is one such as "decide", which asks for something rather than naming it."""
        return key_of(word, self.lang) in _reporting_keys(self.lang)

    @cached_property
    def substance(self) -> Floats:
        """How much each key says, whatever the archive."""
        spellings = [self.written[key] for key in self.keys]
        reports = list(map(self.only_reports, spellings))
        rarity = (_PLAIN_WEIGHT + general_rarity(spellings, self.lang)) / (_PLAIN_WEIGHT + 1)
        return np.where(reports, _REPORTING_WEIGHT, 1) * rarity

    @cached_property
    def weights(self) -> Floats:
        return self.rarity * self.substance

    @cached_property
    def by_document(self) -> tuple[Ints, Floats]:
        """The documents' numbers in order, and how many sentences of each have each key."""
        numbers = np.array(sorted(self.sizes))
        edges = np.append(numbers, numbers[-1] + 1) << SHIFT
        return numbers, np.array([np.diff(np.searchsorted(own, edges)) for own in self.places], np.float32)

    def likeliest(self) -> tuple[Ints, Floats]:
        """Each sentence that has a key, in order, and the weight of the keys in the windows round it."""
        sentences, which = np.unique(np.concatenate(self.places), return_inverse=True)
        keys = np.repeat(np.arange(len(self.keys)), list(map(len, self.places)))
        weights, is_next_key = self.weights[keys], np.diff(keys, prepend=-1) != 0
        scores = np.zeros(len(sentences))
        for width, weight in _WINDOWS.items():
            for offset in 0, width // 2:  # Staggered, so that no passage is cut by the edges of both.
                windows = np.cumsum(np.diff((sentences + offset) // width, prepend=-1) != 0)
                own = windows[which]
                is_first = is_next_key | (np.diff(own, prepend=-1) != 0)
                scores += weight * np.bincount(own, weights * is_first)[windows]
        return sentences, scores


@cache
def _reporting_keys(lang: str) -> set[str | None]:
    return {key_of(word, lang) for word in language(lang).reporting_words}
