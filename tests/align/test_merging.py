"""The searches behind alignment without a guide, against enumeration."""

from itertools import combinations, pairwise

import numpy as np
import pytest
from scipy.sparse import csr_array

from paralign._align.unguided.cuts import Cuts
from paralign._align.unguided.features import _quoting
from paralign._align.unguided.merging import merged
from paralign._align.unguided.retellings import _in_one_order
from paralign._align.unguided.runs import Runs


@pytest.mark.parametrize(("size", "longest"), [(1, 1), (7, 7), (7, 3)])
def test_the_chance_of_sharing_a_segment_is_that_over_all_cuts(size, longest):
    random = np.random.default_rng(size + longest)
    cuts = Cuts(random.normal(-1, 1, size), random.normal(0, 1, longest))
    total = np.zeros((size, size))
    for count in range(size):
        for inner in combinations(range(1, size), count):
            if (lengths := np.diff([0, *inner, size])).max() <= longest:
                owners = np.repeat(np.arange(count + 1), lengths)
                weight = np.exp(cuts.starts[list(inner)].sum() + cuts.lengths[lengths - 1].sum())
                total += weight * (owners[:, None] == owners)
    chances = total / total[0, 0]
    found = Runs(np.arange(size + 1), cuts.found).together.toarray()
    assert found == pytest.approx(np.where(chances > 0.02, chances, 0), abs=1e-5)


@pytest.mark.parametrize("seed", range(30))
def test_merging_in_rounds_is_merging_the_best_pair_at_a_time(seed):
    random, size, price = np.random.default_rng(seed), 12, 0.05
    parts, lengths = random.integers(3, size=size), random.integers(1, 4, size)
    gains = np.triu(random.normal(0.3, 1, (size, size)) * (random.random((size, size)) < 0.4), 1)
    net = gains + gains.T - price * np.outer(lengths, lengths) * (parts[:, None] != parts)

    def mean_gain(pair):
        return net[np.ix_(*pair)].sum() / lengths[pair[0]].sum() / lengths[pair[1]].sum()

    clusters = [[node] for node in range(size)]
    while len(clusters) > 1 and mean_gain(best := max(combinations(clusters, 2), key=mean_gain)) > 0:
        clusters = [one for one in clusters if one not in best] + [sorted(best[0] + best[1])]
    labels = merged(csr_array(gains), np.eye(3)[parts] * lengths[:, None], price, np.zeros(size, bool))
    assert sorted(np.flatnonzero(labels == label).tolist() for label in set(labels)) == sorted(clusters)


def test_nodes_that_must_stay_apart_do():
    apart = np.array([True, True, False, False, True])
    labels = merged(csr_array(np.triu(np.ones((5, 5)), 1)), np.ones((5, 1)), 0.0, apart)
    assert len(set(labels)) == len(set(labels[apart])) == 3


@pytest.mark.parametrize("seed", range(30))
def test_topics_put_in_one_order_have_one(seed):
    random = np.random.default_rng(seed)
    topics = [random.integers(-1, 7, 9) for _ in range(3)]
    ordered = _in_one_order(topics, [random.integers(1, 5, 9) for _ in topics])
    follows = np.zeros((7, 7))
    for before, after in zip(topics, ordered, strict=True):
        assert np.all((after == before) | (after == -1))
        assert (after >= 0).any()
        for one, other in pairwise(after[after >= 0]):
            follows[one, other] = one != other
    assert not np.linalg.matrix_power(follows, 7).any()  # No cycle.


@pytest.mark.parametrize("marks", ['""', "“”", "„“", "«»", "»«", "「」"])
def test_a_quotation_is_open_until_it_closes(marks):
    sentences = ['A 5" nail.', f"She said: {marks[0]}Go.", "Now.", f"Please.{marks[1]}", "He went."]
    assert list(_quoting(sentences)) == [False, True, True, False, False]
