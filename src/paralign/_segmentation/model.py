"""The weights, and the score that they give each span. ``benchmarks/fit_segment.py`` fits them."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import msgspec
import numpy as np

from paralign._arrays import Floats, Ints
from paralign._compiled import kernel
from paralign._segmentation.cohesion import cohesion_tables
from paralign._segmentation.evidence import Evidence

_SHORTEST_SCALE = 2.0
_USUAL_CLARITY = 0.3


class Weights(msgspec.Struct, frozen=True):
    """The weight of each feature, as a coefficient for each item of ``context``."""

    cohesion: dict[str, list[float]]
    signs: dict[str, list[float]]
    lengths: dict[str, list[float]]
    first: dict[str, list[float]]
    last: dict[str, list[float]]


class Model(msgspec.Struct, frozen=True):
    """Weights for a first look at a text, then for a second with the count inferred or given.

    ``scale`` maps a text's profile to the log mean segment length that the first look assumes.
    """

    scale: dict[str, float]
    first_look: Weights
    inferred: Weights
    given: Weights


class Outlook(NamedTuple):
    """What a text seems to be like: its mean segment length, and the mean probability of its boundaries."""

    scale: float
    clarity: float = _USUAL_CLARITY


@cache
def fitted_model(embedded: bool) -> Model:
    """The shipped model for texts with or without embeddings."""
    return msgspec.json.decode(model_path(embedded).read_bytes(), type=Model)


def model_path(embedded: bool) -> Path:
    """Where that model is kept."""
    return Path(__file__).with_name("weights") / ("embeddings.json" if embedded else "words.json")


def first_outlook(evidence: Evidence, coefficients: dict[str, float]) -> Outlook:
    """A guess from the profile alone."""
    scale = np.exp(sum(weight * evidence.profile[name] for name, weight in coefficients.items()))
    return Outlook(float(min(max(scale, _SHORTEST_SCALE), len(evidence))))


def context(evidence: Evidence, outlook: Outlook) -> Floats:
    """What the weights vary with: a constant, then five traits, centred and held to the fitted range."""
    profile = evidence.profile
    length = np.log(outlook.scale) - 3
    contrast = 2 * (profile["grams near"] - profile["grams any"] - 0.6)
    count = np.log(len(evidence) / outlook.scale) - 1.8
    wordiness = 2 * (profile["terms"] - 2.3)
    clarity = 3 * (outlook.clarity - _USUAL_CLARITY)
    return np.clip([1, length, contrast, count, wordiness, clarity], -1.8, 1.8)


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


def start_scores(evidence: Evidence, weights: Weights, outlook: Outlook) -> Floats:
    """What a segment gains by starting at each sentence."""
    return evidence.breaks + _weighted_sum(evidence.signs, weights.signs, context(evidence, outlook))


def span_scores(evidence: Evidence, weights: Weights, outlook: Outlook, cells: Ints, width: int) -> Floats:
    """The score of each span of up to ``width`` cells, as a span table."""
    traits = context(evidence, outlook)
    scores = np.zeros((len(cells) - 1, width), np.float32)
    for name, table in cohesion_tables(evidence.views, cells, width):
        _add_scaled(table, float(weights.cohesion[name] @ traits), scores)
    shapes = length_shapes(len(evidence), outlook.scale)
    priors = [_weighted_sum(shapes, each, traits) for each in (weights.lengths, weights.first, weights.last)]
    add_priors(start_scores(evidence, weights, outlook), np.array(priors), cells, scores)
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
