"""Following a guide through a body that is small enough to search whole."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from paralign._align.guided.constraints import Constraints
from paralign._align.guided.landing import landings
from paralign._align.guided.order import choose_order, with_jumps
from paralign._align.guided.passage import Guide, Passage
from paralign._align.settings import Order
from paralign._arrays import Floats, Ints
from paralign._search.trellis import UNLINKED, Choices, Move, best_path, posterior

Scorer = Callable[[Guide, Passage], tuple[Choices, float]]

_UNLINKED_WORTH = 0.85  # Of a sentence rightly unlinked, against one rightly linked.
_NEGLIGIBLE = 0.01
_BOUNDARY_PRICE = 0.5  # In sentences; a boundary that is more likely than not earns it back.
_PAUSE_PRICE = 0.04  # The same for unlinked text, as a share of the sentences for each piece.
_GAP_PRICE = 1.3  # In sentences, however likely: a gap of one sentence is of no use to a reader.
_START_WORTH = 0.15  # Of a start in the right place, as such a share.


@dataclass(frozen=True)
class Walk:
    """For each body sentence: its piece or ``UNLINKED``, and the probability that this is right."""

    labels: Ints
    certainty: Floats
    marginals: csr_array  # The probability of each piece for each sentence, where it is worth keeping.
    starts: Floats  # The probability that a segment starts at each sentence.
    mentioned: Floats  # The probability that each piece is linked at all.
    pruned: bool = False


def walk_whole(
    guide: Guide, body: Passage, scorer: Scorer, order: Order | None, constraints: Constraints
) -> Walk:
    """The labels of least expected error, under the exact posterior.

    With no ``order``, the walk may jump but the pieces keep their order. In unrelated texts, only pins link.
    """
    scores, related = scorer(guide, body)
    scores = constraints.applied(scores)
    if order == "same":
        scores = with_jumps(scores, -np.inf)

    pieces = choose_order(scores, order or "same")
    scores = scores.reordered(pieces)
    _, marginals = posterior(scores)
    pinned = np.maximum(constraints.window(pieces, 0, len(body)).labels, UNLINKED)
    labels = _least_risk(scores, marginals, body.tokens.offsets) if related > 0.5 else pinned

    # The last column, which UNLINKED indexes, is for no piece.
    table = related * np.column_stack([marginals.inside.sum(axis=2), marginals.idle])
    table[np.arange(len(body)), pinned] += 1 - related
    mentioned = related * np.minimum(marginals.opens.sum(axis=0), 1)
    mentioned[pinned[pinned != UNLINKED]] = 1
    return Walk(
        labels=np.append(pieces, UNLINKED)[labels],
        certainty=table[np.arange(len(body)), labels],
        marginals=csr_array(np.where(table > _NEGLIGIBLE, table, 0)[:, np.argsort(pieces)]),
        starts=related * (marginals.opens + marginals.pauses).sum(axis=1),
        mentioned=mentioned[np.argsort(pieces)],
    )


def _least_risk(scores: Choices, marginals: Choices, offsets: Ints) -> Ints:
    """The allowed path with the most sentences and starts expected to be right, less doubtful boundaries."""

    def boundary(score: Floats, marginal: Floats, price: float) -> Floats:
        return _where_allowed(score, price * (2 * marginal - 1))

    span = len(scores.idle) / len(scores.moves)
    landed = _START_WORTH * span * landings(marginals.opens, offsets)
    best = landed.max(axis=0)
    missed = best - landed  # As a gain, a path could collect it twice.
    moves = _where_allowed(scores.moves, 0.0)
    moves[:, Move.SKIP] -= best
    moves[:, Move.JUMP] -= _BOUNDARY_PRICE + best.mean()
    gains = Choices(
        inside=_where_allowed(scores.inside, marginals.inside.sum(axis=2, keepdims=True)),
        idle=_where_allowed(scores.idle, _UNLINKED_WORTH * marginals.idle),
        opens=boundary(scores.opens, marginals.opens, _BOUNDARY_PRICE) - missed,
        closes=np.zeros_like(marginals.closes),
        pauses=boundary(scores.pauses, marginals.pauses, _BOUNDARY_PRICE + _PAUSE_PRICE * span) - _GAP_PRICE,
        moves=moves,
    )
    return best_path(gains)[1]


def _where_allowed(scores: Floats, gains: Floats | float) -> Floats:
    return np.where(np.isfinite(scores), gains, -np.inf)
