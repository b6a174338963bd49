"""The steps of an alignment: a group of some shape, or a sentence that has no counterpart."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from paralign._arrays import Flags, Floats, Ints

LONGEST = 5  # Sentences on one side of a group,
_LARGEST = 6  # and on both.
SHAPES = np.array(
    [(m, size - m) for size in range(2, _LARGEST + 1) for m in range(1, size) if max(m, size - m) <= LONGEST]
)

# What the last step was. A sentence is left out alone, or in a passage, which costs more to open.
GROUP, LONE_A, LONE_B, PASSAGE_A, PASSAGE_B = range(5)
SKIPS = np.array([(1, 0, LONE_A), (0, 1, LONE_B), (1, 0, PASSAGE_A), (0, 1, PASSAGE_B)])
SKIP_KINDS = [0, 0, 1, 1]  # The output of the model of lone sentences that scores each.
STEPS = np.vstack((SKIPS, np.column_stack((SHAPES, np.full(len(SHAPES), GROUP)))))

# A gap leaves out a's sentences first, so that each alignment is one path. To follow a narrow band, a
# passage must be able to turn back to a's. At this price it does so every dozen sentences or so.
_TURN = -5.0
FIXED_MOVES = np.full((5, 5), -np.inf, np.float32)
FIXED_MOVES[:, GROUP] = FIXED_MOVES[GROUP] = FIXED_MOVES[LONE_A, LONE_B] = 0
FIXED_MOVES[PASSAGE_A, PASSAGE_B] = 0
FIXED_MOVES[PASSAGE_B, PASSAGE_A] = _TURN
np.fill_diagonal(FIXED_MOVES, 0)


class Spans(NamedTuple):
    """Groups, each of ``m`` sentences of a from ``i`` on, and ``n`` of b from ``j`` on."""

    i: Ints
    j: Ints
    m: Ints
    n: Ints

    def where(self, keep: Flags) -> "Spans":
        return Spans(*(each[keep] for each in self))

    def swapped(self) -> "Spans":
        """The same groups as b sees them."""
        return Spans(self.j, self.i, self.n, self.m)

    def members(self) -> tuple[Ints, Ints]:
        """For each sentence of a that is in a group: the group's number, and its own."""
        groups = np.repeat(np.arange(len(self.i)), self.m)
        return groups, np.arange(len(groups)) + (self.i + self.m - np.cumsum(self.m))[groups]


@dataclass(frozen=True)
class Reading:
    """What a pass found: its groups with their probabilities, and how often it expects each of ``STEPS``."""

    groups: Spans
    scores: Floats
    counts: Floats
