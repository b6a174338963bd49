"""Strict and lax F1, on a case that is small enough to count."""

import pytest

from paralign import evaluate

GOLD = {"beads": [[[0], [0]], [[1, 2], [1]], [[3], []], [[4], [2, 3]], [[5], [4]]]}


def f1(precision, recall):
    return pytest.approx(2 * precision * recall / (precision + recall))


def test_lone_sentences_count_in_precision_and_not_in_recall():
    groups = [{"a": [0], "b": [0]}, {"a": [1], "b": [1]}, {"a": [4], "b": [2, 3]}]
    scores = evaluate(GOLD, {"groups": groups})
    # Sentences 2, 3 and 5 of a and 4 of b are alone, and only 3 rightly so.
    assert scores["strict_f1"] == f1(3 / 7, 2 / 4)
    assert scores["lax_f1"] == f1(4 / 7, 3 / 4)
    assert (scores["precision"], scores["recall"]) == (1, pytest.approx(4 / 6))


def test_pairs_alone_are_scored_by_their_components():
    assert evaluate(GOLD, {"pairs": [[0, 0], [1, 1], [2, 1], [4, 2], [4, 3], [5, 4]]})["strict_f1"] == 1


def test_a_failed_document_finds_no_group():
    assert evaluate(GOLD, {"error": "No."})["strict_f1"] == 0


def test_gold_without_groups_has_no_such_metric():
    assert "strict_f1" not in evaluate({"pairs": [[0, 0]]}, {"groups": [{"a": [0], "b": [0]}]}).metrics
