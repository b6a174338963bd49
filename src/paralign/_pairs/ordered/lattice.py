"""One pass: score every step in a band, sum over the paths, and choose groups."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import numpy as np

from paralign._arrays import Flags, Ints
from paralign._pairs.ordered.evidence import Evidence, mismatch
from paralign._pairs.ordered.features import group_features, lone_features, move_features
from paralign._pairs.ordered.steps import FIXED_MOVES, SKIP_KINDS, SKIPS, STEPS, Reading, Spans
from paralign._scoring.files import Weights
from paralign._search.band import Band
from paralign._search.banded import Posterior, best_steps, step_posterior

_TILE_ROWS, _TILE_NODES = 64, 4000  # Scored at a time.
_FIRST_SHAPES = 6  # The first pass tries only groups of up to four sentences.
_WIDENINGS = (8, 16, 32, 64, 128)  # The margin round the nodes at which the path touches the band, in turn.
_UNSURE, _ROOM = 0.7, 3  # Less likely groups may stand in for some beyond the band, so they need this room.
_MOST_GROWTH, _FREE_NODES = 3, 100_000  # So that the work stays linear, a band grows only so far.
_GROUP_PRICE, _LONE_PRICE = 0.4, 0.3  # What a reported group, and a wrongly lone sentence, cost in decoding.
_FARTHEST, _LEAST_SPREAD = 4.5, 0.2  # How many spreads a ratio of lengths may be off, and the least spread.
_UNLIKELY = 1e-4  # Less likely groups add nothing to the probability of a pair.


class Candidates(NamedTuple):
    """Some groups, and the row and the column of each in the table of scores."""

    spans: Spans
    nodes: Ints
    steps: Ints


class Search(NamedTuple):
    """The band as it was in the end, and the posterior of the steps in it."""

    band: Band
    steps: Ints
    posterior: Posterior
    reading: Reading


def kind_of(evidence: Evidence) -> str:
    """Rewriting in one language has other habits than translating, and so other weights."""
    return "version" if evidence.a.lang == evidence.b.lang else "translation"


def stage_of(evidence: Evidence) -> str:
    return "first" if evidence.habits.shares is None else "later"


def steps_of(evidence: Evidence) -> Ints:
    return STEPS[: len(SKIPS) + _FIRST_SHAPES] if stage_of(evidence) == "first" else STEPS


def candidates(band: Band, steps: Ints, known: Band | None = None) -> Iterator[Candidates]:
    """The groups that start and end in the band, but not both in ``known``, a few rows at a time."""
    start, shapes = 0, steps[len(SKIPS) :]
    while start < len(band.low):
        end = int(np.searchsorted(band.offsets, band.offsets[start] + _TILE_NODES))
        end = min(end, start + _TILE_ROWS, len(band.low))
        i, j = band.nodes(start, end)
        ends = i[:, None] + shapes[:, 0], j[:, None] + shapes[:, 1]
        is_wanted = band.holds(*ends)
        if known is not None:
            is_wanted &= ~(known.holds(i, j)[:, None] & known.holds(*ends))
        nodes, kinds = np.nonzero(is_wanted)
        if len(nodes):
            spans = Spans(i[nodes], j[nodes], shapes[kinds, 0], shapes[kinds, 1])
            yield Candidates(spans, nodes + band.offsets[start], kinds + len(SKIPS))
        start = end


def skipped(band: Band) -> Ints:
    """The sentence that each of ``SKIPS`` leaves out at each node, with b's numbered after a's."""
    i, j = band.nodes(0, len(band.low))
    return np.column_stack((np.minimum(i, i[-1] - 1), i[-1] + np.minimum(j, j[-1] - 1)) * 2)


def search(evidence: Evidence, band: Band, weights: Weights) -> Search:
    """Search a band, and widen it wherever the path touches its edge."""
    steps, name = steps_of(evidence), f"{kind_of(evidence)} {stage_of(evidence)}"
    lone = weights.linear[f"{name} lone"](lone_features(evidence))
    moves = FIXED_MOVES + weights.linear[f"{name} moves"](move_features())
    most = max(_MOST_GROWTH * len(band), _FREE_NODES)
    known, scores = None, np.empty(0, np.float32)
    for margin in *_WIDENINGS, 0:
        earlier, scores = scores, np.full((len(band), len(steps)), -np.inf, np.float32)
        if known is not None:
            scores[band.number(*known.nodes(0, len(known.low)))] = earlier
        scores[:, : len(SKIPS)] = lone[skipped(band), SKIP_KINDS]
        for spans, nodes, taken in candidates(band, steps, known):
            if (fits := _may_fit(evidence, spans)).any():
                own = weights.linear[f"{name} groups"](group_features(evidence, spans.where(fits)))
                scores[nodes[fits], taken[fits]] = own + evidence.credit * (spans.m + spans.n)[fits]
        posterior = step_posterior(band, steps, scores, moves)
        reading = decode(band, steps, posterior)
        i, j, m, n = reading.groups
        i, j = np.concatenate((i, i + m)), np.concatenate((j, j + n))
        touching = band.touches(i, j, np.tile(np.where(reading.scores < _UNSURE, _ROOM, 1), 2))
        wider = band.widened(i[touching], j[touching], margin)
        if not len(band) < len(wider) <= most:
            break
        known, band = band, wider
    return Search(band, steps, posterior, reading)


def _may_fit(evidence: Evidence, spans: Spans) -> Flags:
    """Most of the larger groups of a translation can be ruled out by their lengths alone."""
    ratio, factor = mismatch(*evidence.lengths(spans))
    limit = _FARTHEST * max(evidence.habits.spread, _LEAST_SPREAD) * factor
    fits: Flags = (np.abs(ratio) < limit) | (spans.m + spans.n == 2) | (kind_of(evidence) == "version")
    return fits


def decode(band: Band, steps: Ints, posterior: Posterior) -> Reading:
    """The groups that fit together, and of which the most are expected to be right."""
    gains = posterior.steps - np.float32(_GROUP_PRICE)
    sentences = skipped(band)
    alone = np.bincount(sentences.ravel(), posterior.steps[:, : len(SKIPS)].ravel())
    gains[:, : len(SKIPS)] = (alone[sentences] - 1) * _LONE_PRICE
    i, j, taken = best_steps(band, steps, gains).T
    is_group = taken >= len(SKIPS)
    groups = Spans(i, j, steps[taken, 0], steps[taken, 1]).where(is_group)
    scores = posterior.steps[band.number(i, j), taken][is_group]
    counts = np.zeros(len(STEPS))
    counts[: len(steps)] = posterior.steps.sum(axis=0, dtype=float)
    return Reading(groups, scores.astype(float), counts)


def pair_probabilities(found: Search) -> dict[tuple[int, int], float]:
    """For the sentences of a and b that may share a group, the probability that they do."""
    nodes, taken = np.nonzero(found.posterior.steps > _UNLIKELY)
    i, j = (each[nodes].tolist() for each in found.band.nodes(0, len(found.band.low)))
    m, n = found.steps[taken, :2].T.tolist()
    sums: dict[tuple[int, int], float] = defaultdict(float)
    for x, y, down, across, p in zip(i, j, m, n, found.posterior.steps[nodes, taken].tolist(), strict=True):
        for pair in product(range(x, x + down), range(y, y + across)):
            sums[pair] += p
    return sums
