"""Where to search: round a chain of anchors, which are sentences that are unmistakably each other's."""

from bisect import bisect_left

import numpy as np
from scipy.ndimage import uniform_filter1d
from scipy.sparse import csr_array, hstack

from paralign._arrays import Floats, Ints
from paralign._features.neighbours import dense_products, nearest, nearest_dense, products, ranks
from paralign._features.tfidf import inverse_frequency, unit_vectors
from paralign._pairs.ordered.evidence import Evidence
from paralign._pairs.ordered.steps import Reading
from paralign._search.band import Band

_SMALL = 1_000  # A grid with up to this many nodes is searched in full.
_MARGIN = 3
_LEAST_REACH, _REACHED_NODES = 12, 150_000  # Between anchors, short texts can afford to reach further.
_SURE = 0.7  # A group that was this likely in the pass before is an anchor,
_AROUND = 15  # if so many round it were too, on average. A wrong stretch has some sure groups by chance.
_FEWEST = 8
_LEAD = 1.25  # An anchor's sentences are this many times as alike as their nearest rivals.
_NEAR, _ASKEW = 12, 4  # An anchor needs another within this many sentences, and about on its diagonal.


def anchors_of(evidence: Evidence, reading: Reading | None) -> Ints:
    """Rising pairs of sentences, of shape (anchors, 2)."""
    if _is_small(evidence):
        return np.empty((0, 2), np.int64)
    found, rows = [], np.arange(len(evidence.a))
    if reading is not None:
        around = uniform_filter1d(reading.scores, _AROUND)
        sure = reading.groups.where((reading.scores >= _SURE) & (around >= _SURE))
        found, rows = [np.column_stack((sure.i, sure.j))], np.setdiff1d(rows, sure.members()[1])
    elif evidence.a.embeddings is not None:
        found = [_by_meaning(evidence)]
    found.append(_by_cues(evidence, rows))
    return _accompanied(_longest_chain(_accompanied(np.unique(np.vstack(found), axis=0))))


def band_round(anchors: Ints, evidence: Evidence) -> Band:
    """The nodes that a pass starts with."""
    rows, columns = len(evidence.a), len(evidence.b)
    if _is_small(evidence):
        return Band.full(rows, columns)
    points = np.vstack(([0, 0], anchors, [rows, columns]))
    reach = max(_LEAST_REACH, _REACHED_NODES // (2 * (rows + columns)))
    return Band.through(points, (evidence.a.places, evidence.b.places), _MARGIN, reach)


def ratio_between(anchors: Ints, evidence: Evidence) -> float | None:
    """The ratio of the texts' lengths where anchors lie close, which no lost passage can distort."""
    is_close = (np.diff(anchors, axis=0) <= _NEAR).all(axis=1)
    if is_close.sum() < _FEWEST:
        return None
    x, y = np.diff(evidence.a.places[anchors[:, 0]]), np.diff(evidence.b.places[anchors[:, 1]])
    return float(y[is_close].sum() / x[is_close].sum())


def _is_small(evidence: Evidence) -> bool:
    return len(evidence.a) * len(evidence.b) <= _SMALL


def _by_cues(evidence: Evidence, rows: Ints) -> Ints:
    cues = [ours for kind, (ours, _) in evidence.cues.items() if kind != "marks"]
    wanted = csr_array(hstack([each.wanted for each in cues]))
    offered = csr_array(hstack([each.offered for each in cues]))
    weights = inverse_frequency(offered) * (wanted.sum(axis=0) > 0)
    wanted.data = np.exp(wanted.data - 1)  # As counts, whose logs are then weighed.
    x, y = unit_vectors(wanted, weights), unit_vectors(offered, weights)
    y.eliminate_zeros()
    if not (x[rows].nnz and y.nnz):
        return np.empty((0, 2), np.int64)
    i, j = nearest(x[rows], y, 2)
    return _unrivalled(rows[i], j, products(x, y, rows[i], j))


def _by_meaning(evidence: Evidence) -> Ints:
    x, y = evidence.a.vectors, evidence.b.vectors
    i, j = nearest_dense(x, y, 2)
    return _unrivalled(i, j, dense_products(x, y, i, j))


def _unrivalled(i: Ints, j: Ints, likeness: Floats) -> Ints:
    """The cells that lead their row and their column by far. What a text repeats gives none."""
    keep = likeness > 0
    for lines in i, j:
        places, seconds = ranks(lines, likeness), np.zeros(lines.max(initial=0) + 1)
        seconds[lines[places == 1]] = likeness[places == 1]
        keep &= likeness > _LEAD * seconds[lines]
    return np.column_stack((i, j))[keep]


def _accompanied(anchors: Ints) -> Ints:
    """Of anchors sorted by row, those that chance is unlikely to have put where they are."""
    keep = np.zeros(len(anchors), bool)
    for shift in range(1, _NEAR):
        down, across = (anchors[shift:] - anchors[:-shift]).T
        fits = (np.minimum(down, across) > 0) & (down <= _NEAR) & (abs(down - across) <= _ASKEW)
        keep[shift:] |= fits
        keep[:-shift] |= fits
    return anchors[keep]


def _longest_chain(anchors: Ints) -> Ints:
    """The most anchors that rise in both texts, by patience sorting."""
    anchors = anchors[np.lexsort((-anchors[:, 1], anchors[:, 0]))]
    columns: list[int] = []
    ends: list[int] = []
    before = []
    for number, column in enumerate(anchors[:, 1].tolist()):
        length = bisect_left(columns, column)
        columns[length : length + 1], ends[length : length + 1] = [column], [number]
        before.append(ends[length - 1] if length else -1)
    chain = ends[-1:]
    while chain and before[chain[-1]] >= 0:
        chain.append(before[chain[-1]])
    return anchors[chain[::-1]]
