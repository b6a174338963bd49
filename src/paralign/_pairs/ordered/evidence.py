"""All that a pass goes by: the two texts, their cues, and what the pass before showed of their habits."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from paralign._arrays import Floats
from paralign._features.neighbours import dense_products
from paralign._pairs.ordered.cues import Cues, shared_cues
from paralign._pairs.ordered.keys import Held, shared_keys, terms
from paralign._pairs.ordered.sides import Side
from paralign._pairs.ordered.steps import LONE_B, SHAPES, STEPS, Reading, Spans
from paralign._pairs.ordered.word_list import learned_cues

_TRUSTED = 0.3  # A group that is this likely is mostly right, if not at both ends.
_PRIOR_GROUPS = 8.0  # What the usual habits count for, against the groups of a pass.
_USUAL_SPREAD, _USUAL_COSINE = 0.25, 0.6
_USUAL_STEPS = np.concatenate(([0.03, 0.03, 0, 0], 0.7 * 0.15 ** (SHAPES.sum(axis=1) - 2)))


@dataclass(frozen=True)
class Habits:
    """How two texts correspond as a rule.

    b takes ``ratio`` characters for one of a's, and the log of that varies by ``spread`` in a group of usual
    length. ``shares`` has the share of each of ``STEPS``, and ``cosine`` is that of a group's embeddings.
    """

    ratio: float
    spread: float = _USUAL_SPREAD
    cosine: float = _USUAL_COSINE
    shares: Floats | None = None


@dataclass(frozen=True)
class Evidence:
    """``cues`` has those of a and of b, for each kind of key. Each sentence in a group gains ``credit``."""

    a: Side
    b: Side
    habits: Habits
    cues: dict[str, tuple[Cues, Cues]]
    credit: float = 0.0

    def lengths(self, spans: Spans) -> tuple[Floats, Floats]:
        """The length of each side of some groups, in a unit that is about a sentence of either text."""
        (i, j, m, n), (x, y) = spans, self.places
        return x[i + m] - x[i], y[j + n] - y[j]

    def with_b_backwards(self) -> "Evidence":
        """The same evidence, if b's sentences ran from the last to the first."""
        b = self.b.backwards()
        cues = {
            kind: (replace(x, offered=x.offered[::-1], other=b), replace(y, wanted=y.wanted[::-1], own=b))
            for kind, (x, y) in self.cues.items()
        }
        return replace(self, b=b, cues=cues)

    @cached_property
    def places(self) -> tuple[Floats, Floats]:
        """The places of both texts' sentences in that unit."""
        unit = np.sqrt(self.a.lengths.mean() * self.b.lengths.mean() / self.habits.ratio)
        return self.a.places / unit, self.b.places / (unit * self.habits.ratio)

    @cached_property
    def hopes(self) -> list[Floats]:
        """For each sentence of a, and of b, the log of how much its cues expect of a counterpart."""
        return [np.log1p(-sum(both[side].missed for both in self.cues.values())) for side in (0, 1)]

    @cached_property
    def clause_ratio(self) -> float:
        """b's clauses for one of a's in the same matter. Some languages set far more commas than others."""
        x, y = self.places
        return float(self.b.clauses.sum() / y[-1] / (self.a.clauses.sum() / x[-1]))


def mismatch(x: Floats, y: Floats) -> tuple[Floats, Floats]:
    """The log ratio of two lengths, and a factor on its spread: short groups vary more."""
    return np.log((y + 0.1) / (x + 0.1)), np.sqrt(0.5 + 1 / (x + y + 0.2))


class Texts:
    """Two sides, from which the evidence for each pass is drawn."""

    def __init__(self, a: Side, b: Side) -> None:
        self.a, self.b = a, b
        self._keys: dict[str, Held] = shared_keys(a, b)

    def first_evidence(self) -> Evidence:
        """What can be seen before anything is aligned."""
        habits = Habits(self.b.places[-1] / self.a.places[-1])
        return Evidence(self.a, self.b, habits, self._cues(None))

    def evidence_after(self, earlier: Evidence, reading: Reading) -> Evidence:
        """The evidence with all that a pass has shown."""
        groups = reading.groups.where(reading.scores >= _TRUSTED)
        cues = self._cues(groups) | {"word list": learned_cues(self.a, self.b, self._terms, groups)}
        return Evidence(self.a, self.b, _habits(earlier, groups, reading.counts), cues)

    @cached_property
    def _terms(self) -> tuple[csr_array, csr_array]:
        return terms(self.a), terms(self.b)

    def _cues(self, groups: Spans | None) -> dict[str, tuple[Cues, Cues]]:
        return {
            kind: (
                shared_cues(ours, theirs, self.a, self.b, groups),
                shared_cues(theirs, ours, self.b, self.a, groups and groups.swapped()),
            )
            for kind, (ours, theirs) in self._keys.items()
        }


def _habits(earlier: Evidence, groups: Spans, counts: Floats) -> Habits:
    x, y = earlier.lengths(groups)
    change = (y.sum() + 1) / (x.sum() + 1)
    ratios, factors = mismatch(x, y / change)
    counts = counts * (STEPS[:, 2] <= LONE_B) + _PRIOR_GROUPS * _USUAL_STEPS
    habits = Habits(
        earlier.habits.ratio * change,
        _shrunk(np.abs(ratios) / factors * np.sqrt(np.pi / 2), _USUAL_SPREAD),
        shares=counts / counts.sum(),
    )
    if earlier.a.embeddings is None:
        return habits
    single = groups.where(groups.m + groups.n == 2)
    cosines = dense_products(earlier.a.vectors, earlier.b.vectors, single.i, single.j)
    return replace(habits, cosine=max(_shrunk(cosines, _USUAL_COSINE), 0.1))


def _shrunk(values: Floats, usual: float) -> float:
    return float((values.sum() + _PRIOR_GROUPS * usual) / (len(values) + _PRIOR_GROUPS))
