"""The fast searches against brute force."""

from itertools import combinations, pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_array, random_array

from paralign._mining.grid import Grid
from paralign._mining.order import _SIDE_STEP, path_posteriors
from paralign._similarity import neighbours


def path_weight(path, log_weights):
    total = sum(log_weights[cell] for cell in path)
    for (i, j), (k, m) in pairwise(path):
        if (k - i, m - j) in ((0, 1), (1, 0)):
            total += _SIDE_STEP
        elif k <= i or m <= j:
            return 0.0
    return np.exp(total)


def enumerated_posteriors(log_weights):
    cells = sorted(log_weights)
    paths = [path for size in range(len(cells) + 1) for path in combinations(cells, size)]
    weights = np.array([path_weight(path, log_weights) for path in paths])
    return [weights[[cell in path for path in paths]].sum() / weights.sum() for cell in cells]


BLOCK = st.dictionaries(
    st.tuples(st.integers(0, 3), st.integers(0, 3)), st.floats(-4, 4), min_size=1, max_size=8
)


@given(st.lists(BLOCK, min_size=1, max_size=3))
def test_path_posteriors_equal_enumeration(blocks):
    cells = [(n, *cell) for n, block in enumerate(blocks) for cell in sorted(block)]
    numbers, a, b = np.array(cells).T.copy()
    grid = Grid(np.tile([0, 4, 0, 4], (len(blocks), 1)), numbers, a, b)
    found = path_posteriors(grid, np.array([blocks[n][i, j] for n, i, j in cells]))
    np.testing.assert_allclose(found, np.concatenate(list(map(enumerated_posteriors, blocks))), rtol=1e-9)


@pytest.mark.parametrize("seed", range(3))
def test_sparse_neighbours_are_exact_while_no_term_is_common(seed):
    rng = np.random.default_rng(seed)
    queries, targets = (csr_array(random_array((n, 60), density=0.1, random_state=rng)) for n in (40, 90))
    cosines = (queries @ targets.T).toarray()
    rows, columns = neighbours.nearest(queries, targets, 3)
    expected = {(i, j) for i, row in enumerate(cosines) for j in np.argsort(-row)[:3] if row[j]}
    assert set(zip(rows, columns, strict=True)) == expected
    np.testing.assert_allclose(
        neighbours.products(queries, targets, rows, columns), cosines[rows, columns], 1e-5
    )


@pytest.mark.parametrize(("exact_targets", "recall"), [(10_000, 1.0), (100, 0.95)])
def test_dense_neighbours_find_planted_partners(monkeypatch, exact_targets, recall):
    monkeypatch.setattr(neighbours, "_EXACT_TARGETS", exact_targets)
    rng = np.random.default_rng(0)
    targets = rng.normal(size=(1000, 32))
    targets /= np.linalg.norm(targets, axis=1, keepdims=True)
    rows, columns = neighbours.nearest_dense(targets + rng.normal(0, 0.05, targets.shape), targets, 2)
    assert np.bincount(rows).tolist() == [2] * 1000
    assert (rows == columns).sum() >= recall * 1000
