"""How sure a segment is when its cuts are in doubt as well as its links."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np
from msgspec.structs import replace
from scipy.special import expit, logit

from paralign._align.unguided.runs import unbroken
from paralign._arrays import Floats
from paralign._features.named import Feature, Features
from paralign._results.alignment import Segment
from paralign._scoring.models import Linear
from paralign._search.semi_markov import Posterior


def calibrated(
    model: Linear, found: list[list[Segment]], posteriors: Sequence[Posterior]
) -> list[list[Segment]]:
    """The segments, each with the share of its links that is expected to be right."""
    confidences = iter(expit(model(Features.of(confidence_features(found, posteriors)))).tolist())
    return [[replace(segment, confidence=next(confidences)) for segment in part] for part in found]


def confidence_features(found: list[list[Segment]], posteriors: Sequence[Posterior]) -> Iterator[Feature]:
    """Of the segments of all parts, one part after another."""
    segments = [segment for part in found for segment in part]
    holders = defaultdict(set)
    for part, own in enumerate(found):
        for segment in own:
            holders[segment.topic].add(part)
    linked = np.array([one.topic is not None and len(holders[one.topic]) > 1 for one in segments])
    lengths = np.array([one.end - one.start for one in segments])
    whole = np.concatenate(list(map(_wholeness, found, posteriors)))
    topics = np.unique([one.topic or 0 for one in segments], return_inverse=True)[1]
    shared = np.bincount(topics, whole * linked)[topics] / np.maximum(np.bincount(topics, linked)[topics], 1)

    sure = _odds(np.array([one.confidence for one in segments]))
    yield Feature("unlinked", ~linked, "The segment has no link")
    yield Feature("link", sure * linked, "The log odds of its links before calibration")
    yield Feature("no link", sure * ~linked, "Those of its having none")
    yield Feature("unrelated", np.full(len(segments), not linked.any()), "No segment at all has a link")
    yield Feature("whole", _odds(shared) * linked, "The log odds that its topic's segments hide no boundary")
    yield Feature("length", (np.log(lengths) - 2) * linked, "Its log number of sentences, if it is linked")


def _wholeness(segments: list[Segment], found: Posterior) -> Floats:
    """The chance that a segment has no boundary between its first quarter and its last."""
    starts, ends = np.array([(one.start, one.end) for one in segments]).T
    quarter = (ends - starts) // 4
    return unbroken(found.spans, starts + quarter, ends - 1 - quarter)


def _odds(probabilities: Floats) -> Floats:
    odds: Floats = logit(np.clip(probabilities, 0.02, 0.98))
    return odds
