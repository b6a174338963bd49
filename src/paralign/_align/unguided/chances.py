"""The chance that two runs of sentences in different parts have one topic, wherever the cuts fall."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

import numpy as np
from scipy.sparse import coo_array, csr_array
from scipy.special import expit

from paralign._align.guided.overlap import TINY
from paralign._align.unguided.copying import in_one_language
from paralign._align.unguided.features import MatchedParts
from paralign._align.unguided.runs import Runs
from paralign._arrays import Floats, Ints
from paralign._features.named import Feature, Features
from paralign._features.neighbours import dense_products, nearest, nearest_dense, products
from paralign._features.tfidf import count_matrix, inverse_frequency, unit_vectors
from paralign._scoring.files import Weights

_NEGLIGIBLE = 0.02
_STRAY_MATCHES = 0.3  # Added to a total, so that a trace of a match is no large share of it.
_NEIGHBOURS = 8  # Runs of another part that are weighed for their likeness alone.
_USUAL_COSINE, _PSEUDO_SENTENCES = 0.1, 3  # What a part's topics are taken to share, until it has several.
_QUOTED = 2, 5  # Sure matches with which a passage begins to count in unrelated texts, and counts in full.


@dataclass(frozen=True)
class Expected:
    """The segment that each run of a part is expected to be in, with its unit vectors."""

    runs: Runs
    terms: csr_array
    meaning: Floats | None

    @cached_property
    def lengths(self) -> Floats:
        lengths: Floats = self.runs.together @ self.runs.sizes
        return lengths

    @cached_property
    def background(self) -> float:
        """The mean cosine of the part's segments with its other segments."""
        sizes, (rows, columns) = self.runs.sizes, self.runs.together.nonzero()
        near = sizes[rows] * sizes[columns]
        total = np.square(sizes @ self.terms).sum() - near @ products(self.terms, self.terms, rows, columns)
        pseudo = _PSEUDO_SENTENCES * sizes.sum()
        return float((total + _USUAL_COSINE * pseudo) / (sizes.sum() ** 2 - near.sum() + pseudo))


class Comparison:
    """The pairs of runs of two parts whose segments have matches in common, or are among the most alike."""

    def __init__(self, a: Expected, b: Expected, table: csr_array) -> None:
        self._a, self._b, self._table = a, b, table
        self._common = self._in_common(table)
        pairs = [(self._common > _NEGLIGIBLE).nonzero(), nearest(a.terms, b.terms, _NEIGHBOURS)]
        pairs.append(nearest(b.terms, a.terms, _NEIGHBOURS)[::-1])
        if a.meaning is not None and b.meaning is not None:
            pairs.append(nearest_dense(a.meaning, b.meaning, _NEIGHBOURS))
            pairs.append(nearest_dense(b.meaning, a.meaning, _NEIGHBOURS)[::-1])
        pairs.append((np.zeros(1, int), np.zeros(1, int)))  # So that there is always one.
        codes = np.unique(np.ravel_multi_index(np.hstack(pairs), self._common.shape))
        self.rows, self.columns = np.divmod(codes, len(b.runs))
        self._cosines = products(a.terms, b.terms, self.rows, self.columns)
        if a.meaning is not None and b.meaning is not None:
            meanings = np.maximum(dense_products(a.meaning, b.meaning, self.rows, self.columns), 0)
            # Across languages, meaning stands in for terms. The squares of its cosines are about as high.
            stand_in = (1 - in_one_language(a.terms, b.terms)) * meanings**2
            self._cosines = np.maximum(self._cosines, stand_in)

    def chances(self, weights: Weights) -> Floats:
        """Likeness counts only in related texts, since in any two some segments are closest."""
        related = expit(weights.linear["related"](Features.of(self.whole_features())))
        quoted = np.interp(self._in_common(self._table.power(3))[self.rows, self.columns], _QUOTED, (0, 1))
        linked = expit(weights.linear["links"](Features.of(self.features())))
        chances: Floats = linked * np.maximum(related, quoted)
        return chances

    def features(self) -> Iterator[Feature]:
        """Of each pair."""
        a, b, rows, columns = self._a, self._b, self.rows, self.columns
        yield from self._match_features()
        yield Feature("lengths", np.log(a.lengths[rows] * b.lengths[columns]), "Their log lengths, added")
        yield Feature("log cosine", _log(self._cosines), "Of the two segments' terms")
        yield Feature("cosine", 3 * self._cosines, "The same, not as a logarithm")
        yield Feature("mutual", self._mutual(), "Near one only if neither has a closer")
        yield Feature("closest", np.full(len(rows), _log(self._cosines.max())), "Log of the highest cosine")

    def whole_features(self) -> Iterator[Feature]:
        """Of whether the two parts have any topic in common."""
        a, b, shape = self._a, self._b, self._table.shape
        shorter, owners = (a, self.rows) if shape[0] <= shape[1] else (b, self.columns)
        best = _best(self._cosines, owners, len(shorter.runs)) @ shorter.runs.sizes / min(shape)
        yield Feature("closest", _log(self._cosines.max()), "Log of the highest cosine of two segments")
        yield Feature("counterparts", _log(best), "Log mean of the shorter part's best cosines")
        yield Feature("background", _log((a.background + b.background) / 2), "Log cosine within the parts")
        yield Feature("matches", _log(self._table.sum() / min(shape)), "Log matches, for each sentence")
        yield Feature("size", np.clip(np.log(shape[0] * shape[1]) - 8, -2, 2), "Log pairs of sentences")

    def _match_features(self) -> Iterator[Feature]:
        a, b, rows, columns = self._a.runs, self._b.runs, self.rows, self.columns
        direct = csr_array(a.members @ self._table @ b.members.T)
        of_a, of_b = direct.sum(axis=1), direct.sum(axis=0)
        totals = (a.together @ of_a)[rows], (b.together @ of_b)[columns]
        of_segments = self._common[rows, columns] / (np.maximum(*totals) + _STRAY_MATCHES)
        of_runs = direct[rows, columns] / (np.maximum(of_a[rows], of_b[columns]) + _STRAY_MATCHES)
        yield Feature("matches", _log(of_segments), "Log share of either segment's matches in the other")
        yield Feature("direct", of_runs, "The share of either run's matches in the other run")

    def _in_common(self, table: csr_array) -> csr_array:
        """The matches between the segments of every two runs."""
        a, b = self._a.runs, self._b.runs
        return csr_array(a.together @ (a.members @ table @ b.members.T) @ b.together)

    def _mutual(self) -> Floats:
        a = _best(self._cosines, self.rows, len(self._a.runs))[self.rows]
        b = _best(self._cosines, self.columns, len(self._b.runs))[self.columns]
        mutual: Floats = (self._cosines**2 / ((a + 0.01) * (b + 0.01))) ** 2
        return mutual


def link_chances(weights: Weights, parts: MatchedParts, runs: Sequence[Runs]) -> coo_array:
    """An upper triangle over the runs of all parts, one part after another."""
    offsets = np.cumsum([0, *map(len, runs)])
    entries = [
        (pairs.chances(weights), pairs.rows + offsets[one], pairs.columns + offsets[other])
        for one, other, pairs in comparisons(parts, runs)
    ]
    chances, rows, columns = map(np.concatenate, zip(*entries, strict=True))
    return coo_array((chances, (rows, columns)), (offsets[-1], offsets[-1]))


def comparisons(parts: MatchedParts, runs: Sequence[Runs]) -> Iterator[tuple[int, int, Comparison]]:
    """Every two parts, by number."""
    expected = list(_expected(parts, runs))
    for one, other in combinations(range(len(runs)), 2):
        yield one, other, Comparison(expected[one], expected[other], parts.matches.marginals[one][other])


def _expected(parts: MatchedParts, runs: Sequence[Runs]) -> Iterator[Expected]:
    counts = [count_matrix(parts.lexicon.content(part), len(parts.lexicon)) for part in range(len(runs))]
    rarity = inverse_frequency(*counts)
    for own, sentences, passage in zip(runs, counts, parts.passages, strict=True):
        terms = own.together @ (own.members @ unit_vectors(sentences, rarity))
        terms = csr_array(terms.multiply(1 / (np.sqrt(terms.power(2).sum(axis=1))[:, None] + TINY)))
        meaning = None
        if passage.vectors is not None:
            meaning = own.together @ (own.members @ (passage.vectors - passage.vectors.mean(axis=0)))
            meaning /= np.linalg.norm(meaning, axis=1, keepdims=True) + TINY
        yield Expected(own, terms, meaning)


def _best(cosines: Floats, owners: Ints, count: int) -> Floats:
    best = np.zeros(count)
    np.maximum.at(best, owners, cosines)
    return best


def _log(shares: Floats | float) -> Floats:
    return np.asarray(np.log(shares + _NEGLIGIBLE))
