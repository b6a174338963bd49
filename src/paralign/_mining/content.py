"""Evidence from what two units say: how alike they are, and how they stand against their rivals.

A cell's rivals are the other cells in its row and its column. Every feature is the same when a and b swap.
"""

import numpy as np

from paralign._arrays import Floats
from paralign._mining.grid import FULL_CELLS, Grid, areas
from paralign._mining.profiles import Profiles
from paralign._similarity.neighbours import dense_products, products

Features = dict[str, Floats]

_NOISE = 0.05  # The similarity that unrelated units reach by chance.
_LARGEST_FITTED = 1000  # In full blocks; the weights say nothing about anything larger.


def content_features(profiles: Profiles, grid: Grid) -> Features:
    """The features of each cell that ignore the order of the units."""
    features: Features = {}
    similarities = []
    if profiles.kind != "meaning":
        words = products(profiles.words, profiles.words, grid.a, grid.b)
        letters = products(profiles.letters, profiles.letters, grid.a, grid.b)
        phrases = products(profiles.phrases, profiles.phrases, grid.a, grid.b)
        similarities.append((words + letters) / 2)
        features |= {"letters": letters, "phrases": np.sqrt(phrases)}
        features |= _shared_terms(profiles, grid)
    if profiles.meaning is not None and profiles.gist is not None:
        for name, vectors in ("meaning", profiles.meaning), ("gist", profiles.gist):
            features[name] = dense_products(vectors, vectors, grid.a, grid.b)
            similarities.append(features[name].clip(0))
    return features | _standing(grid, np.mean(similarities, axis=0)) | {"haystack": _haystack(grid)}


def _shared_terms(profiles: Profiles, grid: Grid) -> Features:
    words, weights, is_specific = profiles.words, profiles.weights, profiles.is_specific.astype(float)
    shared = words[grid.a].multiply(words[grid.b]).tocoo()
    cells, terms = shared.coords

    def per_cell(values: Floats) -> Floats:
        return np.bincount(cells, values, len(grid)).astype(float)

    def per_unit(values: Floats) -> tuple[Floats, Floats]:
        totals = np.concatenate(([0], np.cumsum(values[words.indices])))[words.indptr]
        return totals[grid.a + 1] - totals[grid.a], totals[grid.b + 1] - totals[grid.b]

    # A term that one row shares with few columns, and the other way round, says much about these few.
    exclusive = np.ones(len(cells))
    for lines in grid.rows, grid.columns:
        _, sharers, counts = np.unique(
            lines[cells] * len(weights) + terms, return_inverse=True, return_counts=True
        )
        exclusive /= counts[sharers]

    specific, specifics = per_cell(is_specific[terms]), per_unit(is_specific)
    clash = np.minimum(*specifics) - specific
    shorter = np.minimum(profiles.lengths[grid.a], profiles.lengths[grid.b])
    return {
        "exclusive": np.log1p(per_cell(exclusive)),
        "anchor": (per_cell(exclusive * is_specific[terms]) / np.maximum(np.maximum(*specifics), 1)) ** 2,
        "cover": per_cell(weights[terms]) / (np.maximum(*per_unit(weights)) + 1e-9),
        "clash": clash / (clash + specific + 1),
        "strays": (1 - (specific + 0.5) / (np.maximum(*specifics) + 1)) / np.sqrt(shorter + 1),
    }


def _standing(grid: Grid, similarity: Floats) -> Features:
    """How near each cell comes to the best of its row and of its column, and how far it leads their means."""
    shares, means = [], []
    for lines in grid.rows, grid.columns:
        best = np.zeros(lines.max() + 1)
        np.maximum.at(best, lines, similarity)
        shares.append(similarity / (best[lines] + _NOISE))
        means.append(
            (np.bincount(lines, similarity)[lines] - similarity + _NOISE) / np.bincount(lines)[lines]
        )
    return {
        "standing_high": np.maximum(*shares),
        "standing_low": np.minimum(*shares),
        "lead": np.log((similarity + _NOISE) / (np.mean(means, axis=0) + _NOISE)),
    }


def _haystack(grid: Grid) -> Floats:
    """How much larger than a full block a cell's block is. Chance resemblances grow with it."""
    excess: Floats = np.log(np.clip(areas(grid.bounds) / FULL_CELLS, 1, _LARGEST_FITTED))[grid.blocks]
    return excess
