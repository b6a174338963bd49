"""The two small networks that rule links out: for unrelated texts, and for a piece that has no stretch."""

import numpy as np
import torch

from paralign._features.named import Features
from paralign._scoring.models import Network
from training.guided import variations
from training.guided.brief import talks_of, unrelated_brief_meeting
from training.guided.links import Pool
from training.guided.pools import overall
from training.guided.variations import Example
from training.optimise import joined, log_loss, minimise, new_network, squares
from training.recipe import Options

_UNRELATED_PAIRS, _BRIEF_PAIRS = 900, 400
_RELATED_ODDS = 1.5  # Log odds, beforehand, that the texts that a user brings are related.


def fit_related(pools: list[Pool], sets: list[list[Example]], options: Options) -> Network:
    rng = np.random.default_rng(0)
    linked = [one.evidence.overall for pool, _ in pools for one in pool if one.labels.max() >= 0]
    unrelated = [overall(variations.unrelated(sets, rng)) for _ in range(options.scaled(_UNRELATED_PAIRS))]
    if talks := talks_of(sets):
        count = options.scaled(_BRIEF_PAIRS)
        unrelated += [overall(unrelated_brief_meeting(talks, rng)) for _ in range(count)]
    features, count = joined([*linked, *unrelated]), len(unrelated)
    truth = np.repeat([1, 0], [len(linked), count])
    weights = np.where(truth, np.exp(_RELATED_ODDS) * count / len(linked), 1)
    return _fitted(features, truth, weights, units=16, penalty=1.2, steps=600)


def fit_mentioned(pools: list[Pool]) -> Network:
    """A pool counts as it does for links. A guide with many pieces counts by their root."""
    examples = [(one, share / len(pool)) for pool, share in pools for one in pool]
    truth = [np.isin(np.arange(one.worth.shape[1]), one.labels) for one, _ in examples]
    weights = np.repeat(
        [share / len(own) ** 0.5 for (_, share), own in zip(examples, truth, strict=True)],
        list(map(len, truth)),
    )
    features = joined([one.evidence.pieces for one, _ in examples])
    weights *= len(examples) / weights.sum()
    return _fitted(features, np.concatenate(truth), weights, units=8, penalty=2, steps=150)


def _fitted(
    features: Features, truth: np.ndarray, weights: np.ndarray, *, units: int, penalty: float, steps: int
) -> Network:
    torch.manual_seed(0)
    return minimise(
        new_network([features], [units], None, 0.3, "tanh"),
        lambda network: log_loss(network(features, xp=torch), truth, weights) + penalty * squares(network),
        steps=steps,
    )
