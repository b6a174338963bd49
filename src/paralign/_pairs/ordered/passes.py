"""The passes over two texts. Each learns from the groups of the one before."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from paralign._pairs.ordered.anchors import anchors_of, band_round, ratio_between
from paralign._pairs.ordered.doubt import order_probability
from paralign._pairs.ordered.evidence import Evidence, Habits, Texts
from paralign._pairs.ordered.lattice import Search, search
from paralign._pairs.ordered.steps import Reading
from paralign._progress import progress
from paralign._scoring.files import Weights


class Credit(NamedTuple):
    """The benefit of the doubt that the first pass, and the later ones, give each sentence in a group."""

    first: float
    later: float


_MOST_PASSES = 8  # Most texts settle in three. With no word in common, a few right groups must spread first.
_SETTLED = 0.9  # If a pass keeps this share of its groups, another would change next to nothing.
_OTHER_RATIO = np.log(1.25)  # Two guesses at the ratio of lengths that differ less are as good as one.
# A first pass leans towards groups: wrong ones teach the next pass little, and none would teach it nothing.
# A cautious one gives up a free translation that shares no word, and a bold one runs through lost passages.
CAUTIOUS, BOLD = Credit(0.4, 0.0), Credit(1.2, 0.3)
_SHORT = 60  # Sentences. From a cautious start, longer texts don't fit by chance from end to end.
_CLEAR = 0.85  # From either start, chance doesn't give their groups such a mean score.
_LEFT_OUT = 0.1  # If both texts have more than this share in no group, the cautious start may have given up.


def last_pass(texts: Texts, weights: Weights) -> tuple[Search, float]:
    """The search in which the groups settle. Also, the probability that chance didn't make them."""
    with progress("Aligning", None) as advance:
        ends = [_settled(texts, weights, CAUTIOUS, advance)]
        if _may_have_given_up(texts, ends[0][0].reading):
            ends.append(_settled(texts, weights, BOLD, advance))
    return max(ends, key=lambda end: end[1] * end[0].reading.scores.sum())


def _settled(
    texts: Texts, weights: Weights, credit: Credit, advance: Callable[[int], None]
) -> tuple[Search, float]:
    evidence, found = first_pass(texts, weights, credit)
    is_short, reading = min(len(texts.a), len(texts.b)) <= _SHORT, found.reading
    trust = order_probability(evidence, found, weights) if is_short or credit == BOLD else 1.0
    for _ in range(1, _MOST_PASSES):
        advance(1)
        del found  # Its posterior is the largest thing in memory.
        evidence = replace(texts.evidence_after(evidence, reading), credit=credit.later)
        found = search(evidence, band_round(anchors_of(evidence, reading), evidence), weights)
        if _is_settled(reading, reading := found.reading):
            break
    is_clear = not is_short and reading.scores.sum() > _CLEAR * len(reading.scores)
    return found, 1.0 if is_clear else trust


def _may_have_given_up(texts: Texts, reading: Reading) -> bool:
    """Texts with anchors share enough for a cautious pass to see."""
    grouped = max(reading.groups.m.sum() / len(texts.a), reading.groups.n.sum() / len(texts.b))
    if grouped >= 1 - _LEFT_OUT:
        return False
    evidence = texts.first_evidence()
    return ratio_between(anchors_of(evidence, None), evidence) is None


def first_pass(texts: Texts, weights: Weights, credit: Credit = CAUTIOUS) -> tuple[Evidence, Search]:
    """The search with the ratio of lengths that anchors show, or else with the likelier of two guesses.

    The ratio of the whole texts is wrong if one lacks much of the other, and that of their mean sentences
    if one splits many.
    """
    evidence = replace(texts.first_evidence(), credit=credit.first)
    anchors = anchors_of(evidence, None)
    whole, mean = evidence.habits.ratio, texts.b.lengths.mean() / texts.a.lengths.mean()
    if ratio := ratio_between(anchors, evidence):
        ratios = [ratio]
    else:
        ratios = [whole, mean] if abs(np.log(whole / mean)) > _OTHER_RATIO else [whole]
    band, guesses = band_round(anchors, evidence), [replace(evidence, habits=Habits(each)) for each in ratios]
    tried = ((guess, search(guess, band, weights)) for guess in guesses)
    return max(tried, key=lambda each: each[1].posterior.log_normaliser)


def _is_settled(before: Reading, after: Reading) -> bool:
    earlier, later = (set(map(tuple, np.column_stack(each.groups).tolist())) for each in (before, after))
    return not later or len(earlier & later) >= _SETTLED * len(later)
