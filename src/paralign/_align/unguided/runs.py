"""Runs of sentences that no likely boundary divides, and the chance that two are in one segment."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array, eye_array

from paralign._align.unguided.cuts import best_edges
from paralign._arrays import Floats, Ints
from paralign._compiled import kernel
from paralign._search.semi_markov import Posterior

_POSSIBLE_START = 0.05
_NEGLIGIBLE = 0.02


@dataclass(frozen=True)
class Runs:
    """A part cut at every boundary that is at all likely, with the posterior over its segments."""

    edges: Ints
    found: Posterior

    @staticmethod
    def of(found: Posterior, count: int | None = None) -> "Runs":
        """With a ``count``, the runs are that many segments."""
        edges = best_edges(found, count)
        return Runs(
            edges if count else np.union1d(edges, np.flatnonzero(found.starts > _POSSIBLE_START)), found
        )

    def __len__(self) -> int:
        return len(self.edges) - 1

    @cached_property
    def sizes(self) -> Ints:
        return np.diff(self.edges)

    @cached_property
    def owners(self) -> Ints:
        """The run of each sentence."""
        return np.repeat(np.arange(len(self)), self.sizes)

    @cached_property
    def members(self) -> csr_array:
        """A row for each run, with a one for each of its sentences."""
        return csr_array((np.ones(self.edges[-1]), np.arange(self.edges[-1]), self.edges))

    @cached_property
    def together(self) -> csr_array:
        """The chance that two runs are in one segment, as their middle sentences are."""
        middles = (self.edges[:-1] + self.edges[1:]) // 2
        ends = np.searchsorted(middles, middles + self.found.spans.shape[1])
        counts = ends - np.arange(1, len(self) + 1)
        rows = np.repeat(np.arange(len(self)), counts)
        columns = np.arange(len(rows)) - np.repeat(np.cumsum(counts) - ends, counts)
        chances = unbroken(self.found.spans, middles[rows], middles[columns])
        kept = chances > _NEGLIGIBLE
        upper = csr_array((chances[kept], (rows[kept], columns[kept])), (len(self), len(self)))
        return csr_array(upper + upper.T + eye_array(len(self)))


@kernel
def unbroken(spans: Floats, firsts: Ints, lasts: Ints) -> Floats:
    """The chance that each pair of sentences is in one segment. ``firsts`` must not fall."""
    size, width = spans.shape
    chances, pair = np.zeros(len(firsts)), 0
    ending, reaching = np.zeros(size + width), np.zeros(width + 1)
    for first in range(size):
        for extra in range(min(width, size - first)):  # By its last sentence, the segment that holds first.
            ending[first + extra] += spans[first + extra, extra]
        for extra in range(width - 1, -1, -1):
            reaching[extra] = reaching[extra + 1] + ending[first + extra]
        while pair < len(firsts) and firsts[pair] == first:
            chances[pair] = reaching[min(lasts[pair] - first, width)]
            pair += 1
    return chances
