"""A trigram model of the masked corpora, to tell whether new words fit between the old ones."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import lru_cache

from paralign._induction.masking import Keys

_DISCOUNT = 0.75


def count_ngrams(sentences: Iterable[Keys]) -> dict[str, int]:
    """Words, pairs and repeated triples, each with spaces between its keys."""
    counts: Counter[Keys] = Counter()
    for keys in sentences:
        counts.update(
            (*zip(keys), *zip(keys, keys[1:], strict=False), *zip(keys, keys[1:], keys[2:], strict=False))
        )
    return {" ".join(gram): count for gram, count in sorted(counts.items()) if count > 1 or len(gram) < 3}


class Fluency:
    """Interpolated absolute discounting."""

    def __init__(self, ngrams: Mapping[str, int]) -> None:
        self._counts = {tuple(gram.split(" ")): count for gram, count in ngrams.items()}
        self._claimed: dict[Keys, float] = {}
        for gram, count in self._counts.items():
            self._claimed[gram[:-1]] = self._claimed.get(gram[:-1], 0.0) + count - _DISCOUNT
        self._words = sum(count for gram, count in self._counts.items() if len(gram) == 1) + 1
        self.joint = lru_cache(maxsize=1 << 17)(self._joint)

    def _joint(self, left: Keys, right: Keys) -> float:
        """How much likelier, in nats, two words on the right are for following two on the left."""
        gain = self._probability((*left, right[0])) / self._probability(right[:1])
        if len(right) > 1:
            gain *= self._probability((left[-1], *right)) / self._probability(right)
        return math.log(gain)

    def _probability(self, gram: Keys) -> float:
        count = self._counts.get(gram, 0)
        if len(gram) == 1:
            return max(1, count) / self._words
        history, shorter = gram[:-1], self._probability(gram[1:])
        total = self._counts.get(history, 0)
        if total <= self._claimed.get(history, 0.0):
            return shorter
        return (max(0.0, count - _DISCOUNT) + (total - self._claimed.get(history, 0.0)) * shorter) / total
