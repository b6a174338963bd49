"""The weights, and the score that they give each span. ``benchmarks/fit_segment.py`` fits them."""

from functools import cache
from importlib.resources import files

import msgspec
import numpy as np

from paralign._arrays import Floats, Ints
from paralign._compiled import kernel
from paralign._segmentation.cohesion import cohesion_tables
from paralign._segmentation.evidence import Evidence

SHARPNESS = 8.0
_SHORTEST_SCALE = 2.0


class Weights(msgspec.Struct, frozen=True):
    """One model. Each list holds a coefficient for each item of ``context``.

    ``scale`` maps a text's profile to the log of its mean segment length, for when no count is given.
    """

    scale: dict[str, float]
    cohesion: dict[str, list[float]]
    signs: dict[str, list[float]]
    lengths: dict[str, list[float]]
    first: dict[str, list[float]]
    last: dict[str, list[float]]


def model_name(*, counted: bool, embedded: bool) -> str:
    """The key of a model in ``weights.json``."""
    return f"{'embeddings' if embedded else 'words'}, count {'given' if counted else 'inferred'}"


@cache
def fitted_weights() -> dict[str, Weights]:
    """The shipped models, by ``model_name``."""
    return msgspec.json.decode((files(__package__) / "weights.json").read_bytes(), type=dict[str, Weights])


def likely_scale(evidence: Evidence, coefficients: dict[str, float]) -> float:
    """A first guess at the mean length of the segments, in sentences."""
    guess = np.exp(sum(weight * evidence.profile[name] for name, weight in coefficients.items()))
    return float(min(max(guess, _SHORTEST_SCALE), len(evidence)))


def context(evidence: Evidence, scale: float) -> Floats:
    """What the weights vary with: a constant, then four traits, centred and held to the fitted range."""
    profile = evidence.profile
    length = np.log(scale) - 3
    contrast = 2 * (profile["grams near"] - profile["grams any"] - 0.6)
    count = np.log(len(evidence) / scale) - 1.8
    wordiness = 2 * (profile["terms"] - 2.3)
    return np.clip([1, length, contrast, count, wordiness], -1.8, 1.8)


def length_shapes(longest: int, scale: float) -> dict[str, Floats]:
    """Functions of a segment's length, from 1 to ``longest``, whose weighted sum is its log prior."""
    lengths = np.arange(1.0, longest + 1)
    ratios = np.log(lengths / scale)
    return {
        "constant": np.ones(longest),
        "log": ratios,
        "log squared": np.minimum(ratios**2 / 2, 8),
        "inverse": 1 / lengths,
        "single": 1.0 * (lengths == 1),
    }


def positive(weights: Floats) -> Floats:
    """A smooth floor at zero, so that cohesion never counts against a span."""
    return np.logaddexp(0, SHARPNESS * weights) / SHARPNESS


def start_scores(evidence: Evidence, weights: Weights, scale: float) -> Floats:
    """What a segment gains by starting at each sentence."""
    return evidence.breaks + _weighted_sum(evidence.signs, weights.signs, context(evidence, scale))


def span_scores(evidence: Evidence, weights: Weights, scale: float, cells: Ints, width: int) -> Floats:
    """The score of each span of up to ``width`` cells, as a span table."""
    traits = context(evidence, scale)
    scores = np.zeros((len(cells) - 1, width), np.float32)
    for name, table in cohesion_tables(evidence.views, cells, width):
        _add_scaled(table, float(positive(weights.cohesion[name] @ traits)), scores)
    shapes = length_shapes(len(evidence), scale)
    priors = [_weighted_sum(shapes, each, traits) for each in (weights.lengths, weights.first, weights.last)]
    add_priors(start_scores(evidence, weights, scale), np.array(priors), cells, scores)
    return scores


def _weighted_sum(values: dict[str, Floats], weights: dict[str, list[float]], traits: Floats) -> Floats:
    total: Floats = (np.array(list(weights.values())) @ traits) @ np.array([values[name] for name in weights])
    return total


@kernel
def _add_scaled(table: Floats, weight: float, scores: Floats) -> None:
    size, width = scores.shape
    for last in range(size):
        for extra in range(width):
            scores[last, extra] += weight * table[last, extra]


@kernel
def add_priors(starts: Floats, priors: Floats, cells: Ints, scores: Floats) -> None:
    """Add start scores and length priors. ``priors`` has rows for any span, the first and the last."""
    size, width = scores.shape
    for last in range(size):
        for extra in range(min(width, last + 1)):
            start = cells[last - extra]
            length = cells[last + 1] - start - 1
            score = priors[0, length] + (starts[start] if start else priors[1, length])
            scores[last, extra] += score + (priors[2, length] if last == size - 1 else 0.0)
