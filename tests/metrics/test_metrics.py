"""The metrics against segeval, scipy and plain enumeration."""

from itertools import combinations, pairwise

import numpy as np
import pytest
import segeval
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from scipy.optimize import linear_sum_assignment

from paralign import evaluate
from paralign._metrics.segments import boundary_f1, window_errors


def segmentations(size):
    return st.sets(st.integers(1, size)).map(lambda cuts: sorted(cuts | {size}))


two_segmentations = st.integers(3, 40).flatmap(lambda size: st.tuples(*[segmentations(size)] * 2))


def part(ends, topics=None, confidences=None, given=False):
    blank = [None] * len(ends)
    columns = zip(pairwise([0, *ends]), topics or blank, confidences or blank, strict=True)
    segments = [{"start": a, "end": b, "topic": topic, "confidence": c} for (a, b), topic, c in columns]
    return {"segments": segments, "given": given}


def random_documents(seed, count):
    random = np.random.default_rng(seed)
    return [{"parts": [part(sorted({*random.integers(1, 30, 4).tolist(), 30}))]} for _ in range(count)]


@given(two_segmentations)
def test_window_errors_equal_segeval(sides):
    gold, found = (tuple(np.diff([0, *ends]).tolist()) for ends in sides)
    expected = float(segeval.pk(found, gold)), float(segeval.window_diff(found, gold))
    assert window_errors(*sides) == pytest.approx(expected)


def test_the_window_shrinks_to_fit_two_sentences():
    assert window_errors([1, 2], [2]) == (1, 1)


@given(two_segmentations)
def test_boundaries_are_matched_as_well_as_possible(sides):
    gold, found = (ends[:-1] for ends in sides)
    near = np.abs(np.subtract.outer(gold, found)) <= 1
    hits = near[linear_sum_assignment(near, maximize=True)].sum()
    assert boundary_f1(*sides) == (2 * hits / (len(gold) + len(found)) if gold or found else 1)


@st.composite
def two_alignments(draw):
    sides = [], []
    for index, size in enumerate(draw(st.lists(st.integers(1, 7), min_size=2, max_size=4))):
        fixed = draw(segmentations(size)) if index == 0 and draw(st.booleans()) else None
        for side in sides:
            ends = fixed or draw(segmentations(size))
            side.append(part(ends, [draw(st.sampled_from([None, 0, 1, 2])) for _ in ends], given=bool(fixed)))
    return sides


def listed_links(parts):
    units = [
        (index, sentence, segment["topic"])
        for index, side in enumerate(parts)
        for segment in side["segments"]
        for sentence in ([segment["start"]] if side["given"] else range(segment["start"], segment["end"]))
    ]
    return {(x[:2], y[:2]) for x, y in combinations(units, 2) if x[0] != y[0] and x[2] == y[2] is not None}


@given(two_alignments())
def test_link_f1_equals_that_of_the_listed_links(sides):
    gold, found = map(listed_links, sides)
    expected = 2 * len(gold & found) / (len(gold) + len(found)) if gold or found else 1
    assert evaluate(*({"parts": parts} for parts in sides))["link_f1"] == pytest.approx(expected)


def test_macro_weighs_documents_and_micro_weighs_links():
    guide = part([1], [0], given=True)
    gold = [{"parts": [guide, part([size], [0])]} for size in (9, 2)]
    scores = evaluate(gold, [gold[0], {"parts": [guide, part([2])]}])
    assert (scores["link_f1"], scores["link_f1_micro"]) == pytest.approx((0.5, 18 / 20))


def test_calibration_follows_sentences_whatever_the_topics_are_called():
    gold = {"parts": [part([1, 2], ["a", "b"], given=True), part([4, 8, 10], ["a", "b", None])]}
    found = {"parts": [part([1, 2], [7, 3], given=True), part([5, 7, 10], [7, 3, None], [0.8, 1.0, 0.5])]}
    right = np.array([1, 1, 1, 1, 0, 1, 1, 0, 1, 1])
    confidence = np.repeat([0.8, 1.0, 0.5], [5, 2, 3])
    scores = evaluate(gold, found)
    assert scores["calibration_error"] == pytest.approx(0.3 * (2 / 3 - 0.5))
    assert scores["confidence_skill"] == pytest.approx(1 - np.mean((confidence - right) ** 2) / right.var())


def test_skill_is_left_out_where_every_sentence_is_right():
    both = {"parts": [part([1], [0], given=True), part([4], [0], [0.9])]}
    scores = evaluate(both, both)
    assert scores["calibration_error"] == pytest.approx(0.1)
    assert "confidence_skill" not in scores.metrics


def test_pairs_are_pooled_and_partial_pairs_are_gold():
    gold = [{"pairs": [[0, 0], [1, 1]], "partial": [[2, 1]]}, {"pairs": [[0, 3]]}]
    found = [{"pairs": [{"a": 0, "b": 0}, {"a": 2, "b": 1}, {"a": 0, "b": 3}]}, {"pairs": []}]
    scores = evaluate(gold, found)
    assert (scores["precision"], scores["recall"], scores["f1"]) == pytest.approx((2 / 3, 2 / 4, 4 / 7))


def test_the_paired_test_and_the_intervals_equal_scipys():
    gold, first, second = (random_documents(seed, 40) for seed in range(3))
    each = np.array(
        [[evaluate(*pair)["pk"] for pair in zip(gold, side, strict=True)] for side in (first, second)]
    )
    metric = evaluate(gold, first, against=second).metrics["pk"]
    test = stats.ttest_rel(*each)
    assert (metric.against.t, metric.against.p_value) == pytest.approx((test.statistic, test.pvalue))
    assert (metric.value, metric.against.value) == pytest.approx(each.mean(axis=1))
    for interval, values in ((metric.interval, each[0]), (metric.against.interval, each[0] - each[1])):
        expected = stats.bootstrap([values], np.mean, method="percentile", rng=0).confidence_interval
        assert interval == pytest.approx(tuple(expected), abs=0.005)


def test_a_pooled_metric_is_tested_on_its_pooled_difference():
    """One large document, on which the second result wins, outweighs many small ones that it loses."""
    gold = [{"pairs": [[n, n] for n in range(size)]} for size in [100] + [1] * 9]
    nothing = [{"pairs": []}] * 10
    comparison = (
        evaluate(gold, nothing[:1] + gold[1:], against=gold[:1] + nothing[1:]).metrics["recall"].against
    )
    assert comparison.difference == pytest.approx(-91 / 109)
    assert comparison.t < 0


def test_a_result_does_not_differ_from_itself():
    gold, found = random_documents(0, 5), random_documents(1, 5)
    comparison = evaluate(gold, found, against=found).metrics["pk"].against
    assert (comparison.difference, comparison.interval, comparison.t, comparison.p_value) == (
        0,
        (0, 0),
        None,
        1,
    )


def test_one_document_has_no_interval_and_no_test():
    gold, first, second = random_documents(0, 3)
    metric = evaluate(gold, first, against=second).metrics["pk"]
    assert (metric.interval, metric.against.interval, metric.against.p_value) == (None, None, None)


def test_the_seed_fixes_the_intervals():
    sides = random_documents(0, 9), random_documents(1, 9)
    assert evaluate(*sides) == evaluate(*sides)
    assert evaluate(*sides).metrics != evaluate(*sides, seed=1).metrics
