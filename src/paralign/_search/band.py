"""The part of a grid that a search visits, on its way from one corner to the other.

Node (i, j) is the point at which i units of one sequence and j of the other have been used up.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from paralign._arrays import Flags, Floats, Ints


@dataclass(frozen=True)
class Band:
    """Row ``i`` holds the nodes from ``low[i]`` up to ``high[i]``, exclusive. They are numbered by rows."""

    low: Ints
    high: Ints

    @staticmethod
    def full(rows: int, columns: int) -> "Band":
        """Every node for sequences of these lengths."""
        return Band(np.zeros(rows + 1, np.int64), np.full(rows + 1, columns + 1))

    @staticmethod
    def through(points: Ints, places: tuple[Floats, Floats], margin: int, reach: int) -> "Band":
        """A band round rising points, of shape (points, 2), that include both corners.

        Between two points it fills their rectangle, up to ``reach`` from the diagonal. ``places`` says how
        far along each sequence its nodes lie, and so bends that diagonal.
        """
        (down, across), (i, j) = places, points.T
        rows = np.arange(len(down))
        before = j[np.maximum(np.searchsorted(i, rows, "left") - 1, 0)]
        after = j[np.minimum(np.searchsorted(i, rows, "right"), len(i) - 1)]
        diagonal = np.searchsorted(across, np.interp(down, down[i], across[j])).clip(before, after)
        low = np.maximum(before, np.minimum(diagonal - reach, _shifted(diagonal, -reach)))
        high = np.minimum(after, np.maximum(diagonal + reach, _shifted(diagonal, reach)))
        np.minimum.at(low, i, j)
        np.maximum.at(high, i, j)
        return _closed(
            np.minimum(low - margin, _shifted(low, -margin)),
            np.maximum(high + margin, _shifted(high, margin)) + 1,
            len(across),
        )

    def __len__(self) -> int:
        return int(self.offsets[-1])

    @cached_property
    def offsets(self) -> Ints:
        """The number of each row's first node, and then the number of nodes."""
        return np.concatenate(([0], np.cumsum(self.high - self.low)))

    def nodes(self, start: int, end: int) -> tuple[Ints, Ints]:
        """The row and the column of each node in a range of rows."""
        i = np.repeat(np.arange(start, end), (self.high - self.low)[start:end])
        return i, np.arange(self.offsets[start], self.offsets[end]) - self.offsets[i] + self.low[i]

    def number(self, i: Ints, j: Ints) -> Ints:
        """The numbers of some nodes of the band."""
        numbers: Ints = self.offsets[i] + j - self.low[i]
        return numbers

    def holds(self, i: Ints, j: Ints) -> Flags:
        """Whether each node is in the band."""
        row = i.clip(0, len(self.low) - 1)
        held: Flags = (i == row) & (self.low[row] <= j) & (j < self.high[row])
        return held

    def touches(self, i: Ints, j: Ints, distance: Ints | int) -> Flags:
        """Whether the band lacks a node of the grid that lies this far off to one side of each node."""
        last_row, last_column = len(self.low) - 1, self.high[-1] - 1
        return ~(
            self.holds(np.minimum(i + distance, last_row), np.maximum(j - distance, 0))
            & self.holds(np.maximum(i - distance, 0), np.minimum(j + distance, last_column))
        )

    def widened(self, i: Ints, j: Ints, margin: int) -> "Band":
        """The band with a square round each of these nodes, that reaches ``margin`` each way."""
        low, high = self.low.copy(), self.high.copy()
        np.minimum.at(low, np.minimum(i + margin, len(low) - 1), j - margin)
        np.maximum.at(high, np.maximum(i - margin, 0), j + margin + 1)
        return _closed(low, high, int(self.high[-1]))


def _shifted(values: Ints, by: int) -> Ints:
    shifted: Ints = values[(np.arange(len(values)) + by).clip(0, len(values) - 1)]
    return shifted


def _closed(low: Ints, high: Ints, width: int) -> Band:
    """Edges that never fall, and rows that each share a column with the next."""
    low = np.minimum.accumulate(low.clip(0)[::-1])[::-1].copy()
    high = np.maximum.accumulate(high.clip(max=width))
    high[:-1] = np.maximum(high[:-1], low[1:] + 1)
    return Band(low, high)
