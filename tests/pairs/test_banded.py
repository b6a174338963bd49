"""The banded search against the full one, and both against a list of every path."""

import numpy as np
import pytest
from scipy.special import logsumexp

from paralign._pairs.ordered.steps import FIXED_MOVES, GROUP, PASSAGE_A, PASSAGE_B, STEPS
from paralign._search.band import Band
from paralign._search.banded import best_steps, step_posterior


def paths(band, end, moves, i=0, j=0, state=0):
    """Every path as its steps: the node, the step, and the states before and after."""
    if (i, j) == end:
        yield []
    for step, (down, across, after) in enumerate(STEPS.tolist()):
        if band.holds(np.array(i + down), np.array(j + across)) and np.isfinite(moves[state, after]):
            for rest in paths(band, end, moves, i + down, j + across, after):
                yield [(int(band.number(i, j)), step, state, after), *rest]


def diagonal(rows, columns, margin, reach=0, points=()):
    places = np.arange(rows + 1.0), np.arange(columns + 1.0)
    return Band.through(np.array([(0, 0), *points, (rows, columns)]), places, margin, reach)


@pytest.mark.parametrize(
    ("rows", "columns", "margin"), [(1, 1, 9), (1, 5, 9), (3, 3, 9), (4, 2, 9), (4, 4, 1)]
)
def test_sums_and_maxima_equal_enumeration(rows, columns, margin):
    rng, band = np.random.default_rng(rows), diagonal(rows, columns, margin)
    assert (len(band) < (rows + 1) * (columns + 1)) == (margin == 1)
    scores = rng.normal(0, 2, (len(band), len(STEPS))).astype(np.float32)
    moves = FIXED_MOVES + rng.normal(size=FIXED_MOVES.shape)
    every = list(paths(band, (rows, columns), moves))
    totals = np.array([sum(float(scores[n, k]) + moves[s, t] for n, k, s, t in path) for path in every])
    taken, counts = np.zeros(scores.shape), np.zeros(moves.shape)
    for path, probability in zip(every, np.exp(totals - logsumexp(totals)), strict=True):
        for node, step, before, after in path:
            taken[node, step] += probability
            counts[before, after] += probability

    found = step_posterior(band, STEPS, scores, moves)
    assert found.log_normaliser == pytest.approx(logsumexp(totals))
    np.testing.assert_allclose(found.steps, taken, atol=1e-6)
    np.testing.assert_allclose(found.moves, counts, atol=1e-9)


@pytest.mark.parametrize("margin", [0, 1, 9])
def test_the_best_path_equals_enumeration(margin):
    band = diagonal(3, 3, margin)
    gains = np.random.default_rng(margin).normal(size=(len(band), len(STEPS))).astype(np.float32)
    best = max(sum(gains[n, k] for n, k, *_ in path) for path in paths(band, (3, 3), np.zeros((5, 5))))
    i, j, steps = best_steps(band, STEPS, gains).T
    assert gains[band.number(i, j), steps].sum() == pytest.approx(best, abs=1e-5)


def test_each_alignment_is_one_path_for_each_kind_of_gap():
    moves = FIXED_MOVES.copy()
    moves[:, [PASSAGE_A, PASSAGE_B]] = -np.inf
    every = list(paths(Band.full(3, 3), (3, 3), moves))
    assert len({tuple(step[:2] for step in path if step[3] == GROUP) for path in every}) == len(every)


@pytest.mark.parametrize("seed", range(30))
def test_any_band_holds_its_points_and_can_be_crossed_without_a_group(seed):
    rng = np.random.default_rng(seed)
    rows, columns = rng.integers(1, 60, 2)
    points = np.sort(rng.integers(0, [rows + 1, columns + 1], (rng.integers(5), 2)), axis=0)
    band = diagonal(rows, columns, rng.integers(3), rng.integers(4), points)
    wider = band.widened(points[:, 0], points[:, 1], 5)
    assert band.holds(*points.T).all()
    assert wider.holds(*band.nodes(0, rows + 1)).all()
    assert not wider.touches(*points.T, distance=1).any()
    for each in band, wider:
        scores = np.tile(np.where(STEPS[:, 2] == GROUP, -np.inf, 0).astype(np.float32), (len(each), 1))
        assert np.isfinite(step_posterior(each, STEPS, scores, FIXED_MOVES).log_normaliser)
