"""Topics of least expected loss: runs merge while that raises the expected link F1, less the expected Pk.

Both measures are sums over pairs of sentences, so the loss is a sum over the pairs of runs with one topic.
A cut is made, or not, in all parts at once, since merging two topics joins their segments in each.
"""

from bisect import bisect_left
from collections.abc import Sequence
from functools import partial

import numpy as np
from scipy.sparse import block_diag, coo_array, csr_array, triu

from paralign._align.guided.stretches import label_edges
from paralign._align.unguided.runs import Runs, unbroken
from paralign._arrays import Flags, Floats, Ints

_WORTHWHILE = 0.22  # A link raises F1 if its chance is over half the F1, and pruning lowers chances.
_PK_WORTH = 1.0  # Of a point of Pk, against a point of link F1.
_LEAN = 0.1  # Towards cutting, since Pk by itself rewards finding too few boundaries.
_HIT_WORTH, _WORTHWHILE_START = 0.5, 0.35  # The same two for a boundary in exactly the right place.
_FLOORS = np.linspace(-0.2, 1.2, 57).tolist()  # As chances of a link. Below these, anything would merge.
_FEWEST_LINKS, _FEWEST_SENTENCES = 5, 20  # So that no single pair outweighs all else in a tiny part.


def least_risk_topics(runs: Sequence[Runs], chances: coo_array, apart: Flags, *, counted: bool) -> Ints:
    """A topic for each run of all parts. No two runs that are flagged ``apart`` get the same.

    If ``counted``, merging stops sooner or later than is best, near the expected number of segments.
    """
    sizes = np.concatenate([own.sizes for own in runs])
    parts = np.repeat(np.arange(len(runs)), [len(own) for own in runs])
    links = chances.multiply(sizes[:, None]).multiply(sizes)
    worth = 1 / (links.sum() + _FEWEST_LINKS)
    gains = worth * links + _PK_WORTH / len(runs) * block_diag([_gains_within(own) for own in runs])
    by_part = np.where(parts[:, None] == np.arange(len(runs)), sizes[:, None], 0.0)
    topics_at = partial(merged, csr_array(gains), by_part, worth * _WORTHWHILE, apart)
    if not counted:
        return topics_at()

    def surplus(floor: float) -> float:
        labels = topics_at(worth * floor) * len(runs) + parts
        return float(len(label_edges(labels)) - 1 - sum(own.found.starts.sum() for own in runs))

    step = bisect_left(_FLOORS, 0.0, 1, len(_FLOORS) - 1, key=surplus)
    return topics_at(worth * min(_FLOORS[step - 1 : step + 1], key=lambda floor: abs(surplus(floor))))


def merged(gains: csr_array, sizes: Floats, price: float, apart: Flags, floor: float = 0.0) -> Ints:
    """Average linkage, while a merger gains over ``floor`` a pair. Each node gets the number of its cluster.

    Two nodes gain their entry in ``gains``, less ``price`` for each pair of their sentences that are in
    different parts; ``sizes`` has a column for each part. All clusters that are each other's best merge in
    one round, which under average linkage gives what merging the best pair at a time would.
    """
    labels, gains = np.arange(len(sizes)), gains + gains.T
    while True:
        pairs, totals = triu(gains, 1, "coo"), sizes.sum(axis=1)
        products = totals[pairs.row] * totals[pairs.col]
        across = products - np.einsum("ij,ij->i", sizes[pairs.row], sizes[pairs.col])
        means = (pairs.data - price * across) / products
        open_ = np.flatnonzero((means > floor) & ~(apart[pairs.row] & apart[pairs.col]))
        if not len(open_):
            return labels
        ranked = np.column_stack([pairs.row, pairs.col])[open_[np.argsort(-means[open_], kind="stable")]]
        firsts = np.unique(ranked, return_index=True)[1]  # Where each cluster has its best pair.
        kept, joining = ranked[np.bincount(firsts // 2, minlength=len(ranked)) == 2].T
        targets = np.arange(len(sizes))
        targets[joining] = kept
        targets = np.unique(targets, return_inverse=True)[1]
        members = csr_array((np.ones(len(targets)), (targets, np.arange(len(targets)))))
        labels, sizes, apart = targets[labels], members @ sizes, members @ apart > 0
        gains = members @ gains @ members.T


def _gains_within(runs: Runs) -> coo_array:
    """What two runs of one part gain by being in one segment: in Pk's windows, and at their boundary."""
    starts = runs.found.starts
    size, window = len(starts), max(2, round(len(starts) / starts.sum() / 2))
    firsts, inner = np.arange(size - window), np.arange(1, len(runs))
    agreement = 2 * unbroken(runs.found.spans, firsts, firsts + window) - 1 - _LEAN
    misses = _HIT_WORTH * window * (_WORTHWHILE_START - starts[runs.edges[inner]])
    ends = np.r_[runs.owners[firsts], inner - 1], np.r_[runs.owners[firsts + window], inner]
    return coo_array((np.r_[agreement, misses] / max(size, _FEWEST_SENTENCES), ends), (len(runs), len(runs)))
