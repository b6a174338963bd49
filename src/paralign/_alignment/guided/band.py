"""Following a guide of any length, in time and memory near linear in the body's.

A long guide is taken a few pieces at a time, each time against the stretch of the body that anchors point
to. These windows overlap, only the middle of each is kept, and one whose path meets its edge is widened.
"""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from paralign._alignment.guided.anchors import best_places, longest_chain
from paralign._alignment.guided.passage import Guide, Passage
from paralign._alignment.guided.scoring import Weights, fitted_weights
from paralign._alignment.guided.trellis import UNLINKED
from paralign._alignment.guided.walk import Walk, walk_whole
from paralign._alignment.settings import Order
from paralign._arrays import Ints
from paralign._progress import progress

MOST_CELLS = 300_000  # Sentences times pieces that are searched whole.
_FEWEST_PIECES, _MOST_PIECES = 4, 24  # In the middle of a window.
_WIDENINGS = 2


def follow(guide: Guide, body: Passage, order: Order, granularity: float) -> Walk:
    """Link each sentence of the body to a piece of the guide, or to none."""
    weights = fitted_weights(embeddings=body.vectors is not None)
    if len(guide) * len(body) <= MOST_CELLS or len(guide) <= 3 * _FEWEST_PIECES:
        return walk_whole(guide, body, weights, order, granularity)
    return walk_in_band(guide, body, weights, order, granularity)


def walk_in_band(guide: Guide, body: Passage, weights: Weights, order: Order, granularity: float) -> Walk:
    """Join the middles of overlapping windows."""
    pieces, places, order = _lay_out(guide, body, order)
    band = _Band(guide, body, pieces, places, weights, order, granularity)
    step = int(np.clip(np.sqrt(MOST_CELLS * len(guide) / len(body)) / 2, _FEWEST_PIECES, _MOST_PIECES))
    size = len(body)
    whole = Walk(np.full(size, UNLINKED), np.zeros(size), np.zeros(size), np.zeros(len(guide)), pruned=True)
    with progress("Aligning", len(guide)) as advance:
        for first, last in pairwise([*range(0, len(guide), step), len(guide)]):
            if places[first] < places[last]:
                band.fill(whole, first, last, margin=step // 3 + 2)
            advance(last - first)
    if order == "same":  # Neighbouring windows may disagree at their seam.
        whole.labels[whole.labels < np.maximum.accumulate(whole.labels)] = UNLINKED
    return whole


def _lay_out(guide: Guide, body: Passage, order: Order) -> tuple[Ints, Ints, Order]:
    """The pieces in the body's order, roughly where each starts, and the order to ask of a window."""
    pieces = np.arange(len(guide))
    places, anchors = best_places(guide, body)
    chain = anchors[longest_chain(places[anchors])]
    in_order = len(chain) / max(1, len(anchors))
    if in_order < {"same": 0, "auto": 0.5, "any": 0.8}[order]:
        pieces = np.argsort(places, kind="stable")
        return pieces, np.r_[0, places[pieces][1:], len(body)], "any"
    known = np.r_[0, chain + 0.5, len(guide)], np.r_[0, places[chain], len(body)]
    return pieces, np.interp(np.arange(len(guide) + 1), *known).astype(np.int64), order


@dataclass(frozen=True)
class _Band:
    guide: Guide
    body: Passage
    pieces: Ints
    places: Ints
    weights: Weights
    order: Order
    granularity: float

    def fill(self, whole: Walk, first: int, last: int, margin: int) -> None:
        """Label the sentences from the place of one piece to that of another."""
        for widening in range(_WIDENINGS + 1):
            low, high = (
                max(0, first - (margin << widening)),
                min(len(self.guide), last + (margin << widening)),
            )
            pieces, offset = self.pieces[low:high], self.places[low]
            body = self.body.cut(offset, self.places[high])
            walk = walk_whole(self.guide.take(pieces), body, self.weights, self.order, self.granularity)
            middle = slice(self.places[first] - offset, self.places[last] - offset)
            labels = walk.labels[middle]
            if not ((low > 0 and 0 in labels) or (high < len(self.guide) and len(pieces) - 1 in labels)):
                break
        kept = slice(self.places[first], self.places[last])
        whole.labels[kept] = np.append(pieces, UNLINKED)[labels]
        whole.certainty[kept] = walk.certainty[middle]
        whole.starts[kept] = walk.starts[middle]
        whole.mentioned[pieces] = np.maximum(whole.mentioned[pieces], walk.mentioned)
