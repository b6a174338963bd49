"""A conditional random field over the paths through a band, fitted by maximum likelihood."""

from dataclasses import dataclass, replace
from random import Random
from typing import NamedTuple

import numpy as np
import torch

from paralign._arrays import Flags, Ints
from paralign._features.named import Features
from paralign._pairs.ordered.evidence import Evidence
from paralign._pairs.ordered.features import group_features, lone_features, move_features
from paralign._pairs.ordered.lattice import candidates, kind_of, skipped, steps_of
from paralign._pairs.ordered.steps import FIXED_MOVES, SKIP_KINDS, SKIPS, Spans
from paralign._scoring.models import Linear
from paralign._search.band import Band
from paralign._search.banded import step_posterior
from training.groups.problems import Problem
from training.optimise import descend, frozen, joined, new_linear, squares, trainable, with_gradient

KINDS = ("translation", "version")
_MARGIN, _REACH = 3, 20
_RATE, _BATCH = 0.1, 120  # A batch has about this many groups.
_PENALTY, _OWN_PENALTY = 7e-4, 1.5e-3  # For each group: on the weights that the kinds share, and on the rest.
# Weights move in steps that suit their features' spread, within these limits. Moves are rare, and weigh much.
_SAMPLED, _LEAST_SPREAD, _MOST_SPREAD, _MOVE_UNIT = 23, 1, 8, 3
_FIRST_MOVES = (-1, -3, 0)


_Parts = dict[str, tuple[Linear, Linear, Linear]]


class Models(NamedTuple):
    groups: Linear
    lone: Linear
    moves: Linear


@dataclass(frozen=True)
class Example:
    """A band round the true path. ``is_true`` flags the steps that agree with the gold."""

    band: Band
    steps: Ints
    places: tuple[Ints, Ints]
    groups: Features
    lone: Features
    is_true: Flags
    size: int
    kind: str


def example(problem: Problem, evidence: Evidence) -> Example:
    steps, gold = steps_of(evidence), problem.groups
    gold = gold.where(gold.m + gold.n <= steps[:, :2].sum(axis=1).max())
    sizes = len(problem.a), len(problem.b)
    corners = np.column_stack((gold.i, gold.j, gold.i + gold.m, gold.j + gold.n)).reshape(-1, 2)
    band = Band.through(
        np.vstack(([0, 0], corners, sizes)), (problem.a.places, problem.b.places), _MARGIN, _REACH
    )
    tiles = list(candidates(band, steps))
    spans = Spans(*np.hstack([tile.spans for tile in tiles]))
    places = np.concatenate([tile.nodes for tile in tiles]), np.concatenate([tile.steps for tile in tiles])

    # Sentences are numbered through both sides. The gold leaves open those of beads that no step can take.
    is_grouped, is_open = np.zeros((2, sum(sizes)), bool)
    is_grouped[gold.members()[1]] = is_grouped[sizes[0] + gold.swapped().members()[1]] = True
    is_open[[n for a, b in problem.beads if a and b for n in (*a, *(sizes[0] + j for j in b))]] = True
    closed = np.concatenate(([0], np.cumsum(is_grouped | ~is_open)))
    i, j, m, n = spans
    is_true = np.zeros((len(band), len(steps)), bool)
    is_true[:, : len(SKIPS)] = ~is_grouped[skipped(band)]
    is_true[places] = (closed[i + m] == closed[i]) & (closed[sizes[0] + j + n] == closed[sizes[0] + j])
    is_true[band.number(gold.i, gold.j)] |= (steps[:, 0] == gold.m[:, None]) & (
        steps[:, 1] == gold.n[:, None]
    )
    features = joined([group_features(evidence, tile.spans) for tile in tiles])
    return Example(
        band, steps, places, features, lone_features(evidence), is_true, min(sizes), kind_of(evidence)
    )


def fit_models(examples: list[Example], steps: int) -> dict[str, Models]:
    """The models of each kind are the sum of shared weights and a few of its own."""
    first, moves, rng = examples[0], move_features(), Random(0)
    sample = np.hstack([one.groups.table[:, ::_SAMPLED] for one in examples])
    units = 1 / torch.as_tensor(sample.std(axis=1).clip(_LEAST_SPREAD, _MOST_SPREAD)), 1, _MOVE_UNIT

    def of_kind(parts: _Parts, kind: str) -> Models:
        return Models(
            *(
                replace(shared, weights=unit * (shared.weights + own.weights), bias=shared.bias + own.bias)
                for shared, own, unit in zip(parts["shared"], parts[kind], units, strict=True)
            )
        )

    def loss(parts: _Parts) -> torch.Tensor:
        models, total, size = {kind: of_kind(parts, kind) for kind in KINDS}, 0, 0
        while size < _BATCH:
            one = rng.choice(examples)
            total, size = total + _loss(models[one.kind], one, moves), size + one.size
        return total / size + sum(
            (_PENALTY if name == "shared" else _OWN_PENALTY)
            * squares([groups.weights * units[0], lone.weights])
            for name, (groups, lone, _) in parts.items()
        )

    start = {
        name: (new_linear(first.groups), new_linear(first.lone, 2), new_linear(moves))
        for name in ("shared", *KINDS)
    }
    start["shared"][2].weights[:] = _FIRST_MOVES
    fitted = trainable(descend(start, loss, steps, _RATE, longest_gradient=3))
    seen = {one.kind for one in examples}  # A kind that the sets lack gets the weights of the other.
    return {
        kind: Models(*map(frozen, of_kind(fitted, kind if kind in seen else min(seen)))) for kind in KINDS
    }


def _loss(models: Models, one: Example, moves: Features) -> torch.Tensor:
    """The negative log probability of the paths that agree with the gold."""
    groups = models[0](one.groups, torch)
    lone = models[1](one.lone, torch)[skipped(one.band), SKIP_KINDS]
    moving = models[2](moves, torch) + torch.as_tensor(FIXED_MOVES)
    scores = np.full(one.is_true.shape, -np.inf, np.float32)
    scores[one.places], scores[:, : len(SKIPS)] = groups.detach().numpy(), lone.detach().numpy()
    free, true = (
        step_posterior(one.band, one.steps, table, moving.detach().numpy())
        for table in (scores, np.where(one.is_true, scores, -np.inf))
    )
    excess = free.steps - true.steps
    return with_gradient(
        free.log_normaliser - true.log_normaliser,
        [groups, lone, moving],
        [excess[one.places], excess[:, : len(SKIPS)], free.moves - true.moves],
    )
