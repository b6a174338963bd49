"""The count of a long conversation, whose speakers may or may not mark their topics."""

import random
from itertools import accumulate

import numpy as np
import pytest
from planted_topics import ends, planted

from paralign import read, segment

SIZE, SECONDS = 480, 7.5  # An hour.


def conversation(sentences, seconds=SECONDS):
    voices = random.Random(0).choices(["Host", "Guest"], k=len(sentences))
    return read(sentences, lang="en", speakers=voices, seconds=[n * seconds for n in range(len(sentences))])


@pytest.fixture(scope="module")
def unmarked():
    """Topics that run into each other."""
    sentences, draw = planted([40] * 12), random.Random(0)
    return [sentences[n] for n in sorted(range(SIZE), key=lambda n: draw.gauss(n, 150))]


def test_an_hour_with_no_clear_start_still_gets_chapters_in_doubt(unmarked):
    found = segment(conversation(unmarked)).segments
    assert 5 <= len(found) <= 20
    assert np.mean([each.confidence for each in found]) < 0.7


def test_clear_topics_keep_their_own_count():
    lengths = [200, 120, 160]
    assert ends(segment(conversation(planted(lengths)))) == list(accumulate(lengths))


def test_limits_and_granularity_start_from_the_same_count(unmarked):
    talk = conversation(unmarked)
    usual = ends(segment(talk))
    least = int(np.diff([0, *usual]).min()) + 1
    limited = ends(segment(talk, min_length=least))
    assert np.diff([0, *limited]).min() >= least
    assert len(limited) == pytest.approx(len(usual), rel=0.35)
    assert len(segment(talk, granularity=2).segments) == 2 * len(usual)
