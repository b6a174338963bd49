"""From a label for each sentence to segments, each with a calibrated confidence."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np
from scipy.special import expit, logit

from paralign._align.guided.walk import Walk
from paralign._arrays import Floats, Ints
from paralign._features.named import Feature, Features
from paralign._results.alignment import Segment
from paralign._scoring.models import Linear
from paralign._search.trellis import UNLINKED

_ELBOW_ROOM = 0.4  # Of the mean distance between cuts: how near to a link an unlinked run may be cut.
_AROUND = 500  # Sentences on either side, which tell how hard the text is.
_MANY = 60  # Pieces. The fit has seen no more.


def label_edges(labels: Ints) -> Ints:
    """The ends of the text, and each place where the label changes."""
    return np.concatenate([[0], np.flatnonzero(np.diff(labels)) + 1, [len(labels)]])


def with_unlinked_cut(labels: Ints, cuts: Ints) -> Ints:
    """The edges of the labels, and those of ``cuts`` that lie well inside unlinked text."""
    edges, inner = label_edges(labels), cuts[1:-1]
    after = np.searchsorted(edges, inner)
    room = np.minimum(edges[after] - inner, inner - edges[after - 1])
    roomy = room >= _ELBOW_ROOM * len(labels) / (len(cuts) - 1)
    return np.union1d(edges, inner[roomy & (labels[inner] == UNLINKED)])


def counted_edges(walk: Walk, cuts: Ints, count: int, pinned: Ints) -> Ints:
    """Edges for exactly ``count`` segments: those ``pinned``, sure changes of label, ``cuts``, others."""
    rank = walk.starts.copy()
    rank[cuts[:-1]] += 2
    rank[label_edges(walk.labels)[:-1]] += 4
    rank[pinned] += 8
    inner = 1 + np.argsort(-rank[1:], kind="stable")[: count - 1]
    return np.union1d(inner, [0, len(rank)])


def segments_between(walk: Walk, edges: Ints, calibration: Linear) -> list[Segment]:
    """Each range with the label that most of it has; its topic is the piece's index."""
    ranges = list(pairwise(edges.tolist()))
    votes = (np.bincount(walk.labels[start:end] + 1, walk.certainty[start:end] + 1) for start, end in ranges)
    labels = np.array([each.argmax() - 1 for each in votes])
    confidences = expit(calibration(Features.of(confidence_features(walk, edges, labels))))
    return [
        Segment(start, end, None if label == UNLINKED else label, confidence)
        for (start, end), label, confidence in zip(ranges, labels.tolist(), confidences.tolist(), strict=True)
    ]


def confidence_features(walk: Walk, edges: Ints, labels: Ints) -> Iterator[Feature]:
    """What each segment's confidence follows from: chiefly the posterior, which overrates long stretches."""
    sizes, each = np.diff(edges), np.ones(len(labels))
    own = walk.certainty * (walk.labels == np.repeat(labels, sizes))
    certainty = np.add.reduceat(own, edges[:-1]) / sizes
    odds = _log_odds(certainty)
    span = np.clip(np.log(len(walk.labels) / len(walk.mentioned)) - 3, -2, 3)
    yield Feature("posterior", odds, "Log odds of the mean marginal of the segment's label")
    yield Feature("span", span * each, "Log number of body sentences for each piece")
    yield Feature("posterior × span", odds * span, "Their product")
    yield Feature("length", np.clip(np.log(sizes) - 3, -3, 3), "Log number of the segment's sentences")
    low, high = np.maximum(edges[:-1] - _AROUND, 0), np.minimum(edges[1:] + _AROUND, edges[-1])
    totals = np.cumulative_sum(walk.certainty, include_initial=True)
    around = (totals[high] - totals[low]) / (high - low)
    yield Feature("posterior around", _log_odds(around), "The log odds for the text that it stands in")
    yield Feature("doubt", 4 * np.sqrt((1 - certainty).clip(0)), "The root of the share expected to be wrong")
    yield Feature("least sure", np.minimum.reduceat(own, edges[:-1]), "Its sentences' lowest marginal")
    yield Feature("pieces", each * np.log(min(len(walk.mentioned), _MANY)) - 2, "Log number of pieces")
    yield from _course(labels, sizes)


def _course(labels: Ints, sizes: Ints) -> Iterator[Feature]:
    """A walk that skips, comes back or leaves much out is more often wrong than its posterior says."""
    edges = label_edges(labels)
    runs, lengths = labels[edges[:-1]], np.diff(edges)
    linked = runs != UNLINKED
    breaks = np.r_[0, linked[:-1] & linked[1:] & (np.diff(runs) != 1), 0]
    again = linked & (np.bincount(runs + 1)[runs + 1] > 1)
    idle = np.sqrt(sizes[labels == UNLINKED].sum() / sizes.sum())
    beside = np.repeat(breaks[:-1] + breaks[1:], lengths)
    yield Feature("breaks", beside, "Neighbours out of the guide's order")
    yield Feature("one of several", np.repeat(again, lengths), "Its piece has another stretch")
    yield Feature("left out", np.full(len(labels), idle), "Root share of the body that is unlinked")


def _log_odds(probabilities: Floats) -> Floats:
    return np.asarray(logit(np.clip(probabilities, 0.002, 0.998)))
