"""Where each part may be cut: a posterior from the part and its matches, then one that hears the others."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from paralign._align.unguided.features import LONGEST, MatchedParts, length_features
from paralign._align.unguided.match_features import carried_boundaries, second_opinions
from paralign._arrays import Floats, Ints
from paralign._features.named import Feature, Features
from paralign._scoring.files import Weights
from paralign._search.least_risk import least_risk_edges
from paralign._search.semi_markov import Posterior, posterior, tilted_posterior


@dataclass(frozen=True)
class Cuts:
    """A part's scores for a start at each sentence, and for a segment of each length from one up."""

    starts: Floats
    lengths: Floats

    @cached_property
    def found(self) -> Posterior:
        return posterior(self._span_scores())

    @property
    def expected(self) -> float:
        """The expected number of segments."""
        return float(self.found.starts.sum())

    def about(self, count: float) -> Posterior:
        """The posterior, leaning so far that about this many segments are expected."""
        if count == self.expected:
            return self.found
        size = len(self.starts)
        return tilted_posterior(self._span_scores(), int(np.clip(round(count), 1 + size // LONGEST, size)))

    def _span_scores(self) -> Floats:
        """The first segment has no start to score."""
        padded = np.r_[np.full(len(self.lengths) - 1, -np.inf), 0, self.starts[1:]].astype(np.float32)
        scores: Floats = sliding_window_view(padded, len(self.lengths))[:, ::-1]
        return scores + self.lengths.astype(np.float32)


def role_of(parts: MatchedParts, part: int) -> str:
    """Which weights a part takes. It is a subject or a commentary where the others expand on the first."""
    return "retelling" if not parts.matches.expand_on_first else "commentary" if part else "subject"


def second_features(
    weights: Weights, parts: MatchedParts, own: Sequence[Sequence[Feature]]
) -> list[list[Feature]]:
    """Each part's own features, and what the others make of its sentences' matches by theirs."""
    first = [_scored(weights, "first", parts, part, features) for part, features in enumerate(own)]

    def heard(part: int) -> Iterator[Feature]:
        tables = parts.matches.marginals[part]
        if parts.matches.expand_on_first:
            return carried_boundaries(tables, [cuts.found.starts for cuts in first])
        return second_opinions(tables, first[part].starts, [cuts.starts for cuts in first])

    return [[*features, *heard(part)] for part, features in enumerate(own)]


def joint_cuts(weights: Weights, parts: MatchedParts, own: Sequence[Sequence[Feature]]) -> list[Cuts]:
    """Each part in the light of the others. ``own`` has the start features of each."""
    pooled = second_features(weights, parts, own)
    return [_scored(weights, "second", parts, part, features) for part, features in enumerate(pooled)]


def best_edges(found: Posterior, count: int | None = None) -> Ints:
    """The edges of least risk, for the expected number of segments unless another is given."""
    return least_risk_edges(found, count or int(np.clip(round(found.starts.sum()), 1, len(found.starts))))


def _scored(weights: Weights, stage: str, parts: MatchedParts, part: int, own: Sequence[Feature]) -> Cuts:
    name, breaks = f"{role_of(parts, part)}, {stage}", parts.passages[part].breaks
    starts = weights.linear[f"{name} starts"](Features.of(own))
    return Cuts(breaks + starts, weights.linear[f"{name} lengths"](Features.of(length_features(len(starts)))))
