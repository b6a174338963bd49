"""From the weights for words to those with embeddings.

Encoding is slow, so this fit sees few texts. Were all weights free, it would forget what the others taught.
"""

from dataclasses import replace

import numpy as np
import torch
from torch import Tensor

from paralign._features.named import Features
from paralign._scoring.models import Linear
from paralign._segment.model import Scorer, scorer_inputs
from paralign._segment.text_features import Estimate
from training.optimise import mapped, parameters, squares
from training.segment.examples import Example

_KIND, _LIKE = "embeddings", ("words", "grams")  # Each kind of vector has the same features.
_BORROWED, _KEPT = 0.3, 0.8  # Of the weights of the other kinds' start features.
_FAINTEST = -3  # A weight of cohesion, before the softplus.
_PENALTY, _COHESION_PENALTY = 3.0, 0.3


def widened(model: Linear, features: Features, new: float = 0) -> Linear:
    """A model that takes more features. Their first weight is ``new``, and any others are zero."""
    known = dict(zip(model.names, model.weights, strict=True))
    row = np.where(np.arange(model.bias.size) == 0, new, 0).reshape(model.bias.shape)
    weights = np.array([known.get(name, row) for name in features.names], np.float32)
    return Linear(features.names, features.meanings, weights, model.bias)


def with_embeddings(scorer: Scorer, example: Example) -> Scorer:
    """To begin with, a cosine of embeddings means what the same cosine of words does."""
    text, features, _ = scorer_inputs(example.evidence, Estimate(1))
    starts = widened(scorer.starts, features)
    for row in _new_rows(starts):
        like = [starts.names.index(starts.names[row].replace(_KIND, kind)) for kind in _LIKE]
        starts.weights[row] = _BORROWED * starts.weights[like].sum(axis=0)
        starts.weights[like] *= _KEPT
    cohesion = widened(scorer.cohesion, example.spans.cohesion, _FAINTEST)
    return replace(scorer, text=widened(scorer.text, text), starts=starts, cohesion=cohesion)


def restrained(live: Scorer, start: Scorer) -> tuple[Scorer, Tensor]:
    """The same weights with a gradient only for those that may move, and the penalty on their change.

    Those are the embeddings' own, the worth of each kind of cohesion, and the price of a segment.
    """
    free = mapped(np.zeros_like, start)
    for model in free.text, free.starts, free.cohesion:
        model.weights[_new_rows(model)] = 1
    free.cohesion.weights[:, 0] = free.length.weights[free.length.names.index("segment"), 0] = 1
    masks, origins = (map(torch.tensor, parameters(each)) for each in (free, start))
    change = mapped(lambda weights: next(masks) * (weights - next(origins)), live)
    origins = map(torch.tensor, parameters(start))
    cost = _PENALTY * squares((change.text, change.starts)) + _COHESION_PENALTY * squares(change.cohesion)
    return mapped(lambda moved: next(origins) + moved, change), cost


def _new_rows(model: Linear) -> list[int]:
    return [row for row, name in enumerate(model.names) if name.startswith(_KIND)]
