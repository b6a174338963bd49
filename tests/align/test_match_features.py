"""What a part's matches say about its cuts, where the matches are certain."""

import numpy as np
import pytest
from scipy.sparse import csr_array

from paralign._align.unguided.match_features import carried_boundaries, match_features, second_opinions


def tables(matches, width):
    """One other part, with the column of each sentence's match, or None."""
    return {1: csr_array([[float(match == column) for column in range(width)] for match in matches])}


def by_name(features):
    return {name: np.asarray(values) for name, values, _ in features}


def test_a_run_jumps_only_where_its_matches_do():
    jumps = by_name(match_features(tables([6, 7, 8, 0, 1, 1, 3], 9)))["run jumps"]
    assert jumps == pytest.approx([0, 0, 0, 1, 0, 0, 0])


def test_a_short_gap_in_a_run_counts_for_less_than_a_long_one():
    matches = [0, 1, None, 2, 3, *[None] * 12, 4, 5]
    found = by_name(match_features(tables(matches, 6)))
    assert found["run ends"][[2, 5]] == pytest.approx([0.2, 1])
    assert found["run begins"][[3, 17]] == pytest.approx([0.2, 1])
    assert not found["run jumps"].any()


def test_a_second_opinion_comes_from_the_match():
    own, other = np.zeros(4), np.array([0, 3.0, 0, 0, 0])
    found = by_name(second_opinions(tables([3, 4, 1, None], 5), own, [own, other]))
    assert found["elsewhere"] == pytest.approx([0, 0, 3, 0])


def test_a_commentary_s_boundary_is_carried_to_its_subject():
    comments = csr_array(np.repeat(np.eye(8), 4, axis=1))
    found = by_name(carried_boundaries({1: comments}, [np.zeros(8), np.eye(32)[20]]))
    for name in "boundary between", "its match starts", "last match ends":
        assert found[name].argmax() == 5
