"""Following a guide through a body that is small enough to search whole."""

from dataclasses import dataclass, replace

import numpy as np

from paralign._alignment.guided.evidence import gather_evidence
from paralign._alignment.guided.order import choose_order, with_jumps
from paralign._alignment.guided.passage import Guide, Passage
from paralign._alignment.guided.scoring import Weights
from paralign._alignment.guided.trellis import PHASES, UNLINKED, Choices, Move, best_path, posterior
from paralign._alignment.settings import Order
from paralign._arrays import Floats, Ints

_LEAN = 3.0  # Nats for each segment, times the logarithm of the granularity.
_UNLINKED_WORTH = 0.85  # Of a sentence rightly unlinked, against one rightly linked.
_BOUNDARY_PRICE = 0.5  # In sentences; a boundary that is more likely than not earns it back.


@dataclass(frozen=True)
class Walk:
    """For each body sentence: its piece or ``UNLINKED``, and the probability that this is right."""

    labels: Ints
    certainty: Floats
    starts: Floats  # The probability that a segment starts at each sentence.
    mentioned: Floats  # The probability that each piece is linked at all.
    pruned: bool = False


def walk_whole(guide: Guide, body: Passage, weights: Weights, order: Order, granularity: float) -> Walk:
    """The labels of least expected error, under the exact posterior."""
    evidence = gather_evidence(guide, body)
    related = weights.gate.relatedness(evidence)
    scores = weights.layer.scores(evidence, weights.layer.hidden(evidence))
    breaks = np.r_[0, body.breaks[1:] + _LEAN * np.log(granularity)][:, None]
    scores = replace(scores, opens=scores.opens + breaks, pauses=scores.pauses + breaks)
    if order == "same":
        scores = with_jumps(scores, -np.inf)

    pieces = choose_order(scores, order)
    scores = scores.reordered(pieces)
    _, chances = posterior(scores)
    labels = _least_risk(scores, chances) if related > 0.5 else np.full(len(body), UNLINKED)

    # The last column, which UNLINKED indexes, is for no piece.
    table = np.column_stack([related * chances.inside.sum(axis=2), 1 - related + related * chances.idle])
    return Walk(
        labels=np.append(pieces, UNLINKED)[labels],
        certainty=table[np.arange(len(body)), labels],
        starts=related * (chances.opens + chances.pauses).sum(axis=1),
        mentioned=related * np.minimum(chances.opens.sum(axis=0), 1)[np.argsort(pieces)],
    )


def _least_risk(scores: Choices, chances: Choices) -> Ints:
    """The allowed path with the most sentences expected to be right, less a price for doubtful boundaries."""

    def boundary(score: Floats, chance: Floats) -> Floats:
        return np.where(np.isfinite(score), _BOUNDARY_PRICE * (2 * chance - 1), -np.inf)

    moves = np.where(np.isfinite(scores.moves), 0.0, -np.inf)
    moves[:, Move.JUMP] -= _BOUNDARY_PRICE
    gains = Choices(
        inside=np.repeat(chances.inside.sum(axis=2, keepdims=True), PHASES, axis=2),
        idle=_UNLINKED_WORTH * chances.idle,
        opens=boundary(scores.opens, chances.opens),
        closes=np.zeros_like(chances.closes),
        pauses=boundary(scores.pauses, chances.pauses),
        moves=moves,
    )
    return best_path(gains)[1]
